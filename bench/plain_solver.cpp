#include "bench/plain_solver.hpp"

#include <algorithm>
#include <array>

namespace plain {
namespace {

bool is_dead(const std::vector<std::uint32_t>& lines, std::uint32_t board) {
  return std::ranges::any_of(lines, [&](std::uint32_t line) { return (board & line) == line; });
}

/// For each live 3x3 board in rising order, the numbers of its children. The dead board comes last.
std::vector<std::vector<int>> children_on_3x3() {
  const std::vector<std::uint32_t> lines = square_lines(3);
  std::vector<std::uint32_t> live;
  for (std::uint32_t board = 0; board < 512; ++board) {
    if (!is_dead(lines, board)) live.push_back(board);
  }
  std::vector<std::vector<int>> children(live.size() + 1);
  for (std::size_t i = 0; i < live.size(); ++i) {
    for (std::uint32_t move = 1; move < 512; move *= 2) {
      if ((live[i] & move) != 0) continue;
      children[i].push_back(
          static_cast<int>(std::ranges::find(live, live[i] | move) - live.begin()));
    }
  }
  return children;
}

}  // namespace

std::vector<std::uint32_t> square_lines(int side) {
  std::vector<std::uint32_t> lines((2 * side) + 2);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const std::uint32_t cell = 1U << ((row * side) + column);
      lines[2 + row] |= cell;
      lines[2 + side + column] |= cell;
      if (row == column) lines[0] |= cell;
      if (row + column == side - 1) lines[1] |= cell;
    }
  }
  return lines;
}

Counts solve_board(int side) {
  const std::vector<std::uint32_t> lines = square_lines(side);
  const std::uint32_t full = (1U << (side * side)) - 1;
  std::vector<std::uint8_t> lost(std::size_t{full} + 1);
  Counts counts;
  for (std::uint32_t board = full + 1; board-- > 0;) {
    if (is_dead(lines, board)) continue;
    bool wins = false;
    for (std::uint32_t empty = full & ~board; empty != 0 && !wins; empty &= empty - 1) {
      wins = lost[board | (empty & -empty)] != 0;
    }
    lost[board] = wins ? 0 : 1;
    ++counts.live;
    counts.lost += lost[board];
  }
  return counts;
}

Counts solve_three_boards() {
  const std::vector<std::vector<int>> children = children_on_3x3();
  const int states = static_cast<int>(children.size());
  std::vector<std::uint8_t> lost(static_cast<std::size_t>(states) * states * states);
  Counts counts;
  for (int a = states; a-- > 0;) {
    for (int b = states; b-- > 0;) {
      for (int c = states; c-- > 0;) {
        const int index = (((a * states) + b) * states) + c;
        if (index + 1 == std::ssize(lost)) continue;  // every board is dead
        const auto wins_on = [&](int board, int stride) {
          return std::ranges::any_of(children[board], [&](int child) {
            return lost[index + ((child - board) * stride)] != 0;
          });
        };
        lost[index] = wins_on(c, 1) || wins_on(b, states) || wins_on(a, states * states) ? 0 : 1;
        ++counts.live;
        counts.lost += lost[index];
      }
    }
  }
  return counts;
}

}  // namespace plain
