// What a pattern table means, with nothing prepared: the twin of the other matchers.
#include <algorithm>
#include <numeric>

#include "core/strategy/pattern_matcher.hpp"

namespace notakto {
namespace {

/// The `*` cells of every orientation that fits; nothing if none does.
std::optional<CellSet> stars_on(const PatternTable& table, int board, const BoardPicture& part,
                                CellSet marks) {
  const int cells = table.game.rules(board).cells();
  std::optional<CellSet> stars;
  for (const Permutation& turning : table.turnings->of(board)) {
    bool fits = true;
    for (int cell = 0; fits && cell < cells; ++cell) {
      const char sign = part.sign_at(cell);
      fits = sign == '?' || (sign == 'X') == marks.has(turning.image[cell]);
    }
    if (fits) stars = stars.value_or(CellSet()) | turning(part.stars);
  }
  return stars;
}

/// Whether the picture matches. Its `*` cells are added to `moves`.
bool matches(const PatternTable& table, const Picture& picture, Boards position, Position& moves) {
  const int boards = table.game.boards();
  std::array<int, kMaxBoards> part_on{};
  std::array<CellSet, kMaxBoards> stars;
  std::iota(part_on.begin(), part_on.begin() + boards, 0);
  bool found = false;
  do {
    int board = 0;
    for (; board < boards && table.turnings->may_swap(board, part_on[board]); ++board) {
      const auto own = stars_on(table, board, picture[part_on[board]], position[board]);
      if (!own) break;
      stars[board] = *own;
    }
    if (board < boards) continue;
    found = true;
    for (board = 0; board < boards; ++board) moves[board] |= stars[board];
  } while (std::next_permutation(part_on.begin(), part_on.begin() + boards));
  return found;
}

}  // namespace

Position match_literally(const PatternTable& table, Boards position) {
  const Game& game = table.game;
  Position moves = game.empty_position();
  const Position seen = table.seen(position);
  for (const Picture& rule : table.rules) {
    if (matches(table, rule, seen, moves)) return moves;
  }
  const std::vector<Move> legal = game.legal_moves(position);
  const auto offer = [&](Move move) { moves[move.board] |= CellSet::only(move.cell); };
  for (const Move move : legal) {
    const Position left = table.seen(marked(position, move));
    const auto is_left = [&](const Picture& each) { return matches(table, each, left, moves); };
    if (std::ranges::any_of(table.leave, is_left)) offer(move);
  }
  if (any_cell(moves) || table.otherwise == PatternTable::Otherwise::Resign) return moves;
  for (const Move move : legal) {
    if (!game.rules(move.board).holds_line(position[move.board].with(move.cell))) offer(move);
  }
  if (!any_cell(moves)) std::ranges::for_each(legal, offer);
  return moves;
}

}  // namespace notakto
