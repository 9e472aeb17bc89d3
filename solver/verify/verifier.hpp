#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "solver/verify/plain_run.hpp"
#include "solver/verify/walk/walks.hpp"

namespace notakto {

/// Looks for faults. It proves nothing: a clean result is inconclusive until `grant` has seen it.
class Verifier {
 public:
  Verifier(Strategy& strategy, const Judge& judge, const VerifyOptions& options,
           const Resources& resources);

  Verification run() &&;

 private:
  struct Examination {
    SeatResult result;
    /// A bot's is kept while its clean answers have yet to be checked.
    std::optional<RunningWalk> walk;
    bool is_walked = false;
    /// No turn that fewer moves lead to has a fault.
    int clean_depth = 0;
    /// The walk's shortest fault when its faults were last played again.
    std::optional<Fault> tried;
  };

  void list_seats();
  void play_quick_games();
  [[nodiscard]] WalkLimits limits_for(const Examination& seat) const;
  [[nodiscard]] WalkTask task_for(Strategy& strategy, const Examination& seat) const;
  Examination* next_to_walk();
  void advance(Examination& seat);
  void close(Examination& seat);
  /// Refutes the seat if one of the walk's faults can be confirmed.
  void try_faults(Walk& walk, Examination& seat);
  void refute(Examination& seat, Counterexample found);
  void list_findings(Walk& walk, SeatResult& seat);
  void check_answers(Examination& seat);
  void sample_replies(Examination& seat, const Witness& witness);
  void settle(SeatResult& seat) const;
  void conclude();
  void estimate_once();

  Strategy& strategy_;
  const Judge& judge_;
  const VerifyOptions& options_;
  Resources resources_;
  Verification result_;
  std::vector<Examination> seats_;
  PlainRun plain_;
  std::vector<Fault> faults_;
  /// Of the shortest confirmed fault.
  int fault_depth_ = WalkLimits().fault_depth;
  /// Until the estimate has been given.
  std::optional<std::chrono::steady_clock::time_point> walks_began_;
};

}  // namespace notakto
