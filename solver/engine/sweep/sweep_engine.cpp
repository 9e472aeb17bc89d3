#include <utility>

#include "core/support/message.hpp"
#include "solver/engine/engine.hpp"
#include "solver/engine/sweep/flat_oracle.hpp"
#include "solver/engine/sweep/solution_oracle.hpp"

namespace notakto {
namespace {

GameSummary read_saved(const Job& job) {
  const Solution& saved = *job.saved;
  GameSummary summary{
      .winning_moves = make_solution_oracle(job.game, job.saved)->winning_moves(job.from.packed()),
      .engine = "table"};
  if (job.marks() == saved.from()) {
    summary.take_counts(job.game.rules(), saved.counts());
  } else {
    summary.notes.emplace_back(
        "The counts are left out: the saved solution holds those of its own start.");
  }
  return summary;
}

GameSummary count_by_sweep(const Job& job, const Split& split) {
  // A sweep of more cells than this is too large to check whole, so it gathers evidence unasked.
  constexpr int kCellsNeedingEvidence = 40;
  const Rules& rules = job.game.rules();
  const SolveOptions& wanted = job.options;
  SweepOptions options{
      .work_dir = wanted.work_dir,
      .checkpoint_seconds = wanted.checkpoint_seconds,
      .gather_evidence = wanted.gather_evidence || split.cells().size() > kCellsNeedingEvidence,
      .cluster = wanted.cluster};
  std::optional<SolutionWriter> writer;
  if (wanted.save) options.sink = &writer.emplace(rules, *wanted.save);
  const SweepResult result = sweep(rules, split, options, job.resources);
  if (writer) writer->commit(result.counts);
  GameSummary summary{.winning_moves = moves_in(Position{result.winning_moves}),
                      .evidence = result.evidence,
                      .engine = "sweep",
                      .costs = result.costs};
  summary.take_counts(rules, result.counts);
  return summary;
}

class SweepEngine : public Engine {
 public:
  [[nodiscard]] std::string_view name() const override { return "sweep"; }

  [[nodiscard]] Offer offer(const Job& job) override {
    const bool counts = job.need == Need::Counts;
    if (!job.visits_one_board() || (!counts && job.need != Need::Outcomes)) return NotMine();
    if (job.saved && counts) return Plan{{}, [&job] { return read_saved(job); }};
    if (job.saved) return Plan{{}, [&job] { return make_solution_oracle(job.game, job.saved); }};
    const Rules& rules = job.game.rules();
    // This one is always quick, and worth more to its askers than any time that another could save.
    if (!counts && suits_flat_oracle(rules, job.marks(), job.resources))
      return Plan{{}, [&job] { return make_flat_oracle(job.game, job.resources); }};
    const Split split = choose_split(rules, job.marks(), job.options.symmetry);
    if (counts)
      return Plan{{.seconds = split.seconds()},
                  [&job, split] { return count_by_sweep(job, split); }};
    const auto keep_all = [&job, &rules, split] {
      return make_solution_oracle(job.game, Solution::compute(rules, split, {}, job.resources));
    };
    return Plan{{.seconds = split.seconds(), .bytes = Solution::bytes_to_compute(split)}, keep_all};
  }
};

}  // namespace

std::unique_ptr<Engine> make_sweep_engine() { return std::make_unique<SweepEngine>(); }

}  // namespace notakto
