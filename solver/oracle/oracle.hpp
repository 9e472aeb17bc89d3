#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/game/game.hpp"
#include "core/support/resources.hpp"

namespace notakto {

class Minimax;
class Solution;
class SumSolver;

/// Perfect knowledge of one game. Any thread may ask. Positions must be live.
class Oracle {
 public:
  Oracle(Game game, Resources resources);
  Oracle(const Oracle&) = delete;
  Oracle& operator=(const Oracle&) = delete;
  virtual ~Oracle();

  [[nodiscard]] const Game& game() const { return game_; }

  /// The moves that leave the opponent lost. A position is won exactly when it has one.
  /// `moves` arrives empty, with one item for each position.
  virtual void find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const = 0;
  [[nodiscard]] std::vector<Move> winning_moves(Boards position) const;
  [[nodiscard]] bool is_won(Boards position) const { return !winning_moves(position).empty(); }

  /// False for an oracle that knows only late positions. The others get no winning moves from it.
  [[nodiscard]] virtual bool is_complete() const { return true; }
  [[nodiscard]] virtual bool knows(Boards /*position*/) const { return true; }

  /// Moves to the end, when the winner hurries and the loser delays; 0 if the game is over.
  [[nodiscard]] int distance(Boards position) const;
  /// Refuses at once if the distances from `from` on cannot fit in memory.
  void require_distances(Boards from) const;

 protected:
  [[nodiscard]] const Resources& resources() const { return resources_; }

 private:
  SumSolver& sum_distances() const;

  Game game_;
  Resources resources_;
  mutable std::mutex distance_mutex_;
  mutable std::unique_ptr<Minimax> board_distances_;
  mutable std::unique_ptr<SumSolver> sum_distances_;
};

/// The quickest oracle for the positions that extend `from`, or one that reads `table`.
std::shared_ptr<const Oracle> make_oracle(const Game& game, Boards from, const Resources& resources,
                                          std::shared_ptr<const Solution> table = nullptr);

/// Whether `make_oracle` fits in memory and takes no more than about `seconds` on one thread.
bool oracle_is_within(double seconds, const Game& game, Boards from, const Resources& resources);

/// For a board too large to solve: it knows the positions with few safe moves left.
std::shared_ptr<const Oracle> make_late_oracle(const Game& game, const Resources& resources);
constexpr int kLateOracleMoves = 16;

}  // namespace notakto
