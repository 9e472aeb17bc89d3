#include "solver/verify/walk/retrace.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>

namespace notakto {
namespace {

/// Gives a transcript's answers again, in the positions that lie within `within`.
class Recorded : public Strategy {
 public:
  Recorded(const Transcript& transcript, Boards within)
      : transcript_(transcript), states_(transcript.codec().words()) {
    for (const std::uint64_t turn : transcript.turns_within(within)) {
      Turns state(static_cast<int>(within.size()));
      transcript.add_turn(turn, state);
      states_.insert(key_of(state, 0));
      turns_.push_back(turn);
    }
  }

  void answer(const Turns& turns, Replies& replies) override {
    for (std::size_t i = 0; i < turns.size(); ++i) {
      if (const auto found = states_.find(key_of(turns, i)))
        transcript_.read_reply(turns_[*found], replies, i);
    }
  }

 private:
  Key key_of(const Turns& turns, std::size_t i) {
    StateCodec& codec = transcript_.codec();
    return codec.pack(turns.positions[i], codec.extra_of(turns, i), buffer_);
  }

  const Transcript& transcript_;
  KeySet states_;
  std::vector<std::uint64_t> turns_;
  StateCodec::Buffer buffer_{};
};

/// Depth first, in the order of the moves, so that the first game found is the one wanted.
class Retracer {
 public:
  Retracer(const Game& game, Strategy& strategy, Boards target)
      : game_(game),
        strategy_(strategy),
        target_(target),
        codec_(game, Memory::None),
        tried_(codec_.words() + 1) {}

  /// Adds a game of exactly `length` moves to `moves`, last move first. The strategy is to move at
  /// its end.
  bool find(Boards position, int length, std::vector<Move>& moves) {
    if (length == 0) return std::ranges::equal(position, target_);
    if (!can_arrive(position, length) || !is_new(position, length)) return false;
    const std::vector<Move> choices =
        length % 2 == 0 ? moves_in(strategy_.ask(Turns(position, {}), game_.boards()).moves[0])
                        : game_.legal_moves(position);
    for (const Move move : choices) {
      if (!(game_.legal_cells(move.board, position[move.board]) & target_[move.board])
               .has(move.cell))
        continue;
      if (!find(game_.after(position, move), length - 1, moves)) continue;
      moves.push_back(move);
      return true;
    }
    return false;
  }

 private:
  [[nodiscard]] bool can_arrive(Boards position, int length) const {
    int fewest = 0;
    int most = 0;
    for (std::size_t board = 0; board < position.size(); ++board) {
      if (!target_[board].covers(position[board])) return false;
      const int missing = (target_[board] - position[board]).size();
      const bool is_filled =
          game_.dead_boards() == DeadBoards::Filled && game_.rules(board).is_dead(target_[board]);
      fewest += is_filled ? std::min(missing, 1) : missing;
      most += missing;
    }
    return fewest <= length && length <= most;
  }

  bool is_new(Boards position, int length) {
    StateCodec::Buffer buffer;
    const Key state = codec_.pack(position, {}, buffer);
    std::vector<std::uint64_t> key(state.begin(), state.end());
    key.push_back(length);
    return tried_.insert(key).is_new;
  }

  const Game& game_;
  Strategy& strategy_;
  Boards target_;
  StateCodec codec_;
  KeySet tried_;
};

class GameCounter {
 public:
  GameCounter(const Game& game, const Transcript& transcript)
      : game_(game),
        memory_(transcript.codec().memory()),
        recorded_(transcript, Position(game.boards(), CellSet::first(game.most_cells()))) {}

  double games_from(const Position& position, bool strategy_moves, Recall recall) {
    if (!game_.is_live(position)) return 1;
    if (memory_ == Memory::None || !strategy_moves) recall.last.reset();
    const auto [known, is_new] = games_.try_emplace({position, strategy_moves, recall}, 0);
    if (!is_new) return known->second;
    std::vector<TokenMove> choices;
    if (!strategy_moves) {
      for (const Move move : game_.legal_moves(position))
        choices.push_back({0, move, recall.token});
    } else {
      const Replies replies = recorded_.ask(Turns(position, recall), game_.boards());
      choices = replies.token_moves;
      if (memory_ != Memory::Token) {
        for (const Move move : moves_in(replies.moves[0]))
          choices.push_back({0, move, recall.token});
      }
    }
    double games = choices.empty() ? 1 : 0;
    for (const auto& [turn, move, token] : choices)
      games += games_from(game_.after(position, move), !strategy_moves, {move, token});
    return known->second = games;
  }

 private:
  const Game& game_;
  Memory memory_;
  Recorded recorded_;
  std::map<std::tuple<Position, bool, Recall>, double> games_;
};

}  // namespace

Path retrace(const Walk& walk, Boards target) {
  const WalkTask& task = walk.task();
  const Game& game = task.judge.game();
  std::optional<Recorded> recorded;
  if (walk.transcript()) recorded.emplace(*walk.transcript(), target);
  Retracer retracer(game, recorded ? *recorded : task.strategy, target);
  Path path;
  for (int length = task.seat == Seat::First ? 0 : 1; !retracer.find(task.from, length, path.moves);
       length += 2) {
    if (length > game.cells())
      throw std::logic_error("no game leads to a position that was reached");
  }
  std::ranges::reverse(path.moves);
  path.tokens.resize(path.moves.size());
  return path;
}

std::optional<double> count_games(const Walk& walk) {
  constexpr std::uint64_t kMostTurns = 200'000;
  const WalkTask& task = walk.task();
  if (!task.seat || !walk.transcript() || walk.transcript()->size() > kMostTurns)
    return std::nullopt;
  return GameCounter(task.judge.game(), *walk.transcript())
      .games_from(task.from, task.seat == Seat::First, {});
}

}  // namespace notakto
