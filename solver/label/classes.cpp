#include "solver/label/classes.hpp"

#include <algorithm>
#include <array>

#include "core/support/fail.hpp"
#include "core/support/random.hpp"

namespace notakto {
namespace {

std::vector<Permutation> symmetries_of(const Rules& rules) {
  constexpr double kMostListed = 50'000;
  if (rules.is_grid()) return orientations(rules);
  const SymmetryGroup group = find_symmetries(
      {.cells = rules.all_cells(), .lines = {rules.lines().begin(), rules.lines().end()}});
  if (group.order > kMostListed)
    fail("{} has too many symmetries to pick one position of each class", rules.name());
  return group.elements();
}

}  // namespace

ClassLeaders::ClassLeaders(const Game& game, Boards from)
    : game_(game), from_(from.begin(), from.end()), symmetries_(game.boards()) {
  // A position is drawn and then tested, and about one in so many passes.
  constexpr double kMostInClass = 3e6;
  double in_class = 1;
  for (int board = 0; board < game.boards(); ++board) {
    const int kind = game.kind_of(board);
    if (kind == board) symmetries_[kind] = symmetries_of(game.rules(board));
    const auto keeps = [&](const Permutation& turn) { return turn(from[board]) == from[board]; };
    int places = 0;
    for (int other = 0; other <= board; ++other)
      places += game.kind_of(other) == kind && from[other] == from[board] ? 1 : 0;
    in_class *= static_cast<double>(std::ranges::count_if(symmetries_[kind], keeps) * places);
  }
  if (in_class > kMostInClass)
    fail("{} have too many symmetries to pick one position of each class", game.name());
}

bool ClassLeaders::can_arise(CellSet marks, std::size_t place) const {
  const CellSet start = from_[place];
  if (!marks.covers(start)) return false;
  const Rules& rules = game_.rules(static_cast<int>(place));
  if (marks == start || game_.dead_boards() == DeadBoards::Filled || !rules.is_dead(marks))
    return true;
  bool has_last_move = false;
  for (const int cell : marks - start) has_last_move |= !rules.is_dead(marks.without(cell));
  return has_last_move;
}

bool ClassLeaders::has_image(CellSet marks, std::size_t place, std::optional<CellSet> below) const {
  return std::ranges::any_of(symmetries_[kind_at(place)], [&](const Permutation& symmetry) {
    const CellSet image = symmetry(marks);
    return (!below || image < *below) && can_arise(image, place);
  });
}

// A later board can take this place if its own is filled in turn, by a chain of boards that starts
// with the one that was here.
bool ClassLeaders::can_be_lowered(Boards position, std::size_t place) const {
  std::array<std::size_t, kMaxBoards> movable{place};
  std::array<bool, kMaxBoards> is_listed{};
  for (std::size_t next = 0, listed = 1; next < listed; ++next) {
    const CellSet marks = position[movable[next]];
    if (has_image(marks, place, position[place])) return true;
    for (std::size_t later = place + 1; later < position.size(); ++later) {
      if (is_listed[later] || kind_at(later) != kind_at(place) ||
          !has_image(marks, later, std::nullopt))
        continue;
      is_listed[later] = true;
      movable[listed++] = later;
    }
  }
  return false;
}

bool ClassLeaders::leads(Boards position) const {
  for (std::size_t place = 0; place < position.size(); ++place) {
    if (can_be_lowered(position, place)) return false;
  }
  return true;
}

std::uint64_t ClassHash::operator()(Boards position) const {
  std::uint64_t sum = 0;
  for (int board = 0; board < game_.boards(); ++board)
    sum += of_board(game_.rules(board), position[board]);
  return scramble(sum);
}

// Colour refinement: a line takes its colour from its cells, and a cell from its lines. Sums make
// the order of either irrelevant.
std::uint64_t ClassHash::of_board(const Rules& rules, CellSet board) {
  constexpr int kRefinements = 3;
  std::array<std::uint64_t, kMaxCells> colours{};
  for (const int cell : rules.all_cells()) colours[cell] = scramble(board.has(cell) ? 1 : 2);
  for (int round = 0; round < kRefinements; ++round) {
    std::array<std::uint64_t, kMaxCells> next = colours;
    for (const CellSet line : rules.lines()) {
      std::uint64_t sum = 0;
      for (const int cell : line) sum += colours[cell];
      for (const int cell : line) next[cell] += scramble(sum);
    }
    for (const int cell : rules.all_cells()) colours[cell] = scramble(next[cell]);
  }
  std::uint64_t sum = 0;
  for (const std::uint64_t colour : colours) sum += colour;
  return scramble(sum);
}

}  // namespace notakto
