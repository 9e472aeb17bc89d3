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
    const bool worthwhile = rules.cells() <= kAlwaysQuick ||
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
    const std::uint64_t* lost = lost_.as<const std::uint64_t>().data();
    const int word_cells = std::max(0, game().rules().cells() - kBitCells);
    const Boards boards = positions.flat();
    const std::span<CellSet> out = moves.flat();
    // Neighbours in a batch often share a word, and then they share the words of their children
    // too. Every cell is tried, marked or not, since a loop of fixed length never mispredicts.
    std::array<std::uint64_t, kMaxCells> children{};
    std::uint64_t held = ~std::uint64_t{0};
    for (std::size_t i = 0; i < boards.size(); ++i) {
      const std::uint64_t word = boards[i].bits() >> kBitCells;
      const std::uint64_t bit = boards[i].bits() % 64;
      if (std::exchange(held, word) != word) {
        for (int j = 0; j < word_cells; ++j) children[j] = lost[word | std::uint64_t{1} << j];
      }
      std::uint64_t winning = 0;
      for (int j = word_cells; j-- > 0;) winning = (2 * winning) + ((children[j] >> bit) & 1U);
      const std::uint64_t here = lost[word] >> bit;
      for (int j = kBitCells; j-- > 0;) winning = (2 * winning) + ((here >> (1U << j)) & 1U);
      out[i] = CellSet(winning) - boards[i];
    }
  }

 private:
  static constexpr int kBitCells = 6;

  void open(const Layout& layout) override { layout_ = &layout; }

  void put(const Slab& slab, std::size_t first_row, std::span<const Block> rows) override {
    const int middle_cells = layout_->split().middle.size();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::size_t outer = layout_->outer_pattern(slab, first_row + (i / slab.columns));
      lost_.as<Block>()[outer << middle_cells | layout_->middle_pattern(slab, i % slab.columns)] = rows[i];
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
  return std::make_shared<TableOracle>(game, resources, Solution::compute(rules, split, {}, resources));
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
