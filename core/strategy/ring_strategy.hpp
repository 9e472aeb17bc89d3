#pragma once

#include <array>

#include "core/strategy/ring_matcher.hpp"
#include "core/strategy/strategy.hpp"

namespace notakto {

class RingStrategy : public Strategy {
 public:
  /// Refuses any game but one 3x3 board.
  RingStrategy(RingTable table, const Game& game);

  [[nodiscard]] const RingTable& table() const { return table_; }
  /// The matches that are played: the last, or the first for each entry and cell.
  [[nodiscard]] std::vector<RingMatch> played_matches(CellSet board) const;

  void answer(const Turns& turns, Replies& replies) override;
  [[nodiscard]] std::string explain(Boards position) const override;

 private:
  RingTable table_;
  std::array<CellSet, kRingBoards> moves_;  // the lookup, in the project's own bit order
};

}  // namespace notakto
