#include "solver/engine/search/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "core/support/random.hpp"
#include "solver/engine/search/splitter.hpp"

namespace notakto {
namespace {

int random_cell(const WideSet& cells, Random& random) {
  auto cell = cells.begin();
  for (std::uint64_t skipped = random.below(cells.size()); skipped > 0; --skipped) ++cell;
  return *cell;
}

/// Makes `largest` the part that holds all but a few cells of `game`, if there is one.
bool stays_whole(const Remains& game, Remains& largest) {
  constexpr int kCrumbs = 2;
  for (WideSet open = game.cells; !open.empty(); open -= largest.cells) {
    if (game.cells.size() - open.size() > kCrumbs) return false;
    game.first_part(open, largest);
    if (largest.cells.size() + kCrumbs >= game.cells.size()) return true;
  }
  return false;
}

/// Knuth's estimate, from one random game, of the positions that are reached without a split. The
/// others are sums of parts that are mostly known.
double count_unsplit_positions(Remains part, double symmetries, Random& random) {
  constexpr int kTries = 4;
  double total = 1;
  double positions = 1;
  Remains rest;
  Remains largest;
  for (int marks = 1; part.lines.size() > 1 && total < 1e40; ++marks) {
    Remains next;
    int whole = 0;
    for (int i = 0; i < kTries; ++i) {
      part.play(random_cell(part.cells, random), rest);
      if (!stays_whole(rest, largest)) continue;
      ++whole;
      std::swap(next, largest);
    }
    positions *= static_cast<double>(part.cells.size() * whole) / (kTries * marks);
    total += std::max(1.0, positions / symmetries);
    part = std::move(next);
  }
  return total;
}

/// A move compares each line that it shortens with every other. Where that would make the random
/// games slow, they are played with a sample of the lines.
Remains with_few_enough_lines(const Remains& part, Random& random) {
  constexpr double kMostComparisons = 250'000;
  double shortened = 0;
  for (const WideSet& line : part.lines) shortened += line.size() > 2 ? line.size() : 0;
  const double comparisons = shortened / part.cells.size() * static_cast<double>(part.lines.size());
  if (comparisons <= kMostComparisons) return part;
  const auto one_in =
      static_cast<std::uint64_t>(std::ceil(std::sqrt(comparisons / kMostComparisons)));
  Remains sample;
  for (const WideSet& line : part.lines) {
    if (random.below(one_in) != 0 && sample.cells.covers(line)) continue;
    sample.lines.push_back(line);
    sample.cells |= line;
  }
  return sample;
}

// The constants are fitted to the families of docs/search.md.
Cost estimate_part(const Remains& part) {
  constexpr int kGames = 24;
  Random random(part.lines.size());
  const double symmetries = search::Splitter<WideSet>().count_symmetries(part);
  const Remains played = with_few_enough_lines(part, random);
  double positions = 0;
  for (int game = 0; game < kGames && positions < 1e30; ++game)
    positions += count_unsplit_positions(played, symmetries, random) / kGames;
  const bool is_graph =
      std::ranges::all_of(part.lines, [](const WideSet& line) { return line.size() == 2; });
  const double parts = part.cells.size() + std::pow(positions, is_graph ? 0.7 : 0.85);
  return {.seconds = parts * (is_graph ? 10e-6 : 20e-6), .bytes = parts * 64};
}

}  // namespace

Cost estimate_search(const Remains& game) {
  constexpr int kTrivialCells = 16;
  Cost total;
  Remains part;
  for (WideSet open = game.cells; !open.empty(); open -= part.cells) {
    game.first_part(open, part);
    if (part.cells.size() <= kTrivialCells) continue;
    const Cost cost = estimate_part(part);
    total.seconds += cost.seconds;
    total.bytes += cost.bytes;
  }
  return total;
}

}  // namespace notakto
