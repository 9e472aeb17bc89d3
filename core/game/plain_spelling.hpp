#pragma once

#include <span>
#include <string_view>

#include "core/game/game.hpp"

namespace notakto {

/// Reads a position that is spelt just as the program writes it, many times faster than
/// `Notation::read_position`. False for any other text.
inline bool read_plain_spelling(const Game& game, std::string_view text,
                                std::span<CellSet> position) {
  std::size_t at = 0;
  int wrong_signs = 0;
  for (int board = 0; board < game.boards(); ++board) {
    const int rows = game.rules(board).rows();
    const int columns = game.rules(board).columns();
    if (text.size() + 1 < at + (rows * (columns + 1))) return false;
    std::uint64_t marks = 0;
    for (int row = 0; row < rows; ++row, ++at) {
      for (int column = 0; column < columns; ++column, ++at) {
        marks |= static_cast<std::uint64_t>(text[at] == 'X') << ((row * columns) + column);
        wrong_signs += static_cast<int>(text[at] != 'X') & static_cast<int>(text[at] != '.');
      }
      if (at < text.size() && text[at] != (row + 1 < rows ? '/' : '+')) return false;
    }
    position[board] = CellSet(marks);
  }
  return wrong_signs == 0 && at == text.size() + 1;
}

}  // namespace notakto
