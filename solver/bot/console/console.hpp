#pragma once

#include <memory>
#include <optional>
#include <string>

#include "solver/model/contender.hpp"

namespace notakto {

/// A program that is played through its own prompts, as a strategy; docs/console.md. A Python
/// script has an `adapter_line`, which runs it under its adapter.
std::unique_ptr<Strategy> make_console_bot(BotCommand command,
                                           std::optional<std::string> adapter_line,
                                           const Game& game);

}  // namespace notakto
