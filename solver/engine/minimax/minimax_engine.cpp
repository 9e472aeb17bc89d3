#include <algorithm>
#include <mutex>

#include "core/support/message.hpp"
#include "solver/engine/engine.hpp"
#include "solver/engine/minimax/minimax.hpp"

namespace notakto {
namespace {

class MinimaxOracle : public Oracle {
 public:
  MinimaxOracle(const Game& game, const Resources& resources, bool visits_all)
      : Oracle(game), visits_all_(visits_all), minimax_(this->game().rules(), resources) {}

  void find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const override {
    const std::scoped_lock lock(mutex_);
    std::ranges::transform(positions.flat(), moves.flat().begin(), [&](CellSet board) {
      return visits_all_ ? minimax_.winning_moves_by_evaluating(board)
                         : minimax_.winning_moves(board);
    });
  }

  void find_best_moves(const BoardBatch& positions, BoardBatch& moves) const override {
    const std::scoped_lock lock(mutex_);
    std::ranges::transform(positions.flat(), moves.flat().begin(),
                           [&](CellSet board) { return minimax_.best_moves(board); });
  }

  [[nodiscard]] Value value(Boards position) const override {
    if (!visits_all_) return Oracle::value(position);
    const std::scoped_lock lock(mutex_);
    const Minimax::Entry entry = minimax_.evaluate(position[0]);
    Value value = Value::at_distance(entry.distance);
    value.nim = entry.nim;
    return value;
  }

 private:
  bool visits_all_;
  mutable std::mutex mutex_;
  mutable Minimax minimax_;
};

GameSummary count_by_minimax(const Job& job) {
  const Rules& rules = job.game.rules();
  Minimax minimax(rules, job.resources);
  PositionCounts counts;
  LiveBoards boards(rules, job.marks());
  while (const auto board = boards.next()) {
    ++counts.live;
    counts.lost_by_marks[board->size()] += minimax.evaluate(*board).is_lost() ? 1 : 0;
  }
  GameSummary summary{
      .winning_moves = moves_in(Position{minimax.winning_moves_by_evaluating(job.marks())}),
      .engine = "minimax"};
  summary.take_counts(rules, counts);
  if (job.options.nim) summary.nim_value = minimax.evaluate(job.marks()).nim;
  return summary;
}

class MinimaxEngine : public Engine {
 public:
  [[nodiscard]] std::string_view name() const override { return "minimax"; }

  [[nodiscard]] Offer offer(const Job& job) override {
    constexpr double kPositionSeconds = 600e-9;
    constexpr double kLineSeconds = 2e-9;
    if (!job.visits_one_board()) return NotMine();
    if (job.options.save || job.options.work_dir || job.options.gather_evidence) {
      return say("{}, {} and {} need the sweep, not {} minimax", Setting::Save, Setting::WorkDir,
                 Setting::Evidence, Setting::Engine);
    }
    const Rules& rules = job.game.rules();
    const double positions = estimate_live_positions(rules, job.marks());
    const double each =
        kPositionSeconds + (kLineSeconds * static_cast<double>(rules.lines().size()));
    const Cost cost{.seconds = positions * each, .bytes = positions * Minimax::kBytesPerPosition};
    const auto visit = [&job, cost]() -> Plan::Result {
      job.resources.require(cost.bytes, "minimax on every position of " + job.game.name());
      if (job.need == Need::Counts) return count_by_minimax(job);
      return std::make_shared<MinimaxOracle>(job.game, job.resources, job.need != Need::Outcomes);
    };
    return Plan{cost, visit};
  }
};

}  // namespace

std::unique_ptr<Engine> make_minimax_engine() { return std::make_unique<MinimaxEngine>(); }

}  // namespace notakto
