#include "solver/oracle/engine.hpp"

#include "solver/oracle/minimax.hpp"

namespace notakto {

std::optional<double> minimax_seconds_if_better(const Rules& rules, const Split& split,
                                                const Resources& resources) {
  constexpr double kQuickEnoughSeconds = 0.02;
  constexpr double kPositionSeconds = 600e-9;
  constexpr double kLineSeconds = 2e-9;
  if (split.seconds() < kQuickEnoughSeconds) return std::nullopt;
  const double positions = estimate_live_positions(rules, split.from);
  const double seconds =
      positions * (kPositionSeconds + kLineSeconds * static_cast<double>(rules.lines().size()));
  if (seconds >= split.seconds() || !resources.allows(positions * Minimax::kBytesPerPosition)) {
    return std::nullopt;
  }
  return seconds;
}

void require_room_for_minimax(const Rules& rules, CellSet from, const Resources& resources) {
  resources.require(estimate_live_positions(rules, from) * Minimax::kBytesPerPosition,
                    "minimax on every position of " + rules.name());
}

}  // namespace notakto
