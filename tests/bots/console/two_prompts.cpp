// A row and a column from 0, at two prompts. With an argument it errs after the replies 3 and 0.
#include <array>
#include <iostream>
#include <string>

namespace {

bool is_dead(unsigned board) {
  bool has_line = false;
  for (const unsigned line : std::array{7U, 56U, 448U, 73U, 146U, 292U, 273U, 84U})
    has_line |= (board & line) == line;
  return has_line;
}

constexpr unsigned kNoCell = 9;

unsigned winning_cell(unsigned board) {
  for (unsigned cell = 0; cell < kNoCell; ++cell) {
    const unsigned after = board | 1U << cell;
    if (after != board && !is_dead(after) && winning_cell(after) == kNoCell) return cell;
  }
  return kNoCell;
}

}  // namespace

int main(int count, char** /*arguments*/) {
  std::string replies;
  for (unsigned board = 0; !is_dead(board);) {
    const unsigned cell = count > 1 && replies == "30" ? 6 : winning_cell(board);
    board |= 1U << cell;
    std::cout << "AI plays (" << cell / 3 << ", " << cell % 3 << ")\n";
    if (is_dead(board)) break;
    unsigned row = 0;
    unsigned column = 0;
    std::cout << "Row: ";
    std::cin >> row;
    std::cout << "Column: ";
    std::cin >> column;
    board |= 1U << ((3 * row) + column);
    replies += std::to_string((3 * row) + column);
  }
}
