// The flags that several commands have in common.
#pragma once

#include "commands/arguments.hpp"

namespace notakto::commands {

/// Every command has these already.
void add_shared(Arguments& command);

void add_strategy_operand(Arguments& command);
void add_game_operand(Arguments& command);
void add_from(Arguments& command);
void add_claim(Arguments& command);
void add_seat(Arguments& command);
void add_certificate(Arguments& command);
void add_time_limit(Arguments& command);
void add_walk(Arguments& command);
void add_bot(Arguments& command);
void add_search(Arguments& command);

}  // namespace notakto::commands
