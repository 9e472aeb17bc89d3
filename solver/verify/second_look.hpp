// An opaque strategy may answer differently next time. These checks stand between a walk's
// findings about one and the verdict.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "solver/verify/judge.hpp"
#include "solver/verify/transcript.hpp"

namespace notakto {

/// The shortest of `faults` that the strategy commits again from a fresh start.
std::optional<Fault> confirm_fault(Strategy& strategy, const Judge& judge,
                                   std::span<const Fault> faults);
/// What to tell the author when there is none.
std::string unconfirmed_advice(const Game& game, const Fault& fault);

/// Asks every turn again, in another order and from a fresh start. Returns why there can be no
/// proof, or nothing if every answer is the same.
std::optional<std::string> ask_again(Strategy& strategy, const Game& game,
                                     const Transcript& transcript, const Resources& resources);

}  // namespace notakto
