#pragma once

#include "core/strategy/table.hpp"
#include "solver/model/tool_results.hpp"

namespace notakto {

/// Times each matcher that applies, on one thread, in processor time. Throws if two disagree.
TableTimings time_matchers(const Table& table, const Game& game, std::uint64_t seed);

/// Live positions from seeded random games, at every stage.
BoardBatch positions_from_games(const Game& game, std::size_t count, std::uint64_t seed);

}  // namespace notakto
