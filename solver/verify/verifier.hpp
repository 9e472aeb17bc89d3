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
  Examination& examination_of(Seat seat);
  [[nodiscard]] PlainRunTask plain_task();
  /// Refutes by the shortest fault of `run`, if a fresh start makes it too.
  void take_faults(const PlainRun& run);
  /// For a console program, once its walk has met no fault.
  void look_further();
  [[nodiscard]] WalkLimits limits_for(const Examination& seat) const;
  [[nodiscard]] WalkTask task_for(Strategy& strategy, const Examination& seat) const;
  Examination* next_to_walk();
  void advance(Examination& seat);
  void close(Examination& seat);
  /// Refutes the seat if one of the walk's faults can be confirmed.
  void try_faults(Walk& walk, Examination& seat);
  void refute(Examination& seat, Counterexample found);
  void list_findings(Walk& walk, SeatResult& seat);
  /// For a fault that only the quick games met.
  void count_unwalked(SeatResult& seat);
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
  /// One that a program makes only after earlier rounds. Any fault of a first round goes before it.
  std::optional<Counterexample> later_fault_;
  std::vector<Fault> faults_;
  /// Of the shortest confirmed fault.
  int fault_depth_ = WalkLimits().fault_depth;
  std::chrono::steady_clock::time_point waits_until_ = std::chrono::steady_clock::time_point::max();
  /// Until the estimate has been given.
  std::optional<std::chrono::steady_clock::time_point> walks_began_;
};

}  // namespace notakto
