// The text of the commands that answer a question about a game or a position.
#pragma once

#include <span>
#include <string>

#include "core/game/notation.hpp"
#include "reports/render/style.hpp"
#include "solver/oracle/solve.hpp"

namespace notakto {

std::string solved_text(const Game& game, Boards from, const Solved& solved, const Style& style);
std::string analysis_text(const Notation& notation, Boards position, std::span<const Move> winning,
                          const Style& style);
//LATER
}  // namespace notakto
