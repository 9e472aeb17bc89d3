#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/game/symmetry.hpp"

namespace notakto {

enum class PatternSymmetry : std::uint8_t { None, Board, Lines };
std::string_view name_of(PatternSymmetry symmetry);

/// The orientations in which a picture matches. Each board turns by itself, and boards of one kind
/// change places. All of them keep the lines, so positions of one class have one value.
class Turnings {
 public:
  static constexpr std::size_t kMost = 50'000;

  /// Refuses a board with more than `kMost`.
  Turnings(const Game& game, PatternSymmetry symmetry);
  /// How many `Lines` would give the board that has the most.
  static double count_for_lines(const Game& game);

  /// The identity comes first.
  [[nodiscard]] std::span<const Permutation> of(int board) const {
    return kinds_[kind_of_[board]].permutations;
  }
  [[nodiscard]] std::size_t most() const;
  [[nodiscard]] bool may_swap(int one, int other) const {
    return one == other || (swaps_ && kind_of_[one] == kind_of_[other]);
  }
  /// `of(board)[turning](cells)`, but quicker.
  [[nodiscard]] CellSet turned(int board, std::size_t turning, CellSet cells) const {
    const Kind& kind = kinds_[kind_of_[board]];
    const CellSet* images = &kind.images[turning * kind.nibbles * 16];
    CellSet image;
    for (std::size_t i = 0; i < kind.nibbles; ++i, images += 16)
      image |= images[(cells.bits() >> (4 * i)) & 15U];
    return image;
  }
  /// Replaces a position by the one that stands for its class.
  void make_least(std::span<CellSet> position) const;

 private:
  struct Kind {
    std::vector<Permutation> permutations;
    std::size_t nibbles = 0;
    /// By turning, then by group of four cells, then by their marks.
    std::vector<CellSet> images;
  };

  bool swaps_;
  std::vector<int> kind_of_;
  std::vector<Kind> kinds_;
};

/// "as written", "mirrored left to right", and so on.
std::string_view turning_name(const Rules& rules, const Permutation& turning);

}  // namespace notakto
