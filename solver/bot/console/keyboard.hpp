// Types at a console program, a turn at a time.
#pragma once

#include <span>

#include "solver/bot/console/dialect.hpp"

namespace notakto::console {

/// How to play one turn, which may take several orders.
struct Wish {
  /// The `Screen::scripts` of the one outcome that is wanted. Without them, all are.
  std::optional<std::vector<std::string>> scripts;
  /// Those of the turns that will follow.
  std::vector<std::string> later;
  std::uint64_t seed = 0;
  bool wants_state = false;
  std::chrono::duration<double> timeout{};
  std::function<bool()> is_abandoned;
};

/// Starts the program, and answers its prompts before the game.
std::vector<Screen> start_game(Program& program, std::span<const std::string> opening,
                               const Wish& wish);

/// Types `lines`, and Enter wherever it asks for that. The screens have only the new text, but add
/// to the chance and the draws of `at`.
std::vector<Screen> type_lines(Screen at, std::span<const std::string> lines, const Wish& wish);

/// For the first line of a turn that will be typed soon.
void announce_line(Terminal& terminal, const std::string& line, const Wish& wish);

/// The program's first turn from a screen of `start_game`, after our move if it moves second.
std::vector<Screen> first_turn(const Screen& start, std::optional<Move> ours,
                               const Dialect& dialect, const Wish& wish);

/// After the screen on which a game ended: says yes to another. The result has only the text of the
/// new game. It is empty if the program ends, and nothing if we cannot tell how it goes on.
std::optional<std::vector<Screen>> start_next_game(const Screen& end, const Dialect& dialect,
                                                   const Wish& wish);

}  // namespace notakto::console
