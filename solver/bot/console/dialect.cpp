#include "solver/bot/console/dialect.hpp"

#include <algorithm>
#include <array>

#include "core/game/notation.hpp"
#include "core/support/message.hpp"
#include "core/support/text.hpp"

namespace notakto::console {
namespace {

using Kind = Reading::Kind;

std::optional<Move> meaning_of(const Spoken& spoken, Counting counting, const Game& game) {
  const Rules& rules = game.rules();
  std::span<const int> numbers = spoken.numbers;
  std::optional<int> board = spoken.letter;
  if (!board && (numbers.size() == 3 || (numbers.size() == 2 && game.boards() > 1))) {
    board = numbers.front() - counting.boards;
    numbers = numbers.subspan(1);
  }
  if (numbers.empty() || numbers.size() > 2) return std::nullopt;
  int cell = numbers.back() - counting.cells;
  if (cell < 0 || (numbers.size() == 2 && cell >= rules.columns())) return std::nullopt;
  if (numbers.size() == 2) cell += (numbers.front() - counting.cells) * rules.columns();
  const Move move = board ? Move{.board = *board, .cell = cell}
                          : Move{.board = cell / rules.cells(), .cell = cell % rules.cells()};
  const bool exists =
      move.board >= 0 && move.board < game.boards() && move.cell >= 0 && move.cell < rules.cells();
  return exists ? std::optional(move) : std::nullopt;
}

/// Moves on marked cells are an echo or a log, unless it shows no other.
std::optional<Reading> move_in(const Dialect& dialect, std::string_view text, Boards position) {
  std::vector<Move> moves;
  std::optional<Reading> illegal;
  for (const Spoken& spoken : dialect.words ? dialect.listener(text) : std::vector<Spoken>()) {
    const std::optional<Move> move =
        meaning_of(spoken, dialect.words.value_or(Counting()), dialect.game);
    if (!move) {
      illegal = {.kind = Kind::NoCell, .remark = spoken.text};
    } else if (position[move->board].has(move->cell)) {
      illegal = {.kind = Kind::Move, .move = *move};
    } else if (std::ranges::count(moves, *move) == 0) {
      moves.push_back(*move);
    }
  }
  if (moves.size() != 1 && dialect.pictures) {
    std::vector<Move> drawn = Pictures(dialect.game, *dialect.pictures, text).moves_from(position);
    if (!drawn.empty()) moves = std::move(drawn);
  }
  if (moves.empty()) return illegal;
  if (moves.size() == 1) return Reading{.kind = Kind::Move, .move = moves.front()};
  return Reading{
      .kind = Kind::Unclear,
      .remark = fmt::format("its move may be any of {}: {}", to_text(moves), excerpt(text))};
}

bool can_end_game(const Game& game, Boards position) {
  return std::ranges::any_of(game.legal_moves(position),
                             [&](Move move) { return !game.is_live(marked(position, move)); });
}

Reading without_move(const Dialect& dialect, const Screen& screen, Boards position) {
  // If it refuses the first move of a game, it may have opened in words that we do not know.
  const bool refuses_opening = screen.end == Screen::End::Prompt && moves_in(position).size() == 1;
  if (!dialect.has_pattern && !dialect.pictures &&
      (refuses_opening || may_tell_of_move(screen.text)))
    return {.kind = Kind::Unclear, .remark = "no move was understood in " + excerpt(screen.text)};
  return {.remark = fmt::format("it showed no move, and {}: {}",
                                screen.end == Screen::End::Exit ? "ended" : "asked for input",
                                excerpt(screen.text))};
}

Reading without_end(const Screen& screen) {
  if (screen.end == Screen::End::Abandoned) return {.kind = Kind::Abandoned};
  if (screen.end == Screen::End::Flood) {
    return {.kind = Kind::Stall,
            .remark = "it prints for ever, and these lines repeat: " + repeated_lines(screen.text)};
  }
  return {.kind = Kind::Stall,
          .remark =
              fmt::format("it did not come to its next prompt in time{}{}",
                          screen.error.empty() ? "" : fmt::format(" ({})", printable(screen.error)),
                          screen.text.empty() ? "" : ", after " + excerpt(screen.text))};
}

}  // namespace

std::vector<std::string> Typing::lines(const Rules& rules, Move move) const {
  const int row = move.cell / rules.columns();
  const int column = move.cell % rules.columns();
  const int rank = rules.rows() - 1 - row;
  const auto letter = [](char first, int number) { return static_cast<char>(first + number); };
  const std::string text = fmt::format(
      fmt::runtime(form), fmt::arg("letter", letter('A', move.board)),
      fmt::arg("small", letter('a', move.board)), fmt::arg("board", move.board + counting.boards),
      fmt::arg("cell", move.cell + counting.cells),
      fmt::arg("index", (move.board * rules.cells()) + move.cell + counting.cells),
      fmt::arg("row", row + counting.cells), fmt::arg("column", column + counting.cells),
      fmt::arg("rank", rank + counting.cells),
      fmt::arg("key", (rank * rules.columns()) + column + counting.cells),
      fmt::arg("file", letter('a', column)), fmt::arg("FILE", letter('A', column)),
      fmt::arg("ROW", letter('A', row)));
  const std::vector<std::string_view> parts = split_words(text, "\n");
  return {parts.begin(), parts.end()};
}

bool Typing::resembles(const Spoken& move) const {
  const bool has_letter = form.starts_with("{letter}") || form.starts_with("{small}");
  return has_letter == move.letter.has_value() &&
         std::ranges::count(form, '{') == std::ssize(move.numbers) + (has_letter ? 1 : 0);
}

std::vector<Typing> Typing::all(const Game& game, int first_cell) {
  constexpr std::array kOnOneBoard{
      "{index}",       "{letter}{cell}", "{row} {column}", "{row},{column}", "{row}\n{column}",
      "{row}{column}", "{key}",          "{column} {row}", "{column},{row}", "{column}\n{row}",
      "{file}{row}",   "{FILE}{row}",    "{file}{rank}",   "{ROW}{column}",  "{small}{cell}"};
  constexpr std::array kOnSeveral{"{letter}{cell}",
                                  "{board} {cell}",
                                  "{board}\n{cell}",
                                  "{letter} {cell}",
                                  "{letter}\n{cell}",
                                  "{index}",
                                  "{board},{cell}",
                                  "{board} {row} {column}",
                                  "{board}\n{row}\n{column}",
                                  "{board}\n{row} {column}",
                                  "{board},{row},{column}",
                                  "{letter} {row} {column}",
                                  "{small}{cell}"};
  std::vector<Typing> typings;
  for (const std::string_view form :
       game.boards() == 1 ? std::span<const char* const>(kOnOneBoard) : kOnSeveral) {
    for (const int cells : {first_cell, 1 - first_cell}) {
      typings.push_back({.form = form, .counting = {.cells = cells, .boards = cells}});
      if (form.starts_with("{board}"))
        typings.push_back({.form = form, .counting = {.cells = cells, .boards = 1 - cells}});
    }
  }
  return typings;
}

Reading reading_after_end(const Screen& last) {
  if (end_of_verdict(last.text)) return {.kind = Kind::Resigned};
  return {.remark = "it had ended before the game did: " + excerpt(last.text)};
}

Reading Dialect::read(const Screen& screen, Boards position) const {
  if (screen.end > Screen::End::Crash) return without_end(screen);
  const std::string_view text = screen.text;
  const bool may_be_over = screen.end != Screen::End::Prompt || can_end_game(game, position);
  // What follows the end of a game may belong to the next.
  if (const std::optional<std::size_t> end = may_be_over ? end_of_verdict(text) : std::nullopt) {
    const std::optional<Reading> last = move_in(*this, text.substr(0, *end), position);
    const std::optional<Move> move = last ? legal_move(*last, position) : std::nullopt;
    if (move && !game.is_live(marked(position, *move))) return *last;
  }
  const std::optional<Reading> shown = move_in(*this, text, position);
  const std::optional<Move> move = shown ? legal_move(*shown, position) : std::nullopt;
  if (screen.end == Screen::End::Crash && (!move || game.is_live(marked(position, *move)))) {
    // A script's error tells all, and an exit code does not.
    const bool is_bare =
        screen.error.starts_with("exit code") || screen.error.starts_with("signal");
    return {.remark = printable(screen.error) + (is_bare ? ", after " + excerpt(text) : "")};
  }
  if (move) return *shown;
  const bool is_over = screen.end == Screen::End::Exit || offers_another_game(text);
  // Many programs do not draw the board again after the move that loses.
  if (is_over && (end_of_verdict(text) || (!words && can_end_game(game, position))))
    return {.kind = Kind::Resigned};
  if (shown) return *shown;
  return without_move(*this, screen, position);
}

std::optional<Move> Dialect::legal_move(const Reading& reading, Boards position) const {
  const bool is_legal =
      reading.kind == Kind::Move &&
      game.legal_cells(reading.move.board, position[reading.move.board]).has(reading.move.cell);
  return is_legal ? std::optional(reading.move) : std::nullopt;
}

}  // namespace notakto::console
