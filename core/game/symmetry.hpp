#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "core/game/game.hpp"

namespace notakto {

/// Sends cell i to `image[i]`.
struct Permutation {
  std::array<std::uint8_t, kMaxCells> image{};

  Permutation() { std::iota(image.begin(), image.end(), std::uint8_t{0}); }
  CellSet operator()(CellSet cells) const {
    CellSet moved;
    for (const int cell : cells) moved = moved.with(image[cell]);
    return moved;
  }
  auto operator<=>(const Permutation&) const = default;
};

/// What is left of a board after some marks: the cells worth playing, and the rest of each line.
struct OpenGame {
  CellSet cells;
  std::vector<CellSet> lines;  // sorted

  /// Leaves out cells that complete a line at once: no live position has them.
  static OpenGame after(const Rules& rules, CellSet marks);
  [[nodiscard]] bool is_kept_by(const Permutation& permutation) const;
};

struct SymmetryGroup {
  double order = 1;
  std::vector<Permutation> generators;
  std::vector<CellSet> orbits;

  /// The identity comes first. Mind `order` before asking.
  [[nodiscard]] std::vector<Permutation> elements() const;
};

/// The permutations of the cells that keep the lines, and map each set of `kept` onto itself.
SymmetryGroup find_symmetries(const OpenGame& game, std::span<const CellSet> kept = {});

/// The symmetries that a person sees: a grid's turns and reflections. For other games, all of
/// them if they are few. The identity comes first.
std::vector<Permutation> orientations(const Rules& rules);
/// Those that turn all the boards at once. Unlike boards share only the identity.
std::vector<Permutation> orientations(const Game& game);

}  // namespace notakto
