#pragma once

#include <functional>
#include <memory>

#include "solver/engine/engine.hpp"
#include "solver/model/verification.hpp"

namespace notakto {

/// Gives an oracle for the positions of a game that extend a start.
using OracleMaker = std::function<std::shared_ptr<const Oracle>(const Game&, Boards from, Need)>;

constexpr Need need_of(Claim claim) {
  return claim == Claim::Optimal ? Need::Distances : Need::Outcomes;
}

/// Whether `claim` means anything for a strategy with such memory.
constexpr bool has_meaning(Claim claim, Memory memory) {
  return claim != Claim::Everywhere || memory == Memory::None;
}

/// The normal position that `options` start from.
Position start_of(const Game& game, const VerifyOptions& options);

/// Throws if the claim has no meaning, or needs more than the oracle can know.
void refuse_if_impossible(const Strategy& strategy, const Oracle& oracle,
                          const VerifyOptions& options);

/// Proves or refutes one claim in the oracle's game. The result is the same on any thread count.
Verification verify(Strategy& strategy, const Oracle& oracle, const VerifyOptions& options,
                    const Resources& resources);

/// The counts of a short walk, with nothing asked twice.
Coverage glance_at(Strategy& strategy, const Oracle& oracle, const VerifyOptions& options,
                   const Resources& resources);

}  // namespace notakto
