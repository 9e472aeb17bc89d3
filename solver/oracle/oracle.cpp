#include "solver/oracle/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/oracle/engine.hpp"
#include "solver/oracle/minimax.hpp"
#include "solver/oracle/solution.hpp"
#include "solver/oracle/sum_oracle.hpp"

namespace notakto {
namespace {

/// One bit for each position, at the position's own number: the quickest to probe, for boards
/// small enough to do without symmetry.
class FlatOracle : public Oracle, private SolutionSink {
 public:
  static double bytes_for(const Rules& rules) {
    return std::ldexp(sizeof(Block), std::max(0, rules.cells() - kInnerCells));
  }

  static bool suits(const Rules& rules, CellSet from, const Resources& resources) {
    constexpr int kAlwaysQuick = 25;
    constexpr int kMostCells = 30;
    const bool worthwhile =
        rules.cells() <= kAlwaysQuick ||
        (rules.cells() <= kMostCells && from.size() <= kMostCells - kAlwaysQuick);
    return rules.cells() <= kInnerCells || (worthwhile && resources.allows(2 * bytes_for(rules)));
  }

  FlatOracle(const Game& game, const Resources& resources)
      : Oracle(game, resources),
        lost_(Mapping::zeroed(static_cast<std::size_t>(bytes_for(game.rules())))) {
    SweepOptions options;
    options.sink = this;
    sweep(game.rules(), plain_split(CellSet(), game.rules().all_cells()), options, resources);
  }

  void find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const override {
    constexpr std::size_t kWorthTransposing = 8;
    const Boards boards = positions.flat();
    const std::span<CellSet> out = moves.flat();
    const CellSet all_cells = game().rules().all_cells();
    const auto word_of = [&](std::size_t i) { return boards[i].bits() / 64; };
    for (std::size_t i = 0; i < boards.size();) {
      const std::uint64_t word = word_of(i);
      Rows rows = lost_children(word);
      if (i + kWorthTransposing < boards.size() && word_of(i + kWorthTransposing) == word) {
        transpose(rows);
        for (; i < boards.size() && word_of(i) == word; ++i) {
          const std::uint64_t bit = boards[i].bits() % 64;
          out[i] = CellSet(rows[bit % 32] >> (bit & 32U)) & (all_cells - boards[i]);
        }
      } else {
        const std::uint64_t bit = boards[i].bits() % 64;
        std::uint64_t winning = 0;
        for (int cell = game().rules().cells(); cell-- > 0;)
          winning = (2 * winning) + ((rows[cell] >> bit) & 1U);
        out[i] = CellSet(winning) - boards[i];
        ++i;
      }
    }
  }

 private:
  static constexpr int kBitCells = 6;
  using Rows = std::array<std::uint64_t, 32>;

  /// Bit i of row c says whether the word's position i is lost after a mark in cell c. Every cell
  /// is tried, marked or not, since a loop of fixed length never mispredicts.
  [[nodiscard]] Rows lost_children(std::uint64_t word) const {
    const std::uint64_t* lost = lost_.as<const std::uint64_t>().data();
    Rows rows{};
    for (int cell = 0; cell < kBitCells; ++cell) rows[cell] = lost[word] >> (1U << cell);
    for (int cell = kBitCells; cell < game().rules().cells(); ++cell) {
      rows[cell] = lost[word | std::uint64_t{1} << (cell - kBitCells)];
    }
    return rows;
  }

  /// Transposes the lower and the upper 32 x 32 bits side by side. Then each half of a row holds
  /// all the moves of one position.
  template <unsigned kSpan = 16>
  static void transpose(Rows& rows) {
    constexpr std::uint64_t kMask = ~std::uint64_t{0} / ((std::uint64_t{1} << kSpan) + 1);
#pragma GCC unroll 32
    for (unsigned row = 0; row < 32; ++row) {
      if ((row & kSpan) != 0) continue;
      const std::uint64_t delta = ((rows[row] >> kSpan) ^ rows[row | kSpan]) & kMask;
      rows[row] ^= delta << kSpan;
      rows[row | kSpan] ^= delta;
    }
    if constexpr (kSpan > 1) transpose<kSpan / 2>(rows);
  }

  void open(const Layout& layout) override { layout_ = &layout; }

  void put(const Slab& slab, std::size_t first_row, std::span<const Block> rows) override {
    const int middle_cells = layout_->split().middle.size();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::size_t outer = layout_->outer_pattern(slab, first_row + (i / slab.columns));
      lost_.as<Block>()[outer << middle_cells | layout_->middle_pattern(slab, i % slab.columns)] =
          rows[i];
    }
  }

  Mapping lost_;
  const Layout* layout_ = nullptr;
};

class TableOracle : public Oracle {
 public:
  TableOracle(const Game& game, const Resources& resources, std::shared_ptr<const Solution> table)
      : Oracle(game, resources), table_(std::move(table)) {}

  void find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const override {
    std::ranges::transform(positions.flat(), moves.flat().begin(),
                           [&](CellSet board) { return table_->winning_moves(board); });
  }

 private:
  std::shared_ptr<const Solution> table_;
};

class MinimaxOracle : public Oracle {
 public:
  MinimaxOracle(const Game& game, const Resources& resources, int most_safe_moves)
      : Oracle(game, resources),
        most_safe_moves_(most_safe_moves),
        minimax_(this->game().rules(), resources) {}

  void find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const override {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (!knows(positions[i])) continue;
      if (is_complete()) {
        const std::scoped_lock lock(mutex_);
        moves[i][0] = minimax_.winning_moves(positions[i][0]);
      } else {
        // Late positions of a large board share nothing worth remembering.
        moves[i][0] = Minimax(game().rules(), {}).winning_moves(positions[i][0]);
      }
    }
  }

  [[nodiscard]] bool is_complete() const override { return most_safe_moves_ == kMaxCells; }
  [[nodiscard]] bool knows(Boards position) const override {
    return is_complete() || game().rules().safe_moves(position[0]).size() <= most_safe_moves_;
  }

 private:
  int most_safe_moves_;
  mutable std::mutex mutex_;
  mutable Minimax minimax_;
};

}  // namespace

Oracle::Oracle(Game game, Resources resources)
    : game_(std::move(game)), resources_(std::move(resources)) {}

Oracle::~Oracle() = default;

std::vector<Move> Oracle::winning_moves(Boards position) const {
  BoardBatch positions(game_.boards());
  positions.push_back(position);
  BoardBatch moves(game_.boards(), 1);
  find_winning_moves(positions, moves);
  return moves_in(moves[0]);
}

SumSolver& Oracle::sum_distances() const {
  if (!sum_distances_) {
    sum_distances_ = std::make_unique<SumSolver>(game_.rules(), Forms::Keep::Distances,
                                                 game_.boards(), resources_);
  }
  return *sum_distances_;
}

int Oracle::distance(Boards position) const {
  if (!game_.is_live(position)) return 0;
  const std::scoped_lock lock(distance_mutex_);
  if (game_.boards() > 1) return sum_distances().distance(Sum(sum_distances().forms(), position));
  if (!board_distances_) board_distances_ = std::make_unique<Minimax>(game_.rules(), resources_);
  return board_distances_->evaluate(position[0]).distance;
}

void Oracle::require_distances(Boards from) const {
  if (!is_complete()) return;
  const std::scoped_lock lock(distance_mutex_);
  if (game_.boards() > 1) {
    sum_distances().require_room_for(from);
  } else {
    require_room_for_minimax(game_.rules(), from[0], resources_);
  }
}

std::shared_ptr<const Oracle> make_oracle(const Game& game, Boards from, const Resources& resources,
                                          std::shared_ptr<const Solution> table) {
  const Rules& rules = game.rules();
  if (table) {
    if (game.boards() > 1) fail("a saved solution is for one board, so --table needs --boards 1");
    table->require_covers(rules, from[0]);
    return std::make_shared<TableOracle>(game, resources, std::move(table));
  }
  if (game.boards() > 1) return std::make_shared<SumOracle>(game, from, resources);
  if (FlatOracle::suits(rules, from[0], resources)) {
    return std::make_shared<FlatOracle>(game, resources);
  }
  const Split split = choose_split(rules, from[0], SymmetryUse::IfFaster);
  if (minimax_seconds_if_better(rules, split, resources)) {
    return std::make_shared<MinimaxOracle>(game, resources, kMaxCells);
  }
  return std::make_shared<TableOracle>(game, resources,
                                       Solution::compute(rules, split, {}, resources));
}

bool oracle_is_within(double seconds, const Game& game, Boards from, const Resources& resources) {
  if (game.boards() > 1 || FlatOracle::suits(game.rules(), from[0], resources)) return true;
  const Split split = choose_split(game.rules(), from[0], SymmetryUse::IfFaster);
  if (const auto searching = minimax_seconds_if_better(game.rules(), split, resources)) {
    return *searching <= seconds;
  }
  return split.seconds() <= seconds && resources.allows(Solution::bytes_to_compute(split));
}

std::shared_ptr<const Oracle> make_late_oracle(const Game& game, const Resources& resources) {
  return std::make_shared<MinimaxOracle>(game, resources, kLateOracleMoves);
}

}  // namespace notakto
