#include "solver/tools/patterns/wide_cover.hpp"

#include <algorithm>
#include <set>

#include "core/strategy/pattern_matcher.hpp"
#include "core/support/random.hpp"
#include "core/support/sort_unique.hpp"
#include "solver/tools/patterns/cover.hpp"

namespace notakto {
namespace {

/// Knows every position that is one move from a turn of the table's games. A picture may match any
/// other position freely, since the table is never asked about it.
class Widener {
 public:
  Widener(PatternArena& arena, const PatternTable& table) : table_(table), children_(1) {
    const ScalarPatternMatcher match(table);
    std::vector<std::pair<PatternArena::Id, bool>> turns;
    ScalarPatternMatcher::Fired fired;
    arena.walk([&](PatternArena::Id turn, Position& moves) {
      fired.clear();
      match(arena.position(turn), moves, &fired);
      turns.emplace_back(turn, !fired.empty());
      return true;
    });
    std::vector<bool> is_turn(arena.size());
    for (const auto& [turn, needs_picture] : turns) is_turn[turn] = true;
    const auto is_known = [&](PatternArena::Id id) { return id < is_turn.size() && is_turn[id]; };
    for (const auto& [turn, needs_picture] : turns) {
      const CellSet marks = arena.position(turn)[0];
      const CellSet winning = arena.is_won(turn) ? arena.allowed(turn)[0] : CellSet();
      for (const int cell : table.game.rules().all_cells() - marks) {
        Child& child = add_child(marks.with(cell));
        child.may_be_left =
            winning.has(cell) &&
            std::ranges::all_of(arena.replies(arena.after(turn, Move{0, cell})), is_known);
        if (needs_picture) child.turns.push_back(turn_count_);
      }
      turn_count_ += needs_picture ? 1 : 0;
    }
  }

  /// The turns that need a picture.
  [[nodiscard]] std::uint32_t turn_count() const { return turn_count_; }

  /// The positions that may be left, and that some such turn can leave.
  [[nodiscard]] std::vector<BoardPicture> exact_pictures() const {
    std::vector<BoardPicture> pictures;
    for (std::size_t i = 0; i < facts_.size(); ++i) {
      if (facts_[i].may_be_left && !facts_[i].turns.empty())
        pictures.push_back(picture_of(table_.game, std::array{CellSet(children_[i][0])})[0]);
    }
    return pictures;
  }

  /// Turns cells into `?`, in a random order, while that is harmless. Returns the turns it covers.
  std::vector<std::uint32_t> widen(BoardPicture& picture, Random& random) const {
    constexpr int kMostWild = 10;
    const CellSet all = table_.game.rules().all_cells();
    std::vector<std::uint32_t> turns;
    gather(picture.marks, all - picture.known(), turns);
    for (CellSet untried = picture.known();
         !untried.empty() && (all - picture.known()).size() < kMostWild;) {
      const int cell = random.cell_of(untried);
      untried = untried.without(cell);
      const CellSet flipped =
          picture.marks.has(cell) ? picture.marks.without(cell) : picture.marks.with(cell);
      if (gather(flipped, all - picture.known(), turns)) picture.set(cell, '?');
    }
    sort_unique(turns);
    return turns;
  }

 private:
  struct Child {
    bool may_be_left = false;
    std::vector<std::uint32_t> turns;
  };

  [[nodiscard]] std::array<std::uint64_t, 1> key_of(CellSet marks) const {
    table_.turnings->make_least({&marks, 1});
    return {marks.bits()};
  }

  Child& add_child(CellSet marks) {
    has_child_with_[marks.size()] = true;
    const auto [id, is_new] = children_.insert(key_of(marks));
    return is_new ? facts_.emplace_back() : facts_[id];
  }

  /// Adds the turns that can leave these marks with any of the `wild` cells, if that is harmless.
  bool gather(CellSet marks, CellSet wild, std::vector<std::uint32_t>& turns) const {
    const std::size_t before = turns.size();
    for (std::uint64_t some = wild.bits();; some = (some - 1) & wild.bits()) {
      const CellSet left = marks | CellSet(some);
      if (const auto id =
              has_child_with_[left.size()] ? children_.find(key_of(left)) : std::nullopt) {
        if (!facts_[*id].may_be_left) {
          turns.resize(before);
          return false;
        }
        turns.insert(turns.end(), facts_[*id].turns.begin(), facts_[*id].turns.end());
      }
      if (some == 0) return true;
    }
  }

  const PatternTable& table_;
  KeySet children_;
  std::vector<Child> facts_;
  /// By the number of marks.
  std::array<bool, kMaxCells + 1> has_child_with_{};
  std::uint32_t turn_count_ = 0;
};

BoardPicture narrowed(BoardPicture picture, const Rules& rules, Random& random) {
  for (const int cell : rules.all_cells() - picture.known()) {
    if (random.below(3) == 0) picture.set(cell, random.below(2) == 0 ? 'X' : '.');
  }
  return picture;
}

}  // namespace

PatternTable cover_widely(PatternArena& arena, const PatternTable& table, std::uint64_t steps,
                          std::uint64_t seed, const Resources& resources) {
  constexpr int kTries = 8;
  constexpr std::size_t kRelations = 12;
  const Widener widener(arena, table);
  Random random(seed);
  std::vector<BoardPicture> pictures;
  NumberLists covered;
  // The table's own pictures come first, and are a cover.
  Cover cover;
  for (const Picture& picture : table.leave) {
    cover.push_back(pictures.size());
    covered.push_back(widener.widen(pictures.emplace_back(picture[0]), random));
  }
  // A user's picture may also fire in a lost position, where no cover can stand in for it.
  const NumberLists coverers = covered.inverse(widener.turn_count());
  for (std::uint32_t turn = 0; turn < widener.turn_count(); ++turn) {
    if (coverers[turn].empty()) return table;
  }
  std::set<std::vector<std::uint32_t>> seen;
  // Those are good already, so their near relations are likely to be.
  for (std::size_t i = 0; i < kRelations * table.leave.size(); ++i) {
    BoardPicture relation = narrowed(pictures[i / kRelations], table.game.rules(), random);
    const auto [turns, is_new] = seen.insert(widener.widen(relation, random));
    if (!is_new) continue;
    pictures.push_back(relation);
    covered.push_back(*turns);
  }
  for (const BoardPicture& exact : widener.exact_pictures()) {
    if (resources.is_cancelled()) return table;
    BoardPicture best = exact;
    std::vector<std::uint32_t> most;
    for (int attempt = 0; attempt < kTries; ++attempt) {
      BoardPicture wide = exact;
      std::vector<std::uint32_t> turns = widener.widen(wide, random);
      if (turns.size() <= most.size()) continue;
      best = wide;
      most = std::move(turns);
    }
    if (!seen.insert(most).second) continue;
    pictures.push_back(best);
    covered.push_back(most);
  }

  CoverGraph graph{.options = covered.inverse(widener.turn_count())};
  for (std::uint32_t turn = 0; turn < widener.turn_count(); ++turn) graph.roots.push_back(turn);
  while (graph.replies.size() < pictures.size()) graph.replies.push_back({});
  cover = improve_cover(graph, std::move(cover), steps, seed, resources);

  std::ranges::sort(
      cover, {}, [&](std::uint32_t i) { return std::pair(pictures[i].marks.size(), pictures[i]); });
  PatternTable wide = arena.frame();
  wide.otherwise = table.otherwise;
  for (const std::uint32_t i : cover) wide.leave.push_back({pictures[i]});
  return wide;
}

}  // namespace notakto
