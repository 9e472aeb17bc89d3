#pragma once

#include "solver/evaluate/match.hpp"

namespace notakto {

/// Rates that count every game are exact on the grounds on which a clean walk is a proof. This adds
/// to `result` what they assume, or what stands in the way.
void vouch_for_rates(const Match& match, Evaluation& result);

}  // namespace notakto
