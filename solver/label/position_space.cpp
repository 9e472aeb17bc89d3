#include "solver/label/position_space.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <map>
#include <optional>

#include "core/support/fail.hpp"
#include "core/support/random.hpp"
#include "core/support/sort_unique.hpp"
#include "solver/evaluate/parts.hpp"

namespace notakto {
namespace {

constexpr std::uint64_t kTooMany = std::numeric_limits<std::uint64_t>::max();

std::uint64_t capped_sum(std::uint64_t a, std::uint64_t b) {
  return a > kTooMany - b ? kTooMany : a + b;
}

/// `Random::below` favours small numbers when the bound is near 2^64.
std::uint64_t draw_below(Random& random, std::uint64_t bound) {
  const std::uint64_t mask = CellSet::first(static_cast<int>(std::bit_width(bound - 1))).bits();
  std::uint64_t number = random.next() & mask;
  while (number >= bound) number = random.next() & mask;
  return number;
}

/// A decision diagram of the live boards. It settles one cell at each level, and merges the ways to
/// mark the earlier cells that leave the same parts of lines to be avoided.
class Diagram {
 public:
  /// Where a node leads if its cell is left empty, and if it is marked.
  using Node = std::array<std::uint32_t, 2>;
  /// The last node is the end of every live board.
  static constexpr std::uint32_t kDead = 0;
  static constexpr std::uint32_t kRoot = 1;

  /// `cells` are in falling order. Nothing if it grows too large.
  static std::optional<std::vector<Node>> build(std::span<const int> cells,
                                                std::span<const CellSet> lines) {
    constexpr std::size_t kMostNodes = 400'000;
    std::vector<Node> nodes(2);
    std::map<Threats, std::uint32_t> level{{Threats(), kRoot}};
    for (const int cell : cells) {
      std::vector<CellSet> begun;
      std::ranges::copy_if(lines, std::back_inserter(begun), [&](CellSet line) {
        return line.has(cell) && CellSet::first(cell + 1).covers(line);
      });
      std::map<Threats, std::uint32_t> next;
      const auto node_for = [&](Threats threats) {
        const auto [place, is_new] = next.try_emplace(std::move(threats), nodes.size());
        if (is_new) nodes.emplace_back();
        return place->second;
      };
      for (const auto& [threats, node] : level) {
        const std::optional<Threats> marked = threats.marking(cell, begun);
        const Node branches{node_for(threats.leaving(cell)), marked ? node_for(*marked) : kDead};
        nodes[node] = branches;
        if (nodes.size() > kMostNodes) return std::nullopt;
      }
      level = std::move(next);
    }
    return nodes;
  }

 private:
  /// What the lines that are marked so far still lack.
  struct Threats {
    /// Those that lack one cell.
    CellSet fatal;
    std::vector<CellSet> rests;

    auto operator<=>(const Threats&) const = default;

    [[nodiscard]] Threats leaving(int cell) const {
      Threats after{.fatal = fatal.without(cell), .rests = rests};
      std::erase_if(after.rests, [&](CellSet rest) { return rest.has(cell); });
      return after;
    }

    [[nodiscard]] std::optional<Threats> marking(int cell, std::span<const CellSet> begun) const {
      if (fatal.has(cell)) return std::nullopt;
      Threats after = *this;
      after.rests.insert(after.rests.end(), begun.begin(), begun.end());
      for (CellSet& rest : after.rests) {
        rest = rest.without(cell);
        if (rest.empty()) return std::nullopt;
        if (std::has_single_bit(rest.bits())) after.fatal |= rest;
      }
      std::erase_if(after.rests, [&](CellSet rest) { return !(rest & after.fatal).empty(); });
      sort_unique(after.rests);
      return after;
    }
  };
};

/// Numbers rise with the marks, read as an integer.
class OneBoardSpace : public PositionSpace {
 public:
  OneBoardSpace(const Rules& rules, CellSet from, Strata strata, const Resources& resources)
      : from_(from), mark_step_(strata == Strata::ByMarks ? 1 : 0) {
    for (const int cell : rules.all_cells() - from) cells_.push_back(cell);
    std::ranges::reverse(cells_);
    std::vector<CellSet> lines;
    for (const CellSet line : rules.lines()) lines.push_back(line - from);
    // The boards that complete only a line that is left out get numbers too.
    std::optional<std::vector<Diagram::Node>> nodes = Diagram::build(cells_, lines);
    while (!nodes) {
      lines.resize(lines.size() / 2);
      nodes = Diagram::build(cells_, lines);
    }
    nodes_ = std::move(*nodes);
    strata_ = 1 + (mark_step_ * cells_.size());
    resources.require(static_cast<double>(nodes_.size() * strata_ * sizeof(std::uint64_t)),
                      "counting the positions");
    ways_.resize(nodes_.size() * strata_);
    ways_[(nodes_.size() - 1) * strata_] = 1;
    for (std::size_t node = nodes_.size() - 1; node-- > Diagram::kRoot;) {
      for (std::size_t marks = 0; marks < strata_; ++marks) {
        ways_[(node * strata_) + marks] =
            capped_sum(ways(nodes_[node][0], marks),
                       marks < mark_step_ ? 0 : ways(nodes_[node][1], marks - mark_step_));
      }
    }
  }

  [[nodiscard]] std::vector<std::uint64_t> sizes() const override {
    const auto of_root = std::span(ways_).subspan(Diagram::kRoot * strata_, strata_);
    return {of_root.begin(), of_root.end()};
  }

  void find(std::size_t stratum, std::uint64_t number, std::span<CellSet> position) const override {
    std::uint64_t marks = from_.bits();
    std::uint32_t node = Diagram::kRoot;
    for (const int cell : cells_) {
      const std::uint64_t without = ways(nodes_[node][0], stratum);
      const std::uint64_t is_marked = number >= without ? 1 : 0;
      number -= is_marked * without;
      stratum -= is_marked * mark_step_;
      marks |= is_marked << cell;
      node = nodes_[node][is_marked];
    }
    position[0] = CellSet(marks);
  }

 private:
  /// From `node` to the end, with so many more marks.
  [[nodiscard]] std::uint64_t ways(std::size_t node, std::size_t marks) const {
    return ways_[(node * strata_) + marks];
  }

  CellSet from_;
  std::size_t mark_step_;
  std::size_t strata_;
  std::vector<int> cells_;
  std::vector<Diagram::Node> nodes_;
  std::vector<std::uint64_t> ways_;
};

/// A number has one digit for each board.
class SumSpace : public PositionSpace {
 public:
  SumSpace(const Game& game, Boards from, Strata strata) : ways_{{1}} {
    for (int board = 0; board < game.boards(); ++board) {
      const CellSet start = from[board];
      auto& by_marks = states_.emplace_back();
      for (const CellSet state : game.board_states(board, start)) {
        const std::size_t marks = strata == Strata::ByMarks ? (state - start).size() : 0;
        if (by_marks.size() <= marks) by_marks.resize(marks + 1);
        by_marks[marks].push_back(state);
      }
      std::vector<std::uint64_t> ways(ways_.back().size() + by_marks.size() - 1);
      for (std::size_t earlier = 0; earlier < ways_.back().size(); ++earlier) {
        for (std::size_t marks = 0; marks < by_marks.size(); ++marks) {
          std::uint64_t product = 0;
          if (__builtin_mul_overflow(ways_.back()[earlier], by_marks[marks].size(), &product))
            product = kTooMany;
          ways[earlier + marks] = capped_sum(ways[earlier + marks], product);
        }
      }
      ways_.push_back(std::move(ways));
    }
    if (strata == Strata::ByMarks && std::ranges::max(ways_.back()) == kTooMany)
      fail("{} have too many positions to balance a sample of them", game.name());
  }

  [[nodiscard]] std::vector<std::uint64_t> sizes() const override { return ways_.back(); }

  void find(std::size_t stratum, std::uint64_t number, std::span<CellSet> position) const override {
    if (ways_.back()[stratum] == kTooMany) {
      Random random(number);
      for (std::size_t board = 0; board < position.size(); ++board)
        position[board] = states_[board][0][random.below(states_[board][0].size())];
      return;
    }
    for (std::size_t board = position.size(); board-- > 0;) {
      for (std::size_t marks = 0;; ++marks) {
        const std::vector<CellSet>& states = states_[board][marks];
        const std::size_t rest = stratum - marks;
        const std::uint64_t here =
            rest < ways_[board].size() ? ways_[board][rest] * states.size() : 0;
        if (number < here) {
          position[board] = states[number % states.size()];
          number /= states.size();
          stratum = rest;
          break;
        }
        number -= here;
      }
    }
  }

 private:
  /// By board, and by stratum within it.
  std::vector<std::vector<std::vector<CellSet>>> states_;
  /// Item i holds the sizes of the strata of the first i boards.
  std::vector<std::vector<std::uint64_t>> ways_;
};

}  // namespace

std::unique_ptr<const PositionSpace> PositionSpace::make(const Game& game, Boards from,
                                                         Strata strata,
                                                         const Resources& resources) {
  if (game.boards() > 1) return std::make_unique<SumSpace>(game, from, strata);
  return std::make_unique<OneBoardSpace>(game.rules(), from[0], strata, resources);
}

std::vector<CellSet> draw_positions(const Game& game, const PositionSpace& space, std::size_t count,
                                    std::uint64_t seed, const Resources& resources) {
  const std::size_t boards = game.boards();
  resources.require(static_cast<double>(count) * static_cast<double>(boards * sizeof(CellSet)),
                    "the sample");
  std::vector<CellSet> positions(count * boards);
  const std::uint64_t size = space.sizes()[0];
  Parts{.items = count}.for_each([&](const Part& part) {
    if (resources.is_cancelled()) fail("sampling was cancelled");
    Random random(scramble(seed) + part.number);
    for (std::size_t row = part.first; row < part.first + part.size;) {
      const std::span<CellSet> position = std::span(positions).subspan(row * boards, boards);
      space.find(0, draw_below(random, size), position);
      if (game.is_live(position)) ++row;
    }
  });
  return positions;
}

}  // namespace notakto
