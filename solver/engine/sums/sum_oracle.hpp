#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "solver/engine/oracle.hpp"
#include "solver/engine/sums/sums.hpp"
#include "solver/model/summary.hpp"

namespace notakto {

/// The oracle for several boards, alike or not. It searches, and uses no quotient.
class SumOracle : public Oracle {
 public:
  enum class Kind : std::uint8_t { Winning, Best };

  SumOracle(const Game& game, Boards from, Forms::Keep keep, const Resources& resources);

  void find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const override;
  void find_best_moves(const BoardBatch& positions, BoardBatch& moves) const override;
  [[nodiscard]] Value value(Boards position) const override;
  /// By the memo alone: the plain twin of the lookups that large batches use.
  void search_moves(Kind kind, Boards position, std::span<CellSet> moves) const;
  /// Counts the positions that extend `from`. A count that passes 2^64 or would take too long is
  /// left out, with a note.
  void add_counts(Boards from, GameSummary& summary) const;

 private:
  struct Lookup {
    Kind kind;
    std::atomic<std::uint64_t> asked = 0;
    std::once_flag made;
    /// A board's moves, by the forms of the other boards, then by its kind and its own marks.
    std::vector<std::uint16_t> cells;
  };

  [[nodiscard]] Form form_of(int board, CellSet marks) const { return forms_[board][marks.bits()]; }
  /// Of all the boards but `left_out`.
  [[nodiscard]] Sum sum_of(Boards position, int left_out = -1) const;
  [[nodiscard]] CellSet choose(Kind kind, int board, CellSet marks, const Sum& others) const;
  /// The moves in each state of one board, from the value of the whole sum with each form there.
  void tabulate_board(Kind kind, int board, std::span<const int> value_with,
                      std::uint16_t* entry) const;
  /// Empty if it would be too large.
  [[nodiscard]] std::vector<std::uint16_t> tabulate(Kind kind) const;
  void find_moves(Lookup& lookup, const BoardBatch& positions, BoardBatch& moves) const;

  Resources resources_;
  Forms::Keep keep_;
  mutable std::mutex mutex_;
  mutable SumSolver solver_;
  /// For each board, the form of each set of marks. Boards with the same lines share theirs.
  std::vector<std::span<const Form>> forms_;
  mutable Lookup winning_{.kind = Kind::Winning};
  mutable Lookup best_{.kind = Kind::Best};
};

}  // namespace notakto
