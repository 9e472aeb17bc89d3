#include "solver/engine/pairing/pairing.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/support/random.hpp"

namespace notakto {
namespace {

using Pairs = std::vector<std::pair<int, int>>;
using CellColours = std::array<std::uint64_t, kMaxWideCells>;

/// Backtracks over pairs. The two cells of each chosen pair get two new colours, one way round in
/// `near` and the other way in `far`, and both colourings are refined. A pairing that extends the
/// choices must then map each cell to one whose far colour is its near colour.
class PairFinder {
 public:
  /// `budget` is in visits to a cell of a line.
  PairFinder(const Remains& game, std::int64_t& budget) : game_(game), budget_(budget) {
    for (const WideSet& line : game.lines) {
      for (const int cell : line) {
        in_line_with_[cell] |= line;
        members_.push_back(cell);
      }
      ends_.push_back(members_.size());
    }
    budget_ -= std::ssize(members_);
  }

  [[nodiscard]] CellColours plain_colours() {
    CellColours colours{};
    refine(colours);
    return colours;
  }

  std::optional<Pairs> find() {
    if (game_.cells.size() % 2 != 0) return std::nullopt;
    const CellColours colours = plain_colours();
    if (!extend(game_.cells, colours, colours)) return std::nullopt;
    std::ranges::sort(pairs_);
    return pairs_;
  }

 private:
  void refine(CellColours& colours) {
    for (std::size_t before = 0, distinct = 1; distinct > before;) {
      CellColours old;
      for (const int cell : game_.cells) old[cell] = scramble(colours[cell] + 1);
      for (std::size_t start = 0; const std::size_t end : ends_) {
        std::uint64_t sum = 0;
        for (std::size_t i = start; i < end; ++i) sum += old[members_[i]];
        for (sum = scramble(sum); start < end; ++start) colours[members_[start]] += sum;
      }
      std::vector<std::uint64_t> sorted;
      for (const int cell : game_.cells) sorted.push_back(colours[cell]);
      std::ranges::sort(sorted);
      before = std::exchange(distinct, std::ranges::unique(sorted).begin() - sorted.begin());
      budget_ -= std::ssize(members_) + (16 * std::ssize(sorted));
    }
  }

  [[nodiscard]] WideSet partners(int cell, const WideSet& unpaired, const CellColours& near,
                                 const CellColours& far) const {
    WideSet found;
    for (const int other : unpaired.without(cell) - in_line_with_[cell])
      found.add(other, far[other] == near[cell] && near[other] == far[cell]);
    return found;
  }

  bool extend(WideSet unpaired, const CellColours& near, const CellColours& far) {
    budget_ -= unpaired.size() * unpaired.size();
    if (budget_ < 0) return false;
    const std::size_t chosen = pairs_.size();
    Pairs forced;
    WideSet open = unpaired;
    int hardest = -1;
    WideSet choices;
    for (const int cell : unpaired) {
      const WideSet found = partners(cell, unpaired, near, far);
      if (found.empty()) return false;
      if (!found.has_several() && open.has(cell)) {
        if (!open.has(found.lowest())) return false;
        forced.emplace_back(std::minmax({cell, found.lowest()}));
        open -= found.with(cell);
      } else if (found.has_several() && (hardest < 0 || found.size() < choices.size())) {
        hardest = cell;
        choices = found;
      }
    }
    if (hardest < 0) {
      pairs_.insert(pairs_.end(), forced.begin(), forced.end());
      if (keeps_lines()) return true;
    }
    for (const int partner : choices) {
      pairs_.resize(chosen);
      if (try_pair(hardest, partner, unpaired, near, far)) return true;
    }
    pairs_.resize(chosen);
    return false;
  }

  bool try_pair(int a, int b, const WideSet& unpaired, CellColours near, CellColours far) {
    if (budget_ < 0) return false;
    pairs_.emplace_back(std::minmax({a, b}));
    near[a] = far[b] = scramble((2 * pairs_.size()) + near[a]);
    near[b] = far[a] = scramble((2 * pairs_.size()) + 1 + near[b]);
    refine(near);
    refine(far);
    return extend(unpaired.without(a).without(b), near, far);
  }

  /// The whole definition, since colours are hashes.
  [[nodiscard]] bool keeps_lines() const {
    std::array<int, kMaxWideCells> partner{};
    WideSet paired;
    for (const auto& [a, b] : pairs_) {
      partner[a] = b;
      partner[b] = a;
      paired = paired.with(a).with(b);
    }
    if (paired != game_.cells || 2 * std::ssize(pairs_) != paired.size()) return false;
    budget_ -= 16 * std::ssize(members_);
    const std::set<WideSet> lines(game_.lines.begin(), game_.lines.end());
    return std::ranges::all_of(lines, [&](const WideSet& line) {
      WideSet image;
      for (const int cell : line) image.add(partner[cell]);
      return !image.meets(line) && lines.contains(image);
    });
  }

  const Remains& game_;
  std::int64_t& budget_;
  std::array<WideSet, kMaxWideCells> in_line_with_{};
  /// The cells of each line in turn, and where each line ends.
  std::vector<std::uint8_t> members_;
  std::vector<std::size_t> ends_;
  Pairs pairs_;
};

/// Cells of one colour are mostly alike, so one of each comes first.
std::vector<int> first_moves_to_try(const Remains& game, const CellColours& colours) {
  std::vector<int> moves;
  std::vector<int> alike;
  std::set<std::uint64_t> seen;
  for (const int cell : game.cells)
    (seen.insert(colours[cell]).second ? moves : alike).push_back(cell);
  moves.insert(moves.end(), alike.begin(), alike.end());
  return moves;
}

}  // namespace

std::optional<Pairing> find_pairing(const Remains& game) {
  constexpr std::int64_t kForOneTry = 30'000'000;
  std::int64_t budget = 2 * kForOneTry;
  PairFinder at_start(game, budget);
  if (auto pairs = at_start.find()) return Pairing{.pairs = std::move(*pairs)};
  std::int64_t left = 8 * kForOneTry;
  for (const int cell : first_moves_to_try(game, at_start.plain_colours())) {
    // Making a move among many long lines is dear, and an odd number of cells has no pairing.
    const auto closes = [&](const WideSet& line) { return line.has(cell) && line.size() == 2; };
    if ((game.cells.size() - 1 - std::ranges::count_if(game.lines, closes)) % 2 != 0) continue;
    const Remains rest = game.after(cell);
    budget = kForOneTry;
    if (auto pairs = PairFinder(rest, budget).find())
      return Pairing{.first_move = cell, .pairs = std::move(*pairs)};
    // The move itself compared each line that it shortened with every other.
    const std::int64_t shortened = std::ranges::count_if(
        game.lines, [&](const WideSet& line) { return line.has(cell) && line.size() > 2; });
    left -= kForOneTry - budget + (shortened * (std::ssize(game.lines) - shortened));
    if (left < 0) break;
  }
  return std::nullopt;
}

void prove_by_pairing(const Remains& game, const Pairing& pairing, ProofSink& sink) {
  if (!pairing.first_move) {
    sink.pairing(0, pairing.pairs);
    return;
  }
  // The rest is listed as one part, in which cells 2i and 2i + 1 are partners.
  Piece piece{.part = 1};
  std::array<int, kMaxWideCells> number{};
  Pairs pairs;
  for (const auto& [a, b] : pairing.pairs) {
    number[a] = static_cast<int>(piece.cells.size());
    number[b] = number[a] + 1;
    pairs.emplace_back(number[a], number[b]);
    piece.cells.push_back(a);
    piece.cells.push_back(b);
  }
  Remains rest{.cells = WideSet::first(static_cast<int>(piece.cells.size()))};
  for (const WideSet& line : game.after(*pairing.first_move).lines) {
    WideSet& renumbered = rest.lines.emplace_back();
    for (const int cell : line) renumbered.add(number[cell]);
  }
  if (!pairs.empty()) {
    sink.part(rest);
    sink.pairing(1, pairs);
  }
  sink.move(0, *pairing.first_move, {&piece, pairs.empty() ? 0U : 1U});
  sink.option(0, *pairing.first_move, 0);
}

}  // namespace notakto
