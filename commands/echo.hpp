// From flags back to a command line that reproduces a result.
#pragma once

#include <string>

#include "commands/flags.hpp"

namespace notakto::commands {

/// Fills in the arguments that give this strategy in this game.
void add_arguments(StrategyStudy& strategy, const Flags& flags);
std::string report_command(const Report& report, const Flags& flags);

}  // namespace notakto::commands
