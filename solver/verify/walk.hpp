#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "solver/verify/ask.hpp"
#include "solver/verify/transcript.hpp"

namespace notakto {

struct WalkLimits {
  std::uint64_t max_positions = ~std::uint64_t{0};
  bool keep_transcript = false;
};

/// Visits states, has the strategy's answers judged, and keeps the findings. A subclass says which
/// states, and how each is reached.
class Walk {
 public:
  /// The shortest faults that are kept whole. The others are only counted.
  static constexpr std::size_t kKeptFaults = 5000;

  Walk(Strategy& strategy, const Judge& judge, const WalkLimits& limits,
       const Resources& resources);
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  virtual ~Walk() = default;

  virtual void run() = 0;
  /// Fills in the moves, and their tokens, that lead to the counterexample's fault.
  virtual void trace(Counterexample& counterexample) const = 0;

  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  /// Shortest first.
  const std::vector<Fault>& faults();
  /// Why the walk ended early; empty if it did not.
  [[nodiscard]] const std::string& stopped() const { return stopped_; }
  [[nodiscard]] std::shared_ptr<const Transcript> transcript() const { return transcript_; }

 protected:
  /// `produce` adds up to so many turns, and says whether there are any more after them.
  void ask(std::uint64_t expected, const std::function<bool(Turns&, std::size_t)>& produce,
           const std::function<void(const Round&)>& follow);
  [[nodiscard]] virtual int depth_of(Boards position) const = 0;
  [[nodiscard]] virtual double bytes() const { return 0; }
  [[nodiscard]] virtual std::uint64_t expected_positions() const { return 0; }
  /// False, with the walk stopped, if it has outgrown the memory limit.
  bool check_memory();

  [[nodiscard]] const Game& game() const { return judge_.game(); }
  [[nodiscard]] StateCodec& codec() const { return *codec_; }

 private:
  void note_faults(const Round& round);
  void keep_shortest_faults();

  Strategy& strategy_;
  const Judge& judge_;
  WalkLimits limits_;
  const Resources& resources_;
  std::shared_ptr<StateCodec> codec_;
  std::shared_ptr<Transcript> transcript_;
  Coverage coverage_;
  std::vector<Fault> faults_;
  bool faults_were_dropped_ = false;
  std::string stopped_;
};

/// Every live position that extends `from`.
std::unique_ptr<Walk> walk_everywhere(Strategy& strategy, const Judge& judge, Boards from,
                                      const WalkLimits& limits, const Resources& resources);

}  // namespace notakto
