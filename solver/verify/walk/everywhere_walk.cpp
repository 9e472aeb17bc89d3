#include <algorithm>

#include "solver/verify/walk/positions.hpp"
#include "solver/verify/walk/walks.hpp"

namespace notakto {
namespace {

class EverywhereWalk : public Walk {
 public:
  explicit EverywhereWalk(const WalkTask& task) : Walk(task), positions_(game(), task.from) {
    if (!transcript()) return;
    const auto turns =
        static_cast<double>(std::min(positions_.expected(), task.limits.max_positions));
    task.resources.require(transcript()->bytes_for(turns), "keeping every answer");
  }

  bool step() override {
    const auto produce = [&](Turns& turns, std::size_t most) {
      positions_.next(turns.positions, most);
      return !positions_.at_end();
    };
    ask(positions_.expected(), produce, [&](const Round& round) {
      if (task().limits.first_fault && !round.judgement.faults.empty()) stop_at_first_fault();
    });
    return false;
  }

  [[nodiscard]] Path path_to(Boards position, std::uint64_t /*turn*/) const override {
    Path path{.moves = positions_.moves_to(position)};
    path.tokens.resize(path.moves.size());
    return path;
  }

 private:
  [[nodiscard]] int depth_of(Boards position) const override {
    return positions_.depth_of(position);
  }

  void report_progress() const override {
    const std::uint64_t done = coverage().positions;
    task().resources.progress("verifying", done,
                              positions_.expected() > done ? positions_.expected() : 0);
  }

  LivePositions positions_;
};

}  // namespace

std::unique_ptr<Walk> make_everywhere_walk(const WalkTask& task) {
  return std::make_unique<EverywhereWalk>(task);
}

}  // namespace notakto
