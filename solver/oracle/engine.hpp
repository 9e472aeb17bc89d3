// The choice between the two engines for one board.
#pragma once

#include <optional>

#include "core/support/resources.hpp"
#include "solver/oracle/sweep/split.hpp"

namespace notakto {

/// Roughly how long minimax takes, if it fits in memory and beats a sweep of `split`. The sweep
/// pays for dead positions too, so it loses where nearly all are.
std::optional<double> minimax_seconds_if_better(const Rules& rules, const Split& split,
                                                const Resources& resources);

/// Refuses at once if minimax cannot remember every position that extends `from`.
void require_room_for_minimax(const Rules& rules, CellSet from, const Resources& resources);

}  // namespace notakto
