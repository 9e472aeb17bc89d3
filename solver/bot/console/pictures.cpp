// A row of cells is held as text, with one of "XO." for each cell.
#include "solver/bot/console/pictures.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <numeric>
#include <optional>
#include <ranges>
#include <string>

#include "core/support/text.hpp"
#include "core/support/utf8.hpp"

namespace notakto::console {
namespace {

using Cells = std::optional<std::string>;

/// The line with X, O, a full stop, a bar, a dash or a plus for each sign that means the same.
std::string in_ascii(std::string_view line) {
  using Twins = std::pair<std::string_view, char>;
  constexpr std::array kTwins{Twins{"✕✖✗✘×❌●■█⬛", 'X'}, Twins{"⭕", 'O'},
                              Twins{"·•□◻⬜○", '.'},      Twins{"│┃║¦", '|'},
                              Twins{"—─━═", '-'},         Twins{"┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╋", '+'},
                              Twins{"\uFE0F", ' '}};
  std::string text;
  while (!line.empty()) {
    const std::string_view sign = first_character(line);
    line.remove_prefix(sign.size());
    const auto* const twin = std::ranges::find_if(kTwins, [&](const Twins& twins) {
      return sign.size() > 1 && twins.first.find(sign) != std::string_view::npos;
    });
    text += twin == kTwins.end() ? sign : std::string_view(&twin->second, 1);
  }
  for (const auto& [from, to] : {std::pair{"' '", " . "},
                                 {"''", " . "},
                                 {"\" \"", " . "},
                                 {"\"\"", " . "},
                                 {"[ ]", " . "},
                                 {"[  ]", " . "},
                                 {"[   ]", " . "},
                                 {"( )", " . "},
                                 {"None", "."},
                                 {"False", "."},
                                 {"false", "."},
                                 {"null", "."},
                                 {"True", "X"},
                                 {"true", "X"}}) {
    replace_all(text, from, to);
  }
  return text;
}

bool has_only(std::string_view text, std::string_view signs) {
  return text.find_first_not_of(signs) == std::string_view::npos;
}

std::optional<char> cell_for(std::string_view word, Style style) {
  if (word.size() == 1 && has_only(word, "Xx#*@")) return 'X';
  if (word == "O" || word == "o") return style.noughts_are_empty ? '.' : 'O';
  if (has_only(word, "._-")) return '.';
  if (word.ends_with('.')) word.remove_suffix(1);
  if (style.ones_are_marks && (word == "1" || word == "2")) return 'X';
  // An empty cell may show its name.
  if (word.size() > 1 && std::isalpha(static_cast<unsigned char>(word[0])) != 0)
    word.remove_prefix(1);
  return parse_number(word) ? std::optional('.') : std::nullopt;
}

/// `is_compact` makes each sign a cell, and otherwise each word is one.
Cells cells_in(std::string_view text, Style style, bool is_compact) {
  std::string cells;
  for (const std::string_view word : split_words(text, " \t|[](){},'\"/:+")) {
    const std::size_t step = is_compact ? 1 : word.size();
    for (std::size_t i = 0; i < word.size(); i += step) {
      const std::optional<char> cell = cell_for(word.substr(i, step), style);
      if (!cell) return std::nullopt;
      cells += *cell;
    }
  }
  return cells;
}

/// Here a cell may be blank, so the bars must be counted.
Cells between_bars(std::string_view line, Style style, std::size_t columns) {
  std::vector<std::string_view> pieces;
  for (std::size_t bar = 0; bar != std::string_view::npos; line.remove_prefix(bar + 1)) {
    bar = line.find('|');
    pieces.push_back(line.substr(0, bar));
  }
  const std::size_t count = pieces.size();
  // Where boards without frames stand side by side, one wide piece holds the edges of two.
  const bool shares_edges = count > columns + 1 && columns > 2 &&
                            (count - 1) % (columns - 1) == 0 &&
                            pieces[columns - 1].size() > 2 * pieces[1].size();
  bool is_framed = !shares_edges && count % (columns + 1) == 1;
  for (std::size_t i = 0; i < count; i += columns + 1) is_framed &= trim(pieces[i]).empty();
  // With one piece too many, a bar stands before or after each cell.
  const std::size_t surplus = style.labels_rows && trim(pieces.front()).empty() ? 0 : columns;
  std::string row;
  for (std::size_t i = 0; i < count; ++i) {
    Cells cells = cells_in(pieces[i], style, false);
    if (!cells) return std::nullopt;
    const bool is_edge = is_framed ? i % (columns + 1) == 0 : count == columns + 1 && i == surplus;
    if (is_edge && cells->empty()) continue;
    const std::size_t wanted =
        shares_edges && i % (columns - 1) == 0 && i != 0 && i + 1 != count ? 2 : 1;
    if (cells->size() > wanted) return std::nullopt;
    const bool is_left = pieces[i].find_first_not_of(' ') * 2 < pieces[i].size();
    cells->insert(is_left ? cells->size() : 0, wanted - cells->size(), '.');
    row += *cells;
  }
  return row.size() % columns == 0 ? Cells(row) : std::nullopt;
}

/// Takes off "Row 1", "a)" or "2" if rows have labels, and else a caption such as "Board A:".
std::string_view without_label(std::string_view line, Style style) {
  if (!style.labels_rows) {
    const std::string_view caption = trim(line.substr(0, line.find(':')));
    const bool is_caption = caption.size() != trim(line).size() && caption.size() > 1 &&
                            std::isalpha(static_cast<unsigned char>(caption[0])) != 0;
    return is_caption ? line.substr(line.find(':') + 1) : line;
  }
  std::string_view rest = line;
  std::string_view label = take_word(rest, " \t|[");
  if (equals_ignoring_case(label, "row") || equals_ignoring_case(label, "board"))
    label = take_word(rest, " \t|[");
  return label.empty() || label.size() > 3 ? line
                                           : line.substr(label.data() + label.size() - line.data());
}

/// Empty for a rule between rows, and nothing for other text.
Cells row_in(std::string_view raw, Style style, std::size_t columns) {
  const std::string text = in_ascii(raw);
  if (has_only(text, " \t|+-=_") && !has_only(text, " \t|")) {
    const bool is_plain = has_only(text, " \t|-_");
    const bool is_spaced =
        text.find("--") == std::string::npos && text.find("__") == std::string::npos;
    if (!is_plain || !(is_spaced || style.dashes_are_cells)) return "";
  }
  const std::string_view line = without_label(text, style);
  if (line.find('|') != std::string_view::npos) {
    if (Cells cells = between_bars(line, style, columns)) return cells;
  }
  for (const bool is_compact : {false, true}) {
    Cells cells = cells_in(line, style, is_compact);
    if (cells && !cells->empty() && cells->size() % columns == 0) return cells;
  }
  return std::nullopt;
}

CellSet marks_in(std::string_view cells) {
  CellSet marks;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell] != '.') marks |= CellSet::only(cell);
  }
  return marks;
}

std::vector<int> live_boards(const Game& game, Boards position) {
  std::vector<int> live;
  for (int board = 0; board < game.boards(); ++board) {
    if (!game.rules().is_dead(position[board])) live.push_back(board);
  }
  return live;
}

std::vector<int> every_board(const Game& game) {
  std::vector<int> every(game.boards());
  std::iota(every.begin(), every.end(), 0);
  return every;
}

/// The places in `picture` where a live board is not as in `position`. A dead board may be drawn in
/// any way.
std::vector<std::size_t> differences(const Game& game, Boards position,
                                     const std::vector<int>& shown, const Position& picture) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const CellSet board = position[shown[i]];
    if (picture[i] != board && !game.rules().is_dead(board)) places.push_back(i);
  }
  return places;
}

}  // namespace

std::vector<Style> Style::all() {
  std::vector<unsigned> choices(32);
  std::iota(choices.begin(), choices.end(), 0);
  std::ranges::stable_sort(choices, {}, [](unsigned bits) { return std::popcount(bits); });
  std::vector<Style> styles;
  styles.reserve(choices.size());
  for (const unsigned bits : choices) {
    const auto has = [&](unsigned bit) { return ((bits >> bit) & 1U) != 0; };
    styles.push_back({has(0), has(1), has(2), has(3), has(4)});
  }
  return styles;
}

Pictures::Pictures(const Game& game, Style style, std::string_view screen) : game_(game) {
  std::vector<std::string> block;
  for (std::size_t end = 0; end != std::string_view::npos; screen.remove_prefix(end + 1)) {
    end = screen.find('\n');
    const Cells row = row_in(screen.substr(0, end), style, game.rules().columns());
    if (row == "") continue;
    if (!block.empty() && (!row || row->size() != block.front().size())) {
      add_block(block, style);
      block.clear();
    }
    if (row) block.push_back(*row);
  }
  if (!block.empty()) add_block(block, style);
}

void Pictures::add_block(const std::vector<std::string>& rows, Style style) {
  const auto add_board = [&](std::string_view cells) {
    strips_.back().push_back(marks_in(cells));
    has_two_kinds_ |= std::ranges::count(cells, 'X') != 0 && std::ranges::count(cells, 'O') != 0;
  };
  const std::size_t cells = game_.rules().cells();
  const std::size_t columns = game_.rules().columns();
  const std::size_t depth = game_.rules().rows();
  const std::size_t width = rows.front().size();
  const std::size_t height = depth + (style.labels_columns ? 1 : 0);
  const bool has_board_in_each_row =
      width % cells == 0 && (rows.size() % height != 0 || width > columns * game_.boards());
  if (has_board_in_each_row) {
    for (const std::string& row : rows) {
      strips_.emplace_back();
      for (std::size_t left = 0; left < width; left += cells) add_board(row.substr(left, cells));
    }
    return;
  }
  for (std::size_t end = (rows.size() % height) + height; end <= rows.size(); end += height) {
    strips_.emplace_back();
    for (std::size_t left = 0; left < width; left += columns) {
      std::string board;
      for (std::size_t row = end - depth; row < end; ++row)
        board += rows[row].substr(left, columns);
      add_board(board);
    }
  }
}

bool Pictures::has_marks() const {
  return std::ranges::any_of(strips_, [](const Position& strip) { return any_cell(strip); });
}

std::vector<Position> Pictures::last_pictures(std::size_t boards) const {
  std::vector<Position> pictures;
  if (boards == 0) return pictures;
  // An empty picture may be a key to the cells, so the one before it counts too.
  for (const Position& strip : std::views::reverse(strips_)) {
    if (strip.size() == boards) pictures.push_back(strip);
    if (any_cell(strip)) break;
  }
  const auto is_single = [](const Position& strip) { return strip.size() == 1; };
  if (boards > 1 && strips_.size() >= boards && std::ranges::all_of(strips_, is_single)) {
    Position& stacked = pictures.emplace_back();
    for (const Position& strip : std::span(strips_).last(boards)) stacked.push_back(strip.front());
  }
  return pictures;
}

bool Pictures::shows(Boards position) const {
  return std::ranges::any_of(last_pictures(position.size()), [&](const Position& picture) {
    return differences(game_, position, every_board(game_), picture).empty();
  });
}

/// Which one it was makes no difference to the game.
std::optional<Move> Pictures::killer(Boards position, int board) const {
  const CellSet killers =
      game_.legal_cells(board, position[board]) - game_.rules().safe_moves(position[board]);
  if (killers.empty()) return std::nullopt;
  return Move{.board = board, .cell = *killers.begin()};
}

std::optional<Move> Pictures::one_more(Boards position, const std::vector<int>& shown,
                                       const Position& picture) const {
  const std::vector<std::size_t> changed = differences(game_, position, shown, picture);
  if (changed.size() != 1) return std::nullopt;
  const int board = shown[changed.front()];
  const CellSet marks = picture[changed.front()];
  if (const CellSet added = marks - position[board];
      marks.covers(position[board]) && added.size() == 1)
    return Move{.board = board, .cell = *added.begin()};
  // A board that has just died may be crossed out or wiped.
  const bool is_wiped = marks == game_.rules().all_cells() || (marks.empty() && any_cell(picture));
  return is_wiped ? killer(position, board) : std::nullopt;
}

std::vector<Move> Pictures::moves_from(Boards position) const {
  const std::vector<int> live = live_boards(game_, position);
  for (const std::vector<int>& shown : {every_board(game_), live}) {
    for (const Position& picture : last_pictures(shown.size())) {
      if (const std::optional<Move> move = one_more(position, shown, picture)) return {*move};
    }
    // It has drawn all the boards that it had before, and so none has gone.
    for (const Position& picture : last_pictures(shown.size())) {
      if (strips_.size() <= shown.size() && differences(game_, position, shown, picture).empty())
        return {};
    }
  }
  // Programs leave out dead boards, so a board that has gone was killed.
  std::vector<Move> killers;
  for (const int gone : live) {
    std::vector<int> rest = live;
    std::erase(rest, gone);
    const bool has_gone =
        std::ranges::any_of(last_pictures(rest.size()), [&](const Position& picture) {
          return differences(game_, position, rest, picture).empty();
        });
    if (const std::optional<Move> move = killer(position, gone); move && has_gone)
      killers.push_back(*move);
  }
  return killers;
}

}  // namespace notakto::console
