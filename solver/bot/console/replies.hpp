// What a console program did, as a strategy's reply.
#pragma once

#include <span>

#include "solver/bot/console/games.hpp"

namespace notakto::console {

/// Throws if a screen has several readings.
void add_reply(std::span<const Outcome> outcomes, Memory memory, const Turns& turns,
               std::size_t turn, Patience& patience, Replies& replies);

bool is_deed(const Outcome& outcome, const Deed& deed);

}  // namespace notakto::console
