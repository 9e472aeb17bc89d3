#include "solver/model/tool_results.hpp"

#include "core/support/fail.hpp"

namespace notakto {

std::vector<Seat> seats_for(const TableGoal& goal, bool first_wins, const Game& game) {
  if (goal.claim != Claim::Wins) return seats_in(goal.seats);
  const Seat winner = first_wins ? Seat::First : Seat::Second;
  if (goal.seats != Seats::Both && seats_in(goal.seats).front() != winner) {
    fail("no table wins {} in the {} seat, which is lost; give {} {}, or another {}", game.name(),
         name_of(goal.seats), Setting::Seat, name_of(winner), Setting::Claim);
  }
  return {winner};
}

}  // namespace notakto
