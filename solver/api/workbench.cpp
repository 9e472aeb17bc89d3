// The game, and win rates. `workbench_strategies.cpp` has the rest.
#include "solver/api/workbench.hpp"

#include "core/support/fail.hpp"
#include "solver/api/internal/isolation.hpp"
#include "solver/api/internal/oracles.hpp"
#include "solver/evaluate/evaluate.hpp"
#include "solver/verify/verify.hpp"

namespace notakto {
namespace {

std::unique_ptr<Oracles> oracles_from_file(const std::filesystem::path& path,
                                           const Resources& resources, Position& start) {
  SavedGame saved = in_isolation([&] { return open_solution(path); });
  start = {saved.from};
  return std::make_unique<Oracles>(Game(saved.rules), resources, std::move(saved.solution));
}

}  // namespace

Workbench::Workbench(Setup setup)
    : resources_(std::move(setup.resources)),
      saved_start_(setup.notation.game().empty_position()),
      notation_(std::move(setup.notation)),
      adapters_(std::move(setup.adapters)) {
  std::shared_ptr<const Solution> saved;
  if (setup.saved_solution)
    saved = in_isolation([&] { return open_solution(*setup.saved_solution, game()); });
  oracles_ = std::make_unique<Oracles>(game(), resources_, std::move(saved));
}

Workbench::Workbench(const std::filesystem::path& saved_solution, Resources resources)
    : resources_(std::move(resources)),
      oracles_(oracles_from_file(saved_solution, resources_, saved_start_)),
      notation_(oracles_->game()) {}

Workbench::~Workbench() = default;

std::vector<Move> Workbench::winning_moves(Boards position) const {
  return oracles_->winning_moves(position);
}

Evaluation Workbench::evaluate(const Contender& contender, EvaluateOptions options,
                               const Resources& resources) const {
  const double error_rate = options.error_rate.value_or(0);
  if (const bool is_chance = error_rate >= 0 && error_rate <= 1; !is_chance)
    fail("an error rate is from 0 to 1, not {}", error_rate);
  if (options.games == 0U) fail("{} needs at least one game", Setting::Sample);
  options.from = start_of(game(), {.from = options.from});
  options.seats = contender.seats.value_or(options.seats);
  // As for any sample, a game that is too large to solve is left unsolved.
  const std::shared_ptr<const Oracle> oracle =
      oracles_->get({.from = options.from, .sample = Sample()}, Need::Outcomes);
  Evaluation result =
      in_isolation([&] { return find_rates(*contender.strategy, *oracle, options, resources); });
  result.strategy = contender.study.name;
  return result;
}

}  // namespace notakto
