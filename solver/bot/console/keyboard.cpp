#include "solver/bot/console/keyboard.hpp"

#include <algorithm>

#include "core/support/fail.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"

namespace notakto::console {
namespace {

/// `number` counts the orders of one turn.
Order order_for(const std::optional<std::string>& line, std::size_t number, const Wish& wish) {
  Order order{.line = line,
              .seed = static_cast<std::uint32_t>(wish.seed + scramble(number)),
              .wants_state = wish.wants_state,
              .timeout = wish.timeout,
              .is_abandoned = wish.is_abandoned};
  if (wish.scripts) {
    const auto rest = std::span(*wish.scripts).subspan(std::min(number, wish.scripts->size()));
    order.script = rest.empty() ? "" : rest.front();
    if (!rest.empty()) order.later.assign(rest.begin() + 1, rest.end());
  }
  std::ranges::copy(wish.later, std::back_inserter(order.later));
  std::erase(order.later, "");
  return order;
}

/// Adds to `screens` what comes of one line, and of the presses of Enter after it.
void enter(const Screen& at, const std::optional<std::string>& line, const Wish& wish,
           std::vector<Screen>& screens, int presses = 0) {
  constexpr int kMostPresses = 8;
  for (Screen& screen : at.terminal->obey(order_for(line, at.scripts.size(), wish))) {
    std::string text = plain_text(screen.text);
    // A program that edits its own lines shows what is typed.
    if (line && text.starts_with(*line + '\n')) text.erase(0, line->size());
    screen.text = at.text.empty() ? text : at.text + '\n' + text;
    screen.chance *= at.chance;
    screen.scripts.insert(screen.scripts.begin(), at.scripts.begin(), at.scripts.end());
    screen.draws.insert(screen.draws.begin(), at.draws.begin(), at.draws.end());
    if (screen.terminal && presses < kMostPresses && asks_for_enter(text)) {
      enter(screen, "", wish, screens, presses + 1);
    } else {
      screens.push_back(std::move(screen));
    }
  }
}

std::vector<Screen> enter_in_all(std::vector<Screen> screens, const std::string& line,
                                 const Wish& wish, bool forgets_text) {
  std::vector<Screen> after;
  for (Screen& screen : screens) {
    if (!screen.terminal) {
      after.push_back(std::move(screen));
      continue;
    }
    if (forgets_text) screen.text.clear();
    enter(screen, line, wish, after);
  }
  return after;
}

bool begins_game(const Screen& screen, const Dialect& dialect) {
  if (!screen.terminal || offers_another_game(screen.text)) return false;
  const Position start = dialect.game.empty_position();
  return dialect.legal_move(dialect.read(screen, start), start).has_value() == dialect.moves_first;
}

}  // namespace

std::vector<Screen> start_game(Program& program, std::span<const std::string> opening,
                               const Wish& wish) {
  std::vector<Screen> screens;
  enter({.terminal = program.start()}, std::nullopt, wish, screens);
  for (const std::string& answer : opening)
    screens = enter_in_all(std::move(screens), answer, wish, true);
  return screens;
}

std::vector<Screen> type_lines(Screen at, std::span<const std::string> lines, const Wish& wish) {
  std::vector<Screen> screens{std::move(at)};
  for (const std::string& line : lines)
    screens = enter_in_all(std::move(screens), line, wish, &line == lines.data());
  return screens;
}

void announce_line(Terminal& terminal, const std::string& line, const Wish& wish) {
  terminal.expect(order_for(line, 0, wish));
}

std::vector<Screen> first_turn(const Screen& start, std::optional<Move> ours,
                               const Dialect& dialect, const Wish& wish) {
  if (start.terminal && !begins_game(start, dialect) &&
      (ours || dialect.listener(start.text).empty())) {
    fail(
        "the program does not always move {}: its first screen is now {}. Make it keep to one seat",
        dialect.moves_first ? "first" : "second", excerpt(start.text));
  }
  if (!ours) return {start};
  return type_lines(start, dialect.typing.lines(dialect.game.rules(), *ours), wish);
}

std::optional<std::vector<Screen>> start_next_game(const Screen& end, const Dialect& dialect,
                                                   const Wish& wish) {
  if (!end.terminal)
    return end.end > Screen::End::Crash ? std::nullopt : std::optional(std::vector<Screen>());
  std::vector<Screen> screens{{.text = end.text, .terminal = end.terminal, .state = end.state}};
  const bool was_offered = offers_another_game(end.text);
  if (was_offered) {
    const bool wants_word = prompt_has(end.text, "yes") && !prompt_has(end.text, "y/n");
    const bool wants_number = prompt_has(end.text, "1") && prompt_has(end.text, "0");
    const std::string_view short_yes = wants_number ? "1" : "y";
    screens =
        enter_in_all(std::move(screens), std::string(wants_word ? "yes" : short_yes), wish, true);
  } else if (const std::optional<std::size_t> verdict = end_of_verdict(end.text)) {
    screens.front().text.erase(0, *verdict);
  } else {
    // One that has not noticed the end of its game goes on to show moves too.
    return std::nullopt;
  }
  const auto begins = [&](const Screen& screen) { return begins_game(screen, dialect); };
  // It may be back at its menu. In the second seat, that looks like the start of a game.
  if (!dialect.opening.empty() && !dialect.moves_first) return std::nullopt;
  for (const std::string& answer : dialect.opening) {
    if (std::ranges::none_of(screens, begins))
      screens = enter_in_all(std::move(screens), answer, wish, true);
  }
  // If it ends although it offered another game, we may not have found its word for yes.
  return std::ranges::all_of(screens, begins) ? std::optional(std::move(screens)) : std::nullopt;
}

}  // namespace notakto::console
