#include "solver/oracle/minimax.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/support/random.hpp"

namespace notakto {

Minimax::Minimax(const Rules& rules, Resources resources)
    : rules_(rules), resources_(std::move(resources)) {}

void Minimax::account_for_one_more() {
  constexpr std::size_t kEvery = 4096;
  const std::size_t held = values_.size() + lost_.size() + 1;
  if (held % kEvery != 0) return;
  resources_.require(static_cast<double>(held) * kBytesPerPosition, "so far, minimax");
  resources_.progress("searching", held, 0);
}

Minimax::Value Minimax::evaluate(CellSet board) {
  const std::array key{board.bits()};
  if (const auto known = evaluated_.find(key)) return values_[*known];
  int quickest_win = kMaxCells + 1;
  int slowest_loss = 1;  // by completing a line now
  std::uint64_t child_nims = 0;
  for (const int cell : rules_.safe_moves(board)) {
    const Value child = evaluate(board.with(cell));
    child_nims |= std::uint64_t{1} << child.nim;
    if (child.is_lost()) {
      quickest_win = std::min(quickest_win, child.distance + 1);
    } else {
      slowest_loss = std::max(slowest_loss, child.distance + 1);
    }
  }
  const Value value{.distance = static_cast<std::uint8_t>(quickest_win <= kMaxCells ? quickest_win
                                                                                    : slowest_loss),
                    .nim = static_cast<std::uint8_t>(std::countr_one(child_nims))};
  account_for_one_more();
  evaluated_.insert(key);
  values_.push_back(value);
  return value;
}

bool Minimax::is_lost(CellSet board) {
  const std::array key{board.bits()};
  if (const auto known = decided_.find(key)) return lost_[*known];
  bool lost = true;
  for (const int cell : rules_.safe_moves(board)) {
    lost = lost && !is_lost(board.with(cell));
  }
  account_for_one_more();
  decided_.insert(key);
  lost_.push_back(lost);
  return lost;
}

CellSet Minimax::winning_moves(CellSet board) {
  CellSet winning;
  for (const int cell : rules_.safe_moves(board)) {
    if (is_lost(board.with(cell))) winning = winning.with(cell);
  }
  return winning;
}

// The product of the first k numbers of choices, over k!, is on average the count with k marks.
double estimate_live_positions(const Rules& rules, CellSet from) {
  constexpr int kGames = 200;
  Random random(from.bits());
  double total = 0;
  for (int game = 0; game < kGames; ++game) {
    double positions = 1;
    CellSet board = from;
    for (int marks = 1;; ++marks) {
      total += positions;
      const CellSet moves = rules.safe_moves(board);
      if (moves.empty()) break;
      positions *= static_cast<double>(moves.size()) / marks;
      board = board.with(random.cell_of(moves));
    }
  }
  return total / kGames;
}

}  // namespace notakto
