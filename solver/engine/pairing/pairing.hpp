#pragma once

#include <optional>

#include "core/game/line_system.hpp"
#include "solver/model/summary.hpp"

namespace notakto {

/// A pairing at the start or after one move. The effort is bounded, by the same count on every
/// machine, so one may be missed. One that is returned has been checked line by line.
std::optional<Pairing> find_pairing(const Remains& game);

/// What it shows. That includes the nim-value only if the player to move loses.
GameSummary summary_of(const Pairing& pairing, bool with_nim_value);

/// Shows that the game has the value 0, or that the first move leaves it.
void prove_by_pairing(const Remains& game, const Pairing& pairing, ProofSink& sink);

}  // namespace notakto
