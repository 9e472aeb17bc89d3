// How adapters are started; docs/adapter-protocol.md.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "solver/model/contender.hpp"

namespace notakto {

/// Whether `name` has the form of a bot's source file: `bot.py:choose`, `bot.ts:choose`, `game.js`.
bool names_bot_file(std::string_view name);
/// Runs it under its adapter, which is in the folder `adapters`.
BotCommand command_for_bot_file(const std::string& name, BotOptions options, const Game& game,
                                const std::filesystem::path& adapters);

/// What one process of a bot is started for.
enum class AdapterJob : std::uint8_t { Watch, Weigh, Draws, Plain };

/// The NAME=VALUE entries that a bot's environment gets.
std::vector<std::string> adapter_settings(const BotOptions& options, const Game& game,
                                          AdapterJob job);

}  // namespace notakto
