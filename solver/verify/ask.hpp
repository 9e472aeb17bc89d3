#pragma once

#include <cstdint>
#include <functional>

#include "solver/verify/judge.hpp"

namespace notakto {

/// One batch on its way through `ask_in_order`.
struct Round {
  /// The turns that went before this batch.
  std::uint64_t first = 0;
  Turns turns;
  Replies replies;
  Judgement judgement;

  explicit Round(int boards) : turns(boards), replies(boards, 0) {}
};

struct AskStages {
  /// Adds up to `most` turns; adding none ends the run.
  std::function<void(Turns& turns, std::size_t most)> produce;
  /// Runs on any thread, once the strategy has answered.
  std::function<void(Round&)> inspect;
  /// Gets the rounds one at a time, in order. False ends the run, and later rounds are dropped.
  std::function<bool(const Round&)> merge;
};

/// Asks `strategy` about a stream of turns on all threads. How the turns are cut into batches, and
/// which of them count, does not depend on the number of threads. `expected` turns, if known, are
/// spread over enough batches to keep several copies of a slow bot busy.
void ask_in_order(Strategy& strategy, int boards, std::uint64_t expected, const AskStages& stages);

}  // namespace notakto
