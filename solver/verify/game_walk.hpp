#pragma once

#include <memory>
#include <optional>

#include "solver/verify/walk.hpp"

namespace notakto {

struct Sample {
  std::uint64_t games = 0;
  std::uint64_t seed = 0;
};

struct GameWalkOptions {
  Seat seat = Seat::First;
  /// Follow so many random games, not all.
  std::optional<Sample> sample;
  /// Mark states as seen in a hash table even where a bitmap would do: the plain twin.
  bool always_hash = false;
};

/// The strategy's own games against every opponent, breadth first, so that each state is met by
/// its shortest game.
std::unique_ptr<Walk> walk_games(Strategy& strategy, const Judge& judge, Boards from,
                                 const GameWalkOptions& options, const WalkLimits& limits,
                                 const Resources& resources);

}  // namespace notakto
