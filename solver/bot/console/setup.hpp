#pragma once

#include "solver/bot/console/dialect.hpp"

namespace notakto::console {

/// Learns a program's seat and dialect by trying a few first moves in each form. If none fits, the
/// error shows the screen and the flag to give.
Dialect find_dialect(Program& program, const Game& game, const BotOptions& options);

}  // namespace notakto::console
