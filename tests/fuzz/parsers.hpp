#pragma once

#include <string_view>

namespace notakto::fuzz {

/// Gives `input` to the parser that its first letter names: Position, Reply, Table, Moves,
/// Certificate or Solution. Returns whether it was accepted. Only a clean refusal is caught.
bool parse(std::string_view input);

}  // namespace notakto::fuzz
