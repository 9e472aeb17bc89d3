#include <algorithm>
#include <bit>
#include <unordered_set>

#include "core/support/fail.hpp"
#include "solver/tools/deepening.hpp"
#include "solver/tools/ring_arena.hpp"

namespace notakto {
namespace {

/// Iterative deepening, guided by counterexamples. A mended table must answer differently somewhere
/// on the way to the shortest fault. At the first such board, either an entry that fires there is
/// gone, or a new one fires there and is right. So only those edits are tried.
class RepairSearch : public DeepeningSearch {
 public:
  RepairSearch(const RingTable& table, const RingArena& arena, std::uint64_t budget,
               const Resources& resources)
      : DeepeningSearch(budget, resources),
        table_(table),
        arena_(arena),
        lists_(arena.list_count()) {
    for (std::size_t list = 0; list < table.lists.size(); ++list) {
      for (const RingEntry entry : table.lists[list])
        lists_[list].push_back(slot_for(entry, State::Kept));
    }
  }

  [[nodiscard]] RingTable mended() const {
    RingTable result = table_;
    result.lists.assign(lists_.size(), {});
    for (std::size_t list = 0; list < lists_.size(); ++list) {
      for (const Slot& slot : lists_[list]) {
        if (slot.state != State::Removed) result.lists[list].push_back(slot.entry);
      }
    }
    return result;
  }

  /// A removal and an addition between the same two kept entries are one replacement.
  [[nodiscard]] std::vector<std::string> edits() const {
    std::vector<std::string> edits;
    for (std::size_t list = 0; list < lists_.size(); ++list) {
      const std::vector<Slot>& slots = lists_[list];
      for (auto gap = slots.begin(); gap != slots.end(); gap += gap != slots.end() ? 1 : 0) {
        std::array<std::vector<std::string>, 2> changed;
        auto& [removed, added] = changed;
        for (; gap != slots.end() && gap->state != State::Kept; ++gap) {
          (gap->state == State::Added ? added : removed).push_back(gap->entry.text());
        }
        const std::string place = gap == slots.end() ? "at the end" : "before " + gap->entry.text();
        for (std::size_t i = 0; i < std::max(removed.size(), added.size()); ++i) {
          edits.push_back(fmt::format("in the list '{}', {}", table_.list_name(list),
                                      edit_text(removed, added, i, place)));
        }
      }
    }
    return edits;
  }

 private:
  enum class State : std::uint8_t { Kept, Removed, Added };

  struct Slot {
    RingEntry entry;
    State state;
    const EntryMoves* moves;

    [[nodiscard]] RingBoard moves_in(RingBoard board) const {
      return state == State::Removed ? 0 : (*moves)[board];
    }
  };

  static std::string edit_text(const std::vector<std::string>& removed,
                               const std::vector<std::string>& added, std::size_t i,
                               const std::string& place) {
    if (i >= added.size()) return "remove " + removed[i];
    if (i >= removed.size()) return fmt::format("add {} {}", added[i], place);
    return fmt::format("replace {} by {}", removed[i], added[i]);
  }

  [[nodiscard]] Slot slot_for(RingEntry entry, State state) const {
    return {entry, state, &arena_.moves_of(entry)};
  }
  [[nodiscard]] bool plays_last() const { return table_.play == RingTable::Play::LastMatch; }

  [[nodiscard]] RingBoard answer(RingBoard board) const {
    if (arena_.list_for(board) >= lists_.size()) return 0;
    RingBoard moves = 0;
    for (const Slot& slot : lists_[arena_.list_for(board)]) {
      if (const RingBoard own = slot.moves_in(board))
        moves = plays_last() ? std::bit_floor(own) : moves | own;
    }
    return moves;
  }

  /// The strategy's boards on the way to the first fault, that one first; empty if there is none.
  std::vector<RingBoard> way_to_fault() {
    std::vector<RingBoard> way;
    arena_.walk(
        reach_, [&](RingBoard board) { return answer(board); },
        [&](RingBoard board, RingBoard moves) {
          if (moves == 0 ? arena_.must_move(board) : arena_.forbids(board, moves))
            way.push_back(board);
          return way.empty();
        });
    while (!way.empty() && reach_.previous[way.back()] != way.back())
      way.push_back(reach_.previous[way.back()]);
    return way;
  }

  /// Unlike the true number of edits, this never falls as the search goes deeper.
  [[nodiscard]] std::size_t edits_at_least() const {
    std::size_t edits = 0;
    for (const auto& slots : lists_) {
      edits += std::max(std::ranges::count(slots, State::Added, &Slot::state),
                        std::ranges::count(slots, State::Removed, &Slot::state));
    }
    return edits;
  }

  /// False if the same edits were reached in another order. Forgetting some only costs time.
  bool is_new() {
    constexpr std::size_t kMostRemembered = 2'000'000;
    std::string key;
    for (const auto& slots : lists_) {
      for (const Slot& slot : slots) {
        key += static_cast<char>(slot.state);
        if (slot.state == State::Added)
          key.append({static_cast<char>(slot.entry.pattern), static_cast<char>(slot.entry.steps)});
      }
      key += '/';
    }
    return seen_.size() < kMostRemembered ? seen_.insert(key).second : !seen_.contains(key);
  }

  bool search(std::size_t room) override {
    allowed_edits_ = room;
    seen_.clear();
    return extend();
  }

  bool extend() {
    if (edits_at_least() > allowed_edits_) {
      want_room();
      return false;
    }
    if (!is_new() || !try_one_more()) return false;
    const std::vector<RingBoard> way = way_to_fault();
    if (!way.empty())
      return std::ranges::any_of(way, [&](RingBoard board) { return change_answer(board); });
    want_room();
    return edits().size() <= allowed_edits_ || absorb_neighbours();
  }

  /// Removing a needless entry joins two gaps, which can pair more removals with additions.
  bool absorb_neighbours() {
    for (auto& slots : lists_) {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i].state == State::Kept && try_removing(slots, i)) return true;
      }
    }
    return false;
  }

  bool try_removing(std::vector<Slot>& slots, std::size_t index) {
    slots[index].state = State::Removed;
    if (extend()) return true;
    slots[index].state = State::Kept;
    return false;
  }

  bool change_answer(RingBoard board) {
    if (arena_.list_for(board) >= lists_.size()) return false;
    std::vector<Slot>& slots = lists_[arena_.list_for(board)];
    std::size_t first_place = 0;
    for (std::size_t i = slots.size(); i-- > 0;) {
      if (slots[i].moves_in(board) == 0) continue;
      if (slots[i].state == State::Kept && try_removing(slots, i)) return true;
      if (!plays_last()) continue;
      first_place = i + 1;
      break;
    }
    for (const RingEntry entry : arena_.entries()) {
      const Slot added = slot_for(entry, State::Added);
      const RingBoard moves = added.moves_in(board);
      if (moves == 0 || arena_.forbids(board, plays_last() ? std::bit_floor(moves) : moves))
        continue;
      if (!plays_last() && (answer(board) != 0 || !arena_.must_move(board))) continue;
      // Order means nothing when any match is played, but a place beside a removal saves an edit.
      for (std::size_t place = slots.size() + 1; place-- > first_place;) {
        slots.insert(slots.begin() + static_cast<std::ptrdiff_t>(place), added);
        if (extend()) return true;
        slots.erase(slots.begin() + static_cast<std::ptrdiff_t>(place));
      }
    }
    return false;
  }

  const RingTable& table_;
  const RingArena& arena_;
  std::vector<std::vector<Slot>> lists_;
  std::size_t allowed_edits_ = 0;
  std::unordered_set<std::string> seen_;
  RingArena::Reach reach_;
};

}  // namespace

TableSearch repair_table(const RingTable& table, const Oracle& oracle, const TableGoal& goal,
                         const Resources& resources) {
  const RingArena arena(table, oracle, goal);
  const std::uint64_t budget = goal.budget.value_or(TableSearch::kDefaultBudget);
  RepairSearch search(table, arena, budget, resources);
  TableSearch result{.claim = goal.claim,
                     .seats = goal.seats,
                     .family = "edits that add, remove or replace one entry"};
  if (!search.run(result)) return result;
  result.table = search.mended();
  result.edits = search.edits();
  verify_as_written(result, oracle);
  return result;
}

}  // namespace notakto
