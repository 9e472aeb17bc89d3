// What to say of a game that is out of reach.
#pragma once

#include "solver/engine/engine.hpp"

namespace notakto {

/// The memory that minimax needs for all the positions that extend the start.
double minimax_bytes(const Job& job);
/// For a packed board: "minimax needs ...; the search would take ...", and what to try.
Message needs_beside_the_sweep(const Job& job);
/// The same from the search on, for any board.
Message needs_of_the_search(const Job& job);

}  // namespace notakto
