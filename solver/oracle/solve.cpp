#include "solver/oracle/solve.hpp"

#include <utility>

#include "solver/oracle/engine.hpp"
#include "solver/oracle/minimax.hpp"
#include "solver/oracle/solution.hpp"
#include "solver/oracle/sum_oracle.hpp"

namespace notakto {
namespace {

/// A sweep of more cells than this is too large to check whole, so it gathers evidence unasked.
constexpr int kCellsNeedingEvidence = 40;

void take_counts(Solved& solved, const Rules& rules, const PositionCounts& counts) {
  solved.live = counts.live;
  solved.lost = counts.lost();
  solved.lost_by_marks.assign(counts.lost_by_marks.begin(),
                              counts.lost_by_marks.begin() + rules.cells() + 1);
}

Solved solve_sum(const Game& game, Boards from, const SolveOptions& options,
                 const Resources& resources) {
  if (options.nim) fail("--nim is for one board: nim-values do not decide a misère sum");
  if (options.save || options.table) fail("a saved solution is for one board");
  if (options.engine == Engine::Sweep) fail("--engine sweep is for one board");
  Solved solved;
  solved.engine = "sums";
  const SumOracle oracle(game, from, resources);
  solved.winning_moves = oracle.winning_moves(from);
  const SumCounts counts = oracle.count_positions(from);
  solved.live = counts.live;
  solved.lost = counts.lost;
  if (!counts.live) {
    solved.notes.emplace_back("The counts are left out: there are more than 2^64 positions.");
  } else if (!counts.lost) {
    solved.notes.emplace_back("The count of lost positions is left out: it would take too long.");
  }
  return solved;
}

Solved solve_from_table(const Rules& rules, CellSet from, const Solution& table) {
  table.require_covers(rules, from);
  Solved solved;
  solved.engine = "table";
  solved.winning_moves = moves_in(Position{table.winning_moves(from)});
  if (from == table.from()) {
    take_counts(solved, rules, table.counts());
  } else {
    solved.notes.emplace_back("The counts are left out: the table holds those of its own start.");
  }
  return solved;
}

Solved solve_by_minimax(const Rules& rules, CellSet from, Minimax& minimax) {
  Solved solved;
  solved.engine = "minimax";
  PositionCounts counts;
  LiveBoards boards(rules, from);
  while (const auto board = boards.next()) {
    ++counts.live;
    counts.lost_by_marks[board->size()] += minimax.evaluate(*board).is_lost() ? 1 : 0;
  }
  take_counts(solved, rules, counts);
  for (const int cell : rules.safe_moves(from)) {
    if (minimax.evaluate(from.with(cell)).is_lost()) solved.winning_moves.push_back({0, cell});
  }
  return solved;
}

Solved solve_by_sweep(const Rules& rules, const Split& split, const SolveOptions& options,
                      const Resources& resources) {
  SweepOptions sweep_options = options.sweep;
  sweep_options.gather_evidence |= split.cells().size() > kCellsNeedingEvidence;
  std::optional<SolutionWriter> writer;
  if (options.save) sweep_options.sink = &writer.emplace(rules, *options.save);
  const SweepResult result = sweep(rules, split, sweep_options, resources);
  if (writer) writer->commit(result.counts);
  Solved solved;
  solved.engine = "sweep";
  solved.winning_moves = moves_in(Position{result.winning_moves});
  take_counts(solved, rules, result.counts);
  solved.evidence = result.evidence;
  solved.costs = result.costs;
  return solved;
}

Solved solve_board(const Rules& rules, CellSet from, const SolveOptions& options, Minimax& minimax,
                   const Resources& resources) {
  const bool needs_sweep = options.save || options.sweep.work_dir || options.sweep.gather_evidence;
  if (needs_sweep && (options.table || options.engine == Engine::Minimax)) {
    fail("--save, --work-dir and --evidence need the sweep, not {}",
         options.table ? "--table" : "--engine minimax");
  }
  if (options.table) return solve_from_table(rules, from, *options.table);
  if (options.engine == Engine::Minimax) return solve_by_minimax(rules, from, minimax);
  const Split split = choose_split(rules, from, options.symmetry);
  if (options.engine == Engine::Auto && !needs_sweep &&
      minimax_seconds_if_better(rules, split, resources)) {
    return solve_by_minimax(rules, from, minimax);
  }
  return solve_by_sweep(rules, split, options, resources);
}

}  // namespace

Solved solve(const Game& game, Boards from, const SolveOptions& options,
             const Resources& resources) {
  game.require_live(from);
  if (game.boards() > 1) return solve_sum(game, from, options, resources);
  if (options.nim || options.engine == Engine::Minimax) {
    require_room_for_minimax(game.rules(), from[0], resources);
  }
  Minimax minimax(game.rules(), resources);
  Solved solved = solve_board(game.rules(), from[0], options, minimax, resources);
  if (options.nim) solved.nim_value = minimax.evaluate(from[0]).nim;
  return solved;
}

Analyzer::Analyzer(Game game, Resources resources, std::shared_ptr<const Solution> table)
    : game_(std::move(game)), resources_(std::move(resources)), table_(std::move(table)) {
  constexpr double kCheapSeconds = 3;
  const Position empty = game_.empty_position();
  whole_game_ = table_ || oracle_is_within(kCheapSeconds, game_, empty, resources_);
}

std::vector<Move> Analyzer::winning_moves(Boards position) {
  if (!whole_game_) return solve(game_, position, {}, resources_).winning_moves;
  if (!oracle_) {
    // A table or a sum serves every position, but is checked against the first that is asked.
    const bool from_empty = !table_ && game_.boards() == 1;
    const Position empty = game_.empty_position();
    oracle_ = make_oracle(game_, from_empty ? empty : position, resources_, table_);
  }
  return oracle_->winning_moves(position);
}

}  // namespace notakto
