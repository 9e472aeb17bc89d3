// The baseline for the solver and the verifier: what a competent programmer writes first. One
// thread, one byte for each position, going down through the integers.
#pragma once

#include <cstdint>
#include <vector>

namespace plain {

struct Counts {
  std::uint64_t live = 0;
  std::uint64_t lost = 0;
};

/// Full rows, columns and diagonals.
std::vector<std::uint32_t> square_lines(int side);
Counts solve_board(int side);
/// Three 3x3 boards, with all dead boards counted as one.
Counts solve_three_boards();

}  // namespace plain
