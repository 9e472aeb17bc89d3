// The flags that several commands have in common.
#pragma once

#include "cli/arguments.hpp"

namespace notakto::cli {

/// The heading of the flags that only a bot has a use for.
inline constexpr const char* kBotGroup = "Bots";

/// Every command has these already.
void add_shared(Arguments& command);

void add_strategy_operand(Arguments& command);
void add_game_operand(Arguments& command);
void add_from(Arguments& command);
void add_claim(Arguments& command);
void add_time_limit(Arguments& command);
void add_walk(Arguments& command);
void add_bot(Arguments& command);
void add_search(Arguments& command);
void add_solver(Arguments& command);

}  // namespace notakto::cli
