// The one place where a walk without a fault becomes a proof. docs/claims.md has the rule.
#pragma once

#include <optional>
#include <vector>

#include "solver/model/verification.hpp"

namespace notakto {

/// What a clean walk rests on, besides the answers that it saw.
struct Grounds {
  /// With one, there is no proof.
  std::optional<Doubt> obstacle;
  /// What the user has vouched for. Each completes "provided that".
  std::vector<Message> conditions;
};

/// Whether `game` hides from the strategy what its dead boards hold, and nobody has vouched that
/// this makes no difference.
bool needs_real_dead_boards(const Strategy& strategy, const Game& game);

/// What became of the games with real dead boards, if `needs_real_dead_boards`.
struct RealDeadBoards {
  bool are_clean = false;
  /// If not, why.
  Message gap;
};

/// The strategy must have been restarted since its last answer, so that it has disclosed all.
Grounds grounds_of(const Strategy& strategy, const Game& game, const RealDeadBoards& dead_boards);

/// Gives each seat and the whole their verdicts. They arrive inconclusive or refuted.
void grant(Verification& result, const Grounds& grounds, bool strict);

}  // namespace notakto
