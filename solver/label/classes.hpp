// Positions that differ only by a symmetry of the game.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/game/game.hpp"
#include "core/game/symmetry.hpp"

namespace notakto {

/// Picks the least position of each class, among those that extend a start. A grid's boards may
/// each be turned and reflected; those of other games have all the symmetries of their lines.
/// Boards that are alike may change places. A symmetry need not keep the start: two positions that
/// both extend it may be images of each other all the same.
class ClassLeaders {
 public:
  ClassLeaders(const Game& game, Boards from);
  [[nodiscard]] bool leads(Boards position) const;

 private:
  [[nodiscard]] int kind_at(std::size_t place) const {
    return game_.kind_of(static_cast<int>(place));
  }
  /// Whether play can bring the start's board number `place` to these marks.
  [[nodiscard]] bool can_arise(CellSet marks, std::size_t place) const;
  [[nodiscard]] bool has_image(CellSet marks, std::size_t place,
                               std::optional<CellSet> below) const;
  /// Whether an image of the position has the same boards before `place`, and a lower one there.
  [[nodiscard]] bool can_be_lowered(Boards position, std::size_t place) const;

  const Game& game_;
  Position from_;
  /// By the kind of board.
  std::vector<std::vector<Permutation>> symmetries_;
};

/// A number that no symmetry of the lines changes, nor the order of the boards, and that seldom
/// agrees between classes. It needs no list of the symmetries, of which there may be billions.
class ClassHash {
 public:
  explicit ClassHash(const Game& game) : game_(game) {}
  std::uint64_t operator()(Boards position) const;

 private:
  static std::uint64_t of_board(const Rules& rules, CellSet board);

  const Game& game_;
};

}  // namespace notakto
