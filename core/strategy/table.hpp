#pragma once

#include <variant>

#include "core/strategy/pattern_table.hpp"
#include "core/strategy/quotient_table.hpp"
#include "core/strategy/ring_table.hpp"

namespace notakto {

/// A strategy that is written down in TOML.
using Table = std::variant<RingTable, QuotientTable, PatternTable>;

}  // namespace notakto
