#include "solver/tools/patterns/cover_table.hpp"

#include <algorithm>

#include "core/strategy/pattern_matcher.hpp"

namespace notakto {
namespace {

/// Numbers some of the arena's classes, in order of arrival.
class ClassNumbers {
 public:
  std::uint32_t operator()(PatternArena::Id id) {
    if (id >= numbers_.size()) numbers_.resize(id + 1, PatternArena::kOver);
    if (numbers_[id] == PatternArena::kOver) {
      numbers_[id] = ids_.size();
      ids_.push_back(id);
    }
    return numbers_[id];
  }
  [[nodiscard]] const std::vector<PatternArena::Id>& ids() const { return ids_; }

 private:
  std::vector<std::uint32_t> numbers_;
  std::vector<PatternArena::Id> ids_;
};

int marks_on(Boards position) {
  int marks = 0;
  for (const CellSet board : position) marks += board.size();
  return marks;
}

Position copy_of(Boards boards) { return {boards.begin(), boards.end()}; }

std::vector<PatternArena::Id> replies_to(PatternArena& arena, PatternArena::Id left) {
  const auto replies = arena.replies(left);
  return {replies.begin(), replies.end()};
}

}  // namespace

CoverTable::CoverTable(PatternArena& arena, PatternTable::Otherwise otherwise)
    : arena_(arena), otherwise_(otherwise) {
  ClassNumbers turns;
  ClassNumbers pictures;
  const auto needing_cover = [&](const std::vector<Id>& ids) {
    std::vector<std::uint32_t> numbers;
    for (const Id id : ids) {
      if (!needs_no_picture(id)) numbers.push_back(turns(id));
    }
    return numbers;
  };
  graph_.roots = needing_cover(first_won_turns());
  while (graph_.options.size() < turns.ids().size()) {
    const Id turn = turns.ids()[graph_.options.size()];
    graph_.depths.push_back(marks_on(arena.position(turn)));
    std::vector<Id> options = arena.after(turn, copy_of(arena.allowed(turn)));
    for (Id& option : options) option = pictures(option);
    graph_.options.push_back(options);
    while (graph_.replies.size() < pictures.ids().size()) {
      const Id left = pictures.ids()[graph_.replies.size()];
      const bool are_roots = arena.claim() == Claim::Everywhere;
      graph_.replies.push_back(
          needing_cover(are_roots ? std::vector<Id>() : replies_to(arena, left)));
    }
  }
  pictures_ = pictures.ids();
}

Position CoverTable::safe_moves(Id turn) const {
  Position moves = arena_.frame().game.empty_position();
  offer_safe_moves(arena_.frame().game, arena_.position(turn), moves);
  return moves;
}

bool CoverTable::needs_no_picture(Id turn) {
  if (otherwise_ == PatternTable::Otherwise::Resign) return false;
  needs_no_picture_.resize(arena_.size());
  if (needs_no_picture_[turn]) return *needs_no_picture_[turn];
  const Position moves = safe_moves(turn);
  const auto is_settled = [&](Id left) {
    return std::ranges::all_of(replies_to(arena_, left),
                               [&](Id reply) { return needs_no_picture(reply); });
  };
  const bool wins =
      !arena_.is_fault(turn, moves) && (arena_.claim() == Claim::Everywhere ||
                                        std::ranges::all_of(arena_.after(turn, moves), is_settled));
  needs_no_picture_[turn] = wins;
  return wins;
}

// No picture matches in a lost turn, since every picture is a lost position.
std::vector<PatternArena::Id> CoverTable::first_won_turns() {
  std::vector<Id> won;
  arena_.walk([&](Id turn, Position& moves) {
    if (arena_.is_won(turn)) {
      won.push_back(turn);
    } else if (otherwise_ == PatternTable::Otherwise::Safe) {
      moves = safe_moves(turn);
    }
    return true;
  });
  return won;
}

PatternTable CoverTable::table(const Cover& cover) const {
  std::vector<std::pair<int, Position>> left;
  for (const std::uint32_t picture : cover) {
    const Boards position = arena_.position(pictures_[picture]);
    left.emplace_back(marks_on(position), copy_of(position));
  }
  std::ranges::sort(left);
  PatternTable table = arena_.frame();
  table.otherwise = otherwise_;
  for (const auto& [marks, position] : left)
    table.leave.push_back(picture_of(table.game, position));
  return table;
}

}  // namespace notakto
