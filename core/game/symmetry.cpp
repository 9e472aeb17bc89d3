#include "core/game/symmetry.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

// nauty defines many short macros, so it comes last.
#include <nausparse.h>

#include "core/support/sort_unique.hpp"

namespace notakto {
namespace {

// nauty reports generators to a plain function, so they need a global place.
std::mutex nauty_mutex;
std::vector<Permutation> reported_generators;

// NOLINTNEXTLINE(readability-non-const-parameter): nauty sets the signature.
void report_generator(int /*count*/, int* image, int* /*orbits*/, int /*orbit_count*/,
                      int /*fixed_vertex*/, int /*vertices*/) {
  Permutation generator;
  std::copy_n(image, kMaxCells, generator.image.begin());
  reported_generators.push_back(generator);
}

/// One vertex for each of the 64 cells, then one for each line, joined to its cells.
struct IncidenceGraph {
  std::vector<std::size_t> starts;
  std::vector<int> degrees;
  std::vector<int> neighbours;

  explicit IncidenceGraph(const OpenGame& game) {
    std::vector<std::vector<int>> lists(kMaxCells + game.lines.size());
    int vertex = kMaxCells;
    for (const CellSet line : game.lines) {
      for (const int cell : line) {
        lists[cell].push_back(vertex);
        lists[vertex].push_back(cell);
      }
      ++vertex;
    }
    for (const auto& list : lists) {
      starts.push_back(neighbours.size());
      degrees.push_back(static_cast<int>(list.size()));
      neighbours.insert(neighbours.end(), list.begin(), list.end());
    }
  }
};

/// Vertices can only be exchanged within a colour.
std::vector<std::vector<bool>> colours_of(const OpenGame& game, std::span<const CellSet> kept) {
  std::vector<std::vector<bool>> colours(kMaxCells + game.lines.size());
  for (int cell = 0; cell < kMaxCells; ++cell) {
    if (game.cells.has(cell)) {
      colours[cell].push_back(true);
      for (const CellSet cells : kept) colours[cell].push_back(cells.has(cell));
    } else {
      colours[cell].assign(cell + 1, false);  // a colour of its own
    }
  }
  return colours;
}

}  // namespace

OpenGame OpenGame::after(const Rules& rules, CellSet marks) {
  OpenGame game{.cells = rules.safe_moves(marks), .lines = {}};
  for (const CellSet line : rules.lines()) {
    if (game.cells.covers(line - marks)) game.lines.push_back(line - marks);
  }
  sort_unique(game.lines);
  return game;
}

bool OpenGame::is_kept_by(const Permutation& permutation) const {
  return permutation(cells) == cells && std::ranges::all_of(lines, [&](CellSet line) {
           return std::ranges::binary_search(lines, permutation(line));
         });
}

std::vector<Permutation> SymmetryGroup::elements() const {
  std::vector<Permutation> found(1);
  std::set<Permutation> seen(found.begin(), found.end());
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Permutation& generator : generators) {
      Permutation product = found[i];
      for (std::uint8_t& cell : product.image) cell = generator.image[cell];
      if (seen.insert(product).second) found.push_back(product);
    }
  }
  return found;
}

SymmetryGroup find_symmetries(const OpenGame& game, std::span<const CellSet> kept) {
  IncidenceGraph incidence(game);
  const auto colours = colours_of(game, kept);
  const std::size_t vertices = colours.size();
  std::vector<int> by_colour(vertices);
  std::iota(by_colour.begin(), by_colour.end(), 0);
  std::ranges::stable_sort(by_colour, [&](int a, int b) { return colours[a] < colours[b]; });
  std::vector<int> colour_goes_on(vertices);
  for (std::size_t i = 0; i + 1 < vertices; ++i) {
    colour_goes_on[i] = colours[by_colour[i]] == colours[by_colour[i + 1]] ? 1 : 0;
  }

  sparsegraph input{};
  input.nv = static_cast<int>(vertices);
  input.nde = input.elen = incidence.neighbours.size();
  input.vlen = input.dlen = vertices;
  input.v = incidence.starts.data();
  input.d = incidence.degrees.data();
  input.e = incidence.neighbours.data();
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.defaultptn = FALSE;
  options.userautomproc = report_generator;
  statsblk stats{};
  std::vector<int> orbit_of(vertices);

  SymmetryGroup group;
  {
    const std::scoped_lock lock(nauty_mutex);
    sparsenauty(&input, by_colour.data(), colour_goes_on.data(), orbit_of.data(), &options, &stats,
                nullptr);
    group.generators.swap(reported_generators);
    nauty_freedyn();
    nausparse_freedyn();
    nautil_freedyn();
  }
  group.order = stats.grpsize1 * std::pow(10.0, stats.grpsize2);
  group.orbits.resize(kMaxCells);
  for (const int cell : game.cells) group.orbits[orbit_of[cell]] |= CellSet::only(cell);
  std::erase(group.orbits, CellSet());
  return group;
}

std::vector<Permutation> orientations(const Game& game) {
  return game.is_alike() ? orientations(game.rules()) : std::vector<Permutation>(1);
}

std::vector<Permutation> orientations(const Rules& rules) {
  if (!rules.is_grid()) {
    constexpr double kFew = 200;
    const SymmetryGroup group = find_symmetries(
        {.cells = rules.all_cells(), .lines = {rules.lines().begin(), rules.lines().end()}});
    return group.order <= kFew ? group.elements() : std::vector<Permutation>(1);
  }
  const int rows = rules.rows();
  const int columns = rules.columns();
  SymmetryGroup group;
  group.generators.resize(3);
  for (int cell = 0; cell < rules.cells(); ++cell) {
    const int row = cell / columns;
    const int column = cell % columns;
    group.generators[0].image[cell] = (row * columns) + (columns - 1 - column);
    group.generators[1].image[cell] = ((rows - 1 - row) * columns) + column;
    if (rows == columns) group.generators[2].image[cell] = (column * columns) + row;
  }
  return group.elements();
}

}  // namespace notakto
