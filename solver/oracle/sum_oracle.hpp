#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "solver/oracle/oracle.hpp"
#include "solver/oracle/sums.hpp"

namespace notakto {

/// The oracle for several boards. It searches, and uses no quotient.
class SumOracle : public Oracle {
 public:
  SumOracle(const Game& game, Boards from, const Resources& resources);

  void find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const override;
  /// By the memo alone: the plain twin of the table that large batches use.
  void search_winning_moves(Boards position, std::span<CellSet> moves) const;
  [[nodiscard]] SumCounts count_positions(Boards from) const;

 private:
  void tabulate() const;

  mutable std::mutex mutex_;
  mutable SumSolver solver_;
  mutable std::once_flag tabulated_;
  /// The winning cells of a board, by the forms of the other boards and then by its own marks.
  mutable std::vector<std::uint16_t> table_;
};

}  // namespace notakto
