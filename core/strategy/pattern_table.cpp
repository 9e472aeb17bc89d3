#include "core/strategy/pattern_table.hpp"

#include "core/support/fail.hpp"
#include "core/support/sort_unique.hpp"

namespace notakto {

char BoardPicture::sign_at(int cell) const {
  if (stars.has(cell)) return '*';
  if (marks.has(cell)) return 'X';
  return empty.has(cell) ? '.' : '?';
}

void BoardPicture::set(int cell, char sign) {
  marks = sign == 'X' ? marks.with(cell) : marks.without(cell);
  empty = sign == '.' || sign == '*' ? empty.with(cell) : empty.without(cell);
  stars = sign == '*' ? stars.with(cell) : stars.without(cell);
}

Picture picture_of(const Game& game, Boards position) {
  Picture picture;
  for (int board = 0; board < game.boards(); ++board) {
    picture.push_back(
        {.marks = position[board], .empty = game.rules(board).all_cells() - position[board]});
  }
  return picture;
}

std::string picture_text(const Game& game, const Picture& picture) {
  std::string text;
  for (int board = 0; board < game.boards(); ++board) {
    if (board > 0) text += '+';
    for (int cell = 0; cell < game.rules(board).cells(); ++cell) {
      if (cell > 0 && cell % game.rules(board).columns() == 0) text += '/';
      text += picture[board].sign_at(cell);
    }
  }
  return text;
}

PatternTable PatternTable::blank(std::string name, const Game& game, PatternSymmetry symmetry) {
  game.require(Use::Walk);
  auto turnings = std::make_shared<const Turnings>(game, symmetry);
  return {
      .name = std::move(name), .game = game, .symmetry = symmetry, .turnings = std::move(turnings)};
}

void PatternTable::require_game(const Game& played) const {
  bool is_same = played.is_packed() && played.boards() == game.boards();
  for (int board = 0; is_same && board < game.boards(); ++board)
    is_same = played.rules(board).same_lines(game.rules(board));
  if (!is_same) fail("{} is a table for {}, not for {}", name, game.name(), played.name());
}

PatternTable PatternTable::without(std::size_t number) const {
  PatternTable rest = *this;
  if (number < rules.size()) {
    rest.rules.erase(rest.rules.begin() + static_cast<std::ptrdiff_t>(number));
  } else {
    rest.leave.erase(rest.leave.begin() + static_cast<std::ptrdiff_t>(number - rules.size()));
  }
  return rest;
}

std::string PatternTable::label(std::size_t number) const {
  return number < rules.size() ? fmt::format("rule {}", number + 1)
                               : fmt::format("leave {}", number - rules.size() + 1);
}

Position PatternTable::seen(Boards position) const {
  Position all(position.size());
  for (int board = 0; board < game.boards(); ++board) all[board] = seen(board, position[board]);
  return all;
}

BoardPicture PatternTable::turned(int board, std::size_t turning, const BoardPicture& part) const {
  return {.marks = turnings->turned(board, turning, part.marks),
          .empty = turnings->turned(board, turning, part.empty),
          .stars = part.stars.empty() ? CellSet() : turnings->turned(board, turning, part.stars)};
}

std::vector<BoardPicture> PatternTable::orientations_of(int board, const BoardPicture& part) const {
  std::vector<BoardPicture> all(turnings->of(board).size());
  bool has_repeats = false;
  for (std::size_t turning = 0; turning < all.size(); ++turning) {
    all[turning] = turned(board, turning, part);
    has_repeats = has_repeats || (turning > 0 && all[turning] == part);
  }
  // The turnings are a group, so two give the same only if one changes nothing.
  if (has_repeats) sort_unique(all);
  return all;
}

}  // namespace notakto
