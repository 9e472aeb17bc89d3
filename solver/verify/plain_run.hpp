// Quick games against the unchanged bot. They find most faults at once, and they show whether what
// is walked is the real thing.
#pragma once

#include <optional>
#include <vector>

#include "solver/verify/second_look.hpp"

namespace notakto {

struct PlainGame {
  Seat seat = Seat::First;
  std::vector<Move> moves;
  /// One for each of the bot's turns.
  std::vector<Replies> replies;
  /// The fault that ended it.
  std::optional<Counterexample> fault;
  /// Whether the bot had played no game before.
  bool is_fresh = false;
};

struct PlainRun {
  std::vector<PlainGame> games;
  /// Why it ended early, if the bot did not answer.
  std::optional<Doubt> doubt;
  std::optional<Stall> stalled;
};

struct PlainRunTask {
  const Strategy& strategy;
  const Judge& judge;
  const Resources& resources;
  Boards from;
  std::vector<Seat> seats;
  std::uint64_t most_turns = WalkLimits::kNoLimit;
  /// Some seconds of games, and not a few games.
  bool is_long = false;
  /// A game goes on after a legal mistake.
  bool ignores_faults = false;
};

/// Plays random games in several fresh starts, one of them long. There are none if the strategy has
/// no unchanged form.
PlainRun play_unchanged(const PlainRunTask& task);

/// Asks the strategy about the turns of `seat` in `run`. A witness is a real answer that it does
/// not list.
SecondLook compare_with(const PlainRun& run, Seat seat, Strategy& strategy, const Game& game,
                        Boards from);
/// What to tell the author of such a witness.
Doubt unlisted_answer(const Game& game, const Witness& witness);

}  // namespace notakto
