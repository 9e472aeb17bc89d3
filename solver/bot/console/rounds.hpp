// What a script does once a game is over.
#pragma once

#include "solver/bot/console/games.hpp"

namespace notakto::console {

/// Plays every game to its end, and follows each later round until it comes to a state that has
/// been seen. Each move there must be one that the first round has in the same game, which has been
/// judged. `told` gets whatever stands in the way of that.
void check_later_rounds(Games& games, const Dialect& dialect, const Games::Asking& asking,
                        Disclosure& told);

}  // namespace notakto::console
