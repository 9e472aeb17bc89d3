#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/game/game.hpp"

namespace notakto {

/// The states of one board of several, numbered, and the moves between them.
class BoardStates {
 public:
  BoardStates(const Game& game, int board, CellSet from);

  /// The start is state 0.
  [[nodiscard]] std::size_t size() const { return marks_.size(); }
  [[nodiscard]] CellSet marks(std::size_t state) const { return marks_[state]; }
  /// Empty exactly if the board is dead.
  [[nodiscard]] CellSet legal(std::size_t state) const { return legal_[state]; }
  [[nodiscard]] std::size_t after(std::size_t state, int cell) const {
    return after_[(state * cells_) + cell];
  }

  /// Sets the bits of the states after those of `moves` that are legal.
  template <std::size_t Words>
  void add_children(std::size_t state, CellSet moves, std::span<std::uint64_t, Words> row) const {
    if (children_.empty()) {
      for (const int cell : moves& legal_[state])
        row[after(state, cell) / 64] |= std::uint64_t{1} << (after(state, cell) % 64);
      return;
    }
    const std::uint64_t* sets = &children_[state * 2 * kChoices * row.size()];
    const std::uint64_t* low = sets + (moves.bits() % kChoices * row.size());
    const std::uint64_t* high =
        sets + ((kChoices + (moves.bits() / kChoices % kChoices)) * row.size());
    for (std::uint64_t& word : row) word |= *low++ | *high++;
  }

 private:
  static constexpr int kHalfCells = 5;
  static constexpr std::size_t kChoices = 1U << kHalfCells;

  std::vector<CellSet> marks_;
  std::vector<CellSet> legal_;
  std::size_t cells_;
  std::vector<std::uint16_t> after_;
  /// For a small board, the children of each state by each choice of moves in each half of the
  /// cells. A loop over the moves would mispredict its end.
  std::vector<std::uint64_t> children_;
};

}  // namespace notakto
