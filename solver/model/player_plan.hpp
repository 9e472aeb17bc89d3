// How an exported player finds its moves.
#pragma once

#include <variant>

#include "core/game/wide_rules.hpp"
#include "core/strategy/table.hpp"
#include "solver/model/proof.hpp"

namespace notakto {

/// It solves its one board when it starts, in a bit for each set of marks.
struct SolvingPlayer {
  static constexpr int kMostCells = 25;
};

struct PlayerPlan {
  WideRules rules;
  /// A quotient has been proved for any number of boards. The other tables are as a user gave them.
  std::variant<QuotientTable, SolvingPlayer, Pairing, RingTable, PatternTable> method;
};

}  // namespace notakto
