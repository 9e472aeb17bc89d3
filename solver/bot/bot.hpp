#pragma once

#include <memory>
#include <string>

#include "core/game/notation.hpp"
#include "core/strategy/strategy.hpp"

namespace notakto {

struct BotOptions {
  /// For the shell.
  std::string command;
  Memory memory = Memory::None;
  bool per_move = false;
  double timeout_seconds = 10;
};

/// A program behind a pipe, as a strategy; docs/bots.md has the protocol. Each thread that asks
/// gets a copy of its own.
std::unique_ptr<Strategy> make_bot(BotOptions options, Notation notation);

}  // namespace notakto
