// What a console program's words say.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace notakto::console {

/// Without colour codes and carriage returns. Clearing the screen starts a new line.
std::string plain_text(std::string_view screen);
/// The end of a screen, in quotes, for a message.
std::string excerpt(std::string_view screen);
/// The lines that a screen ends in, each once.
std::string repeated_lines(std::string_view screen);

/// A move as it was announced: "A4", "4", "board 2, cell 4", or "row 1, column 2".
struct Spoken {
  /// Counted from 0.
  std::optional<int> letter;
  std::vector<int> numbers;
  std::string text;
};

/// Finds the moves that a screen announces.
using Listener = std::function<std::vector<Spoken>(std::string_view screen)>;
/// For ordinary wording, or else for the groups of a regular expression.
Listener listener_for(const std::optional<std::string>& pattern);

/// Whether the program speaks of itself and a number, which may be a move in unknown words.
bool may_tell_of_move(std::string_view screen);

/// Where the first line that speaks of winning, losing or resigning ends.
std::optional<std::size_t> end_of_verdict(std::string_view screen);
/// In lower case.
std::string last_line(std::string_view screen);
/// These four look at that line.
bool offers_another_game(std::string_view screen);
bool asks_for_enter(std::string_view screen);
bool prompt_has(std::string_view screen, std::string_view word);
/// Whether it offers the cells from 1 to `cells`.
bool counts_from_one(std::string_view screen, int cells);

}  // namespace notakto::console
