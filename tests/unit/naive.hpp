// The definitions, by plain recursion, for the fast code to be held against.
#pragma once

#include <algorithm>
#include <map>

#include "core/game/game.hpp"

namespace notakto {

class NaiveSolver {
 public:
  explicit NaiveSolver(Game game) : game_(std::move(game)) {}

  /// Odd if the player to move loses.
  int distance(const Position& position) {
    if (!game_.is_live(position)) return 0;
    if (const auto known = distances_.find(position); known != distances_.end())
      return known->second;
    int quickest_win = 1000;
    int slowest_loss = 0;
    for (const Move move : game_.legal_moves(position)) {
      const int after = distance(game_.after(position, move)) + 1;
      if (after % 2 == 0) quickest_win = std::min(quickest_win, after);
      slowest_loss = std::max(slowest_loss, after);
    }
    return distances_[position] = quickest_win < 1000 ? quickest_win : slowest_loss;
  }

  bool is_won(const Position& position) { return distance(position) % 2 == 0; }

  std::vector<Move> winning_moves(const Position& position) {
    std::vector<Move> moves = game_.legal_moves(position);
    std::erase_if(moves, [&](Move move) { return is_won(game_.after(position, move)); });
    return moves;
  }

  /// Every live position met so far.
  [[nodiscard]] const std::map<Position, int>& distances() const { return distances_; }

 private:
  Game game_;
  std::map<Position, int> distances_;
};

}  // namespace notakto
