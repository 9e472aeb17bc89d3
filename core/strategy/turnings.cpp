#include "core/strategy/turnings.hpp"

#include <algorithm>
#include <array>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

/// Bit 0 of an index reverses the columns, bit 1 the rows, and bit 2 then exchanges the two.
constexpr std::array<std::string_view, 8> kTurningNames{"as written",
                                                        "mirrored left to right",
                                                        "mirrored top to bottom",
                                                        "turned by a half",
                                                        "mirrored in the main diagonal",
                                                        "turned a quarter anticlockwise",
                                                        "turned a quarter clockwise",
                                                        "mirrored in the other diagonal"};

std::vector<Permutation> rectangle_turnings(const Rules& rules) {
  const int rows = rules.rows();
  const int columns = rules.columns();
  std::vector<Permutation> turnings(rows == columns ? 8 : 4);
  for (unsigned way = 0; way < turnings.size(); ++way) {
    for (int cell = 0; cell < rules.cells(); ++cell) {
      const int column = (way & 1U) != 0 ? columns - 1 - (cell % columns) : cell % columns;
      const int row = (way & 2U) != 0 ? rows - 1 - (cell / columns) : cell / columns;
      turnings[way].image[cell] =
          (way & 4U) != 0 ? (column * columns) + row : (row * columns) + column;
    }
  }
  return turnings;
}

OpenGame whole_board(const Rules& rules) {
  return {.cells = rules.all_cells(), .lines = {rules.lines().begin(), rules.lines().end()}};
}

std::vector<Permutation> turnings_of(const Rules& rules, PatternSymmetry symmetry) {
  std::vector<Permutation> kept(1);
  if (symmetry == PatternSymmetry::None) return kept;
  const OpenGame board = whole_board(rules);
  for (const Permutation& turning : rectangle_turnings(rules)) {
    if (board.is_kept_by(turning) && std::ranges::count(kept, turning) == 0)
      kept.push_back(turning);
  }
  if (symmetry == PatternSymmetry::Board) return kept;
  const SymmetryGroup group = find_symmetries(board);
  if (group.order > Turnings::kMost) {
    fail(R"(the lines of {} have more than {} symmetries, which is the limit; use "board")",
         rules.name(), with_commas(Turnings::kMost));
  }
  // Those that a person sees stay in front, so that an explanation prefers them.
  const std::size_t seen = kept.size();
  for (const Permutation& turning : group.elements()) {
    if (std::ranges::count(std::span(kept).first(seen), turning) == 0) kept.push_back(turning);
  }
  return kept;
}

}  // namespace

std::string_view name_of(PatternSymmetry symmetry) {
  if (symmetry == PatternSymmetry::None) return "none";
  return symmetry == PatternSymmetry::Board ? "board" : "lines";
}

Turnings::Turnings(const Game& game, PatternSymmetry symmetry)
    : swaps_(symmetry != PatternSymmetry::None), kinds_(game.boards()) {
  for (int board = 0; board < game.boards(); ++board) {
    kind_of_.push_back(game.kind_of(board));
    if (game.kind_of(board) != board) continue;
    Kind& kind = kinds_[board];
    kind.permutations = turnings_of(game.rules(board), symmetry);
    kind.nibbles = (game.rules(board).cells() + 3) / 4;
    for (const Permutation& turning : kind.permutations) {
      for (std::uint64_t i = 0; i < kind.nibbles * 16; ++i)
        kind.images.push_back(turning(CellSet((i % 16) << (4 * (i / 16)))));
    }
  }
}

double Turnings::count_for_lines(const Game& game) {
  double most = 1;
  for (const Rules& rules : game.kinds())
    most = std::max(most, find_symmetries(whole_board(rules)).order);
  return most;
}

std::size_t Turnings::most() const {
  std::size_t most = 1;
  for (const Kind& kind : kinds_) most = std::max(most, kind.permutations.size());
  return most;
}

void Turnings::make_least(std::span<CellSet> position) const {
  for (int board = 0; board < std::ssize(position); ++board) {
    const CellSet marks = position[board];
    for (std::size_t turning = 1; turning < of(board).size(); ++turning)
      position[board] = std::min(position[board], turned(board, turning, marks));
    for (int earlier = 0; earlier < board; ++earlier) {
      if (may_swap(earlier, board) && position[board] < position[earlier])
        std::swap(position[earlier], position[board]);
    }
  }
}

std::string_view turning_name(const Rules& rules, const Permutation& turning) {
  const std::vector<Permutation> seen = rectangle_turnings(rules);
  const auto found = std::ranges::find(seen, turning);
  return found == seen.end() ? "renumbered by a symmetry of the lines"
                             : kTurningNames[found - seen.begin()];
}

}  // namespace notakto
