#pragma once

#include <optional>

#include "solver/oracle/oracle.hpp"
#include "solver/verify/game_walk.hpp"
#include "solver/verify/result.hpp"

namespace notakto {

struct VerifyOptions {
  Claim claim = Claim::Reachable;
  Seats seats = Seats::Both;
  /// Empty for the empty position.
  Position from;
  /// Over both seats together.
  std::optional<std::uint64_t> max_positions;
  /// So many games in each seat.
  std::optional<Sample> sample;
  /// For a certificate.
  bool keep_transcripts = false;
  bool always_hash = false;
};

/// Whether `claim` means anything for a strategy with such memory.
constexpr bool has_meaning(Claim claim, Memory memory) {
  return claim != Claim::Everywhere || memory == Memory::None;
}

/// Throws if the claim has no meaning, or needs more than the oracle can know.
void refuse_if_impossible(const Strategy& strategy, const Oracle& oracle,
                          const VerifyOptions& options);

/// Proves or refutes one claim in the oracle's game. The result is the same on any thread count.
Verification verify(Strategy& strategy, const Oracle& oracle, const VerifyOptions& options,
                    const Resources& resources);

/// The oracle that `options` call for. A sample of a board too large to solve gets one that knows
/// late positions only.
std::shared_ptr<const Oracle> oracle_for(const Game& game, const VerifyOptions& options,
                                         const Resources& resources,
                                         std::shared_ptr<const Solution> table = nullptr);

}  // namespace notakto
