#include "solver/tools/ring_arena.hpp"

#include <algorithm>
#include <map>

#include "core/strategy/ring_matcher.hpp"
#include "solver/verify/walk/judge.hpp"

namespace notakto {
namespace {

constexpr std::array kAllSteps{Steps::All, Steps::Odd, Steps::Even};

std::size_t number_of(Steps steps) {
  return std::ranges::find(kAllSteps, steps) - kAllSteps.begin();
}

}  // namespace

RingArena::RingArena(const RingTable& frame, const Oracle& oracle, const TableGoal& goal)
    : frame_(frame) {
  const Game& game = oracle.game();
  const BitOrder& order = frame.bit_order;
  const Judge judge(oracle, goal.claim);
  const std::vector<Seat> seats = seats_for(goal, oracle.is_won(game.empty_position()), game);
  LiveBoards boards(game.rules(), CellSet());
  while (const auto marks = boards.next()) {
    const auto board = static_cast<RingBoard>(order.encode(*marks));
    safe_[board] = order.encode(game.rules().safe_moves(*marks));
    // Turn 0 resigns, and turn 1 + i plays cell i; the judge says which of them are faults.
    Turns turns(1);
    Replies replies(1, 10);
    for (int turn = 0; turn < 10; ++turn) {
      turns.positions.push_back(Position{*marks});
      if (turn > 0) replies.moves[turn][0] = CellSet::only(turn - 1);
    }
    CellSet allowed = game.rules().all_cells();
    for (const FaultyTurn& fault : judge.judge(turns, replies).faults) {
      if (fault.turn == 0) must_move_.set(board);
      allowed = allowed - replies.moves[fault.turn][0];
    }
    allowed_[board] = order.encode(allowed);
    if (goal.must_move) must_move_.set(board);
    const bool seat_is_chosen =
        std::ranges::count(seats, marks->empty() ? Seat::First : Seat::Second) != 0;
    if (goal.claim == Claim::Everywhere || (marks->size() <= 1 && seat_is_chosen))
      starts_.push_back(board);
  }
  list_entries(goal.whole_steps);
}

void RingArena::list_entries(bool whole_steps) {
  RingTable single = frame_;
  single.select = RingTable::Select::ByCentre;
  single.play = RingTable::Play::AnyMatch;
  std::map<std::vector<std::uint8_t>, std::size_t> numbers;
  for (const Steps steps : std::span(kAllSteps).first(whole_steps ? 1 : kAllSteps.size())) {
    for (unsigned pattern = 0; pattern < 256; ++pattern) {
      const RingEntry entry{.pattern = static_cast<std::uint8_t>(pattern), .steps = steps};
      const auto [found, is_new] = numbers.try_emplace(entry.rings(), entries_.size());
      entry_numbers_[number_of(steps)][pattern] = found->second;
      if (!is_new) continue;
      entries_.push_back(entry);
      single.lists = {{entry}, {entry}};
      const LookupMatcher lookup(single);
      EntryMoves& moves = entry_moves_.emplace_back();
      for (RingBoard board = 0; board < kRingBoards; ++board) moves[board] = lookup(board);
    }
  }
}

const EntryMoves& RingArena::moves_of(RingEntry entry) const {
  return entry_moves_[entry_numbers_[number_of(entry.steps)][entry.pattern]];
}

std::size_t RingArena::list_count() const {
  std::size_t count = frame_.lists.size();
  for (RingBoard board = 0; board < kRingBoards; ++board) {
    if (must_move_[board]) count = std::max(count, list_for(board) + 1);
  }
  return count;
}

}  // namespace notakto
