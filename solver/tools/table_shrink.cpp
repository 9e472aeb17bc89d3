#include <algorithm>

#include "core/support/fail.hpp"
#include "solver/tools/deepening.hpp"
#include "solver/tools/ring_arena.hpp"

namespace notakto {
namespace {

/// When any match may be played, more entries only add moves and positions, so a forbidden move is
/// never undone. The search therefore takes a board that still lacks a move, and tries each entry
/// that gives it one and is harmless so far. That misses no table.
class ShrinkSearch : public DeepeningSearch {
 public:
  ShrinkSearch(const RingArena& arena, std::uint64_t budget, const Resources& resources)
      : DeepeningSearch(budget, resources), arena_(arena) {
    for (std::size_t list = 0; list < arena.list_count(); ++list) {
      for (const RingEntry entry : arena.entries()) {
        Candidate candidate{.list = list, .entry = entry, .moves = &arena.moves_of(entry)};
        for (RingBoard board = 0; board < kRingBoards; ++board) {
          if (arena.list_for(board) != list || (*candidate.moves)[board] == 0) continue;
          candidate.errs_in[board] = arena.forbids(board, (*candidate.moves)[board]);
          movers_[board].push_back(candidates_.size());
        }
        candidates_.push_back(candidate);
      }
    }
  }

  [[nodiscard]] std::vector<std::vector<RingEntry>> lists() const {
    std::vector<std::vector<RingEntry>> lists(arena_.list_count());
    for (const Candidate* chosen : chosen_) lists[chosen->list].push_back(chosen->entry);
    for (auto& list : lists) std::ranges::sort(list);
    return lists;
  }

 private:
  struct Candidate {
    std::size_t list;
    RingEntry entry;
    const EntryMoves* moves;
    std::bitset<kRingBoards> errs_in;
    /// Tried already at a level above, so every table with it has been seen.
    bool is_spent = false;
  };

  /// The entries for the board that has the fewest; nothing if no board lacks a move.
  std::optional<std::vector<Candidate*>> next_choices() {
    const auto answer = [&](RingBoard board) {
      RingBoard moves = 0;
      for (const Candidate* chosen : chosen_)
        moves |= chosen->list == arena_.list_for(board) ? (*chosen->moves)[board] : 0;
      return moves;
    };
    bool errs = false;
    std::vector<RingBoard> lacking;
    arena_.walk(reach_, answer, [&](RingBoard board, RingBoard moves) {
      if (moves == 0 && arena_.must_move(board)) lacking.push_back(board);
      errs = arena_.forbids(board, moves);
      return !errs;
    });
    if (errs) return std::vector<Candidate*>();
    std::optional<std::vector<Candidate*>> fewest;
    for (const RingBoard board : lacking) {
      std::vector<Candidate*> choices;
      for (const std::size_t number : movers_[board]) {
        Candidate& candidate = candidates_[number];
        if (!candidate.is_spent && (candidate.errs_in & reach_.contains).none())
          choices.push_back(&candidate);
      }
      if (!fewest || choices.size() < fewest->size()) fewest = std::move(choices);
    }
    return fewest;
  }

  bool search(std::size_t room) override {
    if (!try_one_more()) return false;
    const auto choices = next_choices();
    if (!choices) return true;
    if (room == 0) {
      if (!choices->empty()) want_room();
      return false;
    }
    for (Candidate* choice : *choices) {
      chosen_.push_back(choice);
      if (search(room - 1)) return true;
      chosen_.pop_back();
      choice->is_spent = true;
    }
    for (Candidate* choice : *choices) choice->is_spent = false;
    return false;
  }

  const RingArena& arena_;
  std::vector<Candidate> candidates_;
  std::array<std::vector<std::size_t>, kRingBoards> movers_;
  std::vector<const Candidate*> chosen_;
  RingArena::Reach reach_;
};

}  // namespace

TableSearch shrink_table(const RingTable& table, const Oracle& oracle, const TableGoal& goal,
                         const Resources& resources) {
  const RingArena arena(table, oracle, goal);
  const std::uint64_t budget = goal.budget.value_or(TableSearch::kDefaultBudget);
  ShrinkSearch search(arena, budget, resources);
  TableSearch result{
      .claim = goal.claim,
      .seats = goal.seats,
      .family = fmt::format(
          "ring tables whose list is chosen by {}, which play any match{}, and whose "
          "patterns {} limited to odd or even steps",
          table.select == RingTable::Select::ByCentre ? "the centre" : "the number of marks",
          goal.must_move ? " and never resign" : "", goal.whole_steps ? "are not" : "may be")};
  if (!search.run(result)) return result;
  result.table = RingTable{.name = fmt::format("{}-{}", table.name, name_of(goal.claim)),
                           .bit_order = table.bit_order,
                           .select = table.select,
                           .play = RingTable::Play::AnyMatch,
                           .lists = search.lists()};
  verify_as_written(result, oracle);
  return result;
}

}  // namespace notakto
