#include "solver/verify/result.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace notakto {

std::vector<Seat> seats_in(Seats seats) {
  if (seats == Seats::Both) return {Seat::First, Seat::Second};
  return {seats == Seats::First ? Seat::First : Seat::Second};
}

std::string_view name_of(Claim claim) {
  return std::array{"wins", "reachable", "optimal", "everywhere"}[static_cast<std::size_t>(claim)];
}

std::string_view name_of(Verdict verdict) {
  return std::array{"proved", "refuted", "inconclusive"}[static_cast<std::size_t>(verdict)];
}

std::string_view name_of(FaultKind kind) {
  return std::array{"blunder", "resigned", "illegal_move", "crash", "slow_win", "early_loss"}
      [static_cast<std::size_t>(kind)];
}

std::string_view name_of(Seat seat) { return seat == Seat::First ? "first" : "second"; }

Coverage& Coverage::operator+=(const Coverage& other) {
  positions += other.positions;
  won += other.won;
  thrown += other.thrown;
  faults += other.faults;
  resignations += other.resignations;
  unjudged += other.unjudged;
  throws_by_move.resize(std::max(throws_by_move.size(), other.throws_by_move.size()));
  for (std::size_t i = 0; i < other.throws_by_move.size(); ++i) {
    throws_by_move[i] += other.throws_by_move[i];
  }
  return *this;
}

bool Fault::precedes(const Fault& other) const {
  return std::tie(depth, position, recall) < std::tie(other.depth, other.position, other.recall);
}

std::vector<Move> Counterexample::opponent_moves() const {
  std::vector<Move> own;
  for (std::size_t i = 0; seat && i < moves.size(); ++i) {
    if (!is_strategy_move(i)) own.push_back(moves[i]);
  }
  return own;
}

}  // namespace notakto
