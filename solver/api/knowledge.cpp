#include "solver/api/knowledge.hpp"

#include <tbb/task.h>

#include <algorithm>
#include <utility>

#include "core/support/fail.hpp"
#include "solver/api/internal/isolation.hpp"
#include "solver/api/internal/oracles.hpp"
#include "solver/bot/adapter.hpp"
#include "solver/label/position_space.hpp"

namespace notakto {

/// Passes calls on to a `Control` one at a time.
class Watcher {
 public:
  explicit Watcher(Control control = {}) : control_(std::move(control)) {}

  bool is_cancelled() {
    const std::scoped_lock lock(mutex_);
    is_cancelled_ = is_cancelled_ || (control_.is_cancelled && control_.is_cancelled());
    return is_cancelled_;
  }

  void progress(std::string_view task, std::uint64_t done, std::uint64_t total) {
    const std::scoped_lock lock(mutex_);
    if (control_.progress) in_isolation([&] { control_.progress(task, done, total); });
  }

  /// Serves `control` for as long as `work` takes.
  void during(const Control& control, const std::function<void()>& work) {
    serve(control);
    try {
      work();
    } catch (...) {
      serve({});
      throw;
    }
    serve({});
  }

  /// For work that also ends when the caller's TBB task is cancelled.
  Resources resources() {
    Resources resources;
    resources.progress = std::bind_front(&Watcher::progress, this);
    resources.is_cancelled = [this, caller = tbb::task::current_context()] {
      return is_cancelled() || (caller != nullptr && caller->is_group_execution_cancelled());
    };
    return resources;
  }

 private:
  void serve(const Control& control) {
    const std::scoped_lock lock(mutex_);
    control_ = control;
    is_cancelled_ = false;
  }

  std::mutex mutex_;
  Control control_;
  bool is_cancelled_ = false;
};

PerfectPlayer::Knowledge::Knowledge(const Notation& notation, Position from, const Control& control)
    : solving_(std::make_unique<Watcher>()),
      workbench_({.notation = notation, .resources = watched_solving()}),
      from_(std::move(from)) {
  solving_->during(control, [&] {
    workbench_.resources().progress("solving", 0, 0);
    outcomes_ = workbench_.oracles().get(from_, Need::Outcomes);
  });
}

PerfectPlayer::Knowledge::Knowledge(const std::filesystem::path& saved_solution)
    : solving_(std::make_unique<Watcher>()),
      workbench_(saved_solution, watched_solving()),
      from_(workbench_.saved_start()),
      outcomes_(workbench_.oracles().get(from_, Need::Outcomes)) {}

PerfectPlayer::Knowledge::~Knowledge() = default;

Resources PerfectPlayer::Knowledge::watched_solving() const {
  Resources resources;
  resources.progress = [watcher = solving_.get()](std::string_view task, std::uint64_t done,
                                                  std::uint64_t total) {
    watcher->progress(task, done, total);
    if (watcher->is_cancelled()) fail("solving was cancelled");
  };
  return resources;
}

void PerfectPlayer::Knowledge::require_known(const Position& position) const {
  game().require_live(position);
  if (!std::ranges::equal(game().normal(position), from_, &CellSet::covers))
    fail("only the positions that extend {} are solved", to_text(game(), from_));
}

Position PerfectPlayer::Knowledge::start_or_own(const Position& start) const {
  if (start.empty()) return from_;
  require_known(start);
  return start;
}

void PerfectPlayer::Knowledge::solve_distances(const Control& control) const {
  const std::scoped_lock lock(solving_mutex_);
  solving_->during(control, [&] { workbench_.oracles().get(from_, Need::Distances); });
}

std::vector<CellSet> PerfectPlayer::Knowledge::sample(std::size_t count, std::uint64_t seed,
                                                      const Control& control) const {
  Watcher watcher(control);
  const Resources resources = watcher.resources();
  if (const std::scoped_lock lock(space_mutex_); !space_)
    space_ = PositionSpace::make(game(), from_, PositionSpace::Strata::One, resources);
  return draw_positions(game(), *space_, count, seed, resources);
}

Contender PerfectPlayer::Knowledge::load(const std::string& strategy) const {
  if (names_bot_file(strategy))
    fail("{} is a bot's source file, which only the command runs, or notakto.verify in Python",
         strategy);
  return workbench_.load(strategy, {}, {.from = from_});
}

Verification PerfectPlayer::Knowledge::verify(const Contender& contender, const Question& question,
                                              const FaultSink& on_faults) const {
  Watcher watcher(question.control);
  return workbench_.verify(contender,
                           {.claim = question.claim,
                            .seats = question.seats,
                            .from = start_or_own(question.from),
                            .max_positions = question.max_positions,
                            .first_fault = question.first_fault,
                            .strict = question.strict,
                            .on_faults = on_faults},
                           watcher.resources());
}

Evaluation PerfectPlayer::Knowledge::evaluate(const Contender& contender,
                                              const Trial& trial) const {
  Watcher watcher(trial.control);
  return workbench_.evaluate(contender,
                             {.seats = trial.seats,
                              .from = start_or_own(trial.from),
                              .error_rate = trial.error_rate,
                              .max_positions = trial.max_positions,
                              .games = trial.sample,
                              .seed = trial.seed},
                             watcher.resources());
}

}  // namespace notakto
