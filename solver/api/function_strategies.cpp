#include "solver/api/function_strategies.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/game/notation.hpp"
#include "core/strategy/reply.hpp"
#include "core/support/message.hpp"
#include "solver/api/internal/isolation.hpp"

namespace notakto {
namespace {

class CallersStrategy : public Strategy {
 public:
  void answer(const Turns& turns, Replies& replies) final {
    const std::scoped_lock lock(mutex_);
    in_isolation([&] { call(turns, replies); });
  }

  [[nodiscard]] bool is_opaque() const final { return true; }
  [[nodiscard]] bool may_read_dead_boards() const final { return true; }
  [[nodiscard]] Disclosure disclosure() const final {
    // To hand a function over is to vouch for it.
    return {.word = {.trusts = true, .covers_dead_boards = true}};
  }

 private:
  virtual void call(const Turns& turns, Replies& replies) = 0;

  std::mutex mutex_;
};

class FunctionStrategy : public CallersStrategy {
 public:
  FunctionStrategy(const StrategyFunction& function, const Game& game)
      : function_(function), game_(game) {}

 private:
  void call(const Turns& turns, Replies& replies) override {
    const int boards = game_.boards();
    Position position(boards);
    const auto is_on_board = [&](Move move) { return game_.has_cell(move); };
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
      for (int board = 0; board < boards; ++board) position[board] = turns.positions[turn][board];
      const std::vector<Move> moves = function_(position);
      if (!std::ranges::all_of(moves, is_on_board)) {
        replies.bad_replies.push_back({.turn = turn, .reason = say("a move is off the board")});
        continue;
      }
      for (const Move move : moves) replies.moves[turn][move.board] |= CellSet::only(move.cell);
    }
  }

  const StrategyFunction& function_;
  const Game& game_;
};

class PolicyStrategy : public CallersStrategy {
 public:
  PolicyStrategy(AnyPolicy policy, const Game& game)
      : policy_(std::move(policy)), game_(game), width_(game.cells()) {}

  [[nodiscard]] std::size_t most_turns_at_once() const override { return kBatchTurns; }
  [[nodiscard]] std::size_t fewest_turns_at_once() const override { return kBatchTurns; }

 private:
  static constexpr std::size_t kBatchTurns = 16'384;

  void call(const Turns& turns, Replies& replies) override {
    if (turns.size() == 0) return;
    weights_.assign(turns.size() * width_, 0);
    const NoWeight no_weight = policy_(turns.positions.flat(), weights_);
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
      read_weights(turns, turn, replies);
      if (no_weight == NoWeight::IsAMistake && !any_cell(replies.moves[turn]))
        refuse_weights(game_, turns.positions[turn], "every weight is 0");
    }
  }

  void read_weights(const Turns& turns, std::size_t turn, Replies& replies) const {
    const double* weight = &weights_[turn * width_];
    const std::size_t earlier = replies.weights.size();
    for (int board = 0; board < game_.boards(); ++board) {
      for (int cell = 0; cell < game_.rules(board).cells(); ++cell, ++weight) {
        const Move move{.board = board, .cell = cell};
        if (*weight == 0) continue;
        if (!std::isfinite(*weight) || *weight < 0)
          refuse_weight(game_, turns.positions[turn], to_text(move), *weight);
        replies.moves[turn][board] |= CellSet::only(cell);
        if (turns.wants_weights) replies.weights.push_back({turn, move, *weight});
      }
    }
    const auto own = std::span(replies.weights).subspan(earlier);
    // Equal weights go without saying, which saves much memory in an evaluation.
    if (std::ranges::all_of(own, [&](const auto& each) { return each.weight == own[0].weight; })) {
      replies.weights.resize(earlier);
    } else {
      scale_weights(own);
    }
  }

  AnyPolicy policy_;
  const Game& game_;
  std::size_t width_;
  std::vector<double> weights_;
};

}  // namespace

Contender function_contender(const StrategyFunction& function, const Game& game) {
  Contender contender;
  contender.strategy = std::make_unique<FunctionStrategy>(function, game);
  return contender;
}

Contender policy_contender(AnyPolicy policy, const Game& game) {
  Contender contender;
  contender.strategy = std::make_unique<PolicyStrategy>(std::move(policy), game);
  return contender;
}

}  // namespace notakto
