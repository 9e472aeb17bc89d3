#pragma once

#include <vector>

#include "solver/oracle/oracle.hpp"
#include "solver/verify/result.hpp"

namespace notakto {

struct FaultyTurn {
  std::size_t turn;
  FaultKind kind;
  std::optional<Move> played;
  bool is_throw;
};

struct Judgement {
  /// All but `throws_by_move`, which depends on how the positions were reached.
  Coverage coverage;
  std::vector<FaultyTurn> faults;
};

/// The one place that says what a claim forbids in a position.
class Judge {
 public:
  Judge(const Oracle& oracle, Claim claim) : oracle_(oracle), game_(oracle.game()), claim_(claim) {}

  /// Judges the turns that were answered.
  [[nodiscard]] Judgement judge(const Turns& turns, const Replies& replies) const;
  /// The moves that win soonest, or lose latest.
  [[nodiscard]] std::vector<Move> best_moves(Boards position) const;

  [[nodiscard]] const Oracle& oracle() const { return oracle_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] Claim claim() const { return claim_; }

 private:
  [[nodiscard]] std::optional<FaultyTurn> find_fault(Boards position, Boards moves, Boards winning,
                                                     const Failure* failure) const;
  [[nodiscard]] std::optional<FaultyTurn> find_slack(Boards position, Boards moves, bool won) const;

  const Oracle& oracle_;
  const Game& game_;
  Claim claim_;
};

/// The details of a faulty turn, but for how it was reached.
Fault describe_fault(const Turns& turns, const Replies& replies, const FaultyTurn& faulty);

}  // namespace notakto
