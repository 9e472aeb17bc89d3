#include "solver/engine/engine.hpp"
#include "solver/engine/sums/sum_oracle.hpp"

namespace notakto {
namespace {

Plan::Result solve_sum(const Job& job) {
  const Position from = job.from.packed();
  const auto keep = job.need == Need::Distances ? Forms::Keep::Distances : Forms::Keep::Outcomes;
  auto oracle = std::make_shared<SumOracle>(job.game, from, keep, job.resources);
  if (job.need != Need::Counts && job.need != Need::Winner) return oracle;
  GameSummary summary{.winning_moves = oracle->winning_moves(from), .engine = "sums"};
  if (job.need == Need::Counts) oracle->add_counts(from, summary);
  return summary;
}

class SumsEngine : public Engine {
 public:
  /// To its users it is minimax, on several boards.
  [[nodiscard]] std::string_view name() const override { return "minimax"; }

  /// It has no rival, and only the forms, which are part of the work, can tell its cost.
  [[nodiscard]] Offer offer(const Job& job) override {
    if (job.game.boards() == 1 || job.need == Need::NimValues) return NotMine();
    return Plan{{}, [&job] { return solve_sum(job); }};
  }
};

}  // namespace

std::unique_ptr<Engine> make_sums_engine() { return std::make_unique<SumsEngine>(); }

}  // namespace notakto
