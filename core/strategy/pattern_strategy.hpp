#pragma once

#include <memory>

#include "core/strategy/pattern_table.hpp"
#include "core/strategy/strategy.hpp"

namespace notakto {

/// Refuses any game but the table's own.
std::unique_ptr<Strategy> make_pattern_strategy(PatternTable table, const Game& game);

}  // namespace notakto
