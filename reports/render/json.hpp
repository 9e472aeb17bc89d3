// Every result as JSON; docs/json.md lists the keys. Only `timing` may differ between equal runs.
#pragma once

#include <span>
#include <string>

#include "core/game/notation.hpp"
#include "solver/oracle/solve.hpp"

namespace notakto {

std::string solved_json(const Game& game, Boards from, const Solved& solved, double seconds);
/// One line.
std::string analysis_json(const Notation& notation, Boards position, std::span<const Move> winning);
//LATER
}  // namespace notakto
