#include "solver/verify/walk/ask.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <optional>
#include <vector>

namespace notakto {

std::size_t slots_in_flight() { return std::size_t{4} * tbb::this_task_arena::max_concurrency(); }

void work_in_order(std::size_t parts, const std::function<void(std::size_t, std::size_t)>& work,
                   const std::function<bool(std::size_t, std::size_t)>& merge) {
  const std::size_t slots = slots_in_flight();
  std::size_t next = 0;
  std::atomic<bool> goes_on = true;
  const auto hand_out = [&](tbb::flow_control& control) {
    if (next == parts || !goes_on) control.stop();
    return next++;
  };
  const auto do_part = [&](std::size_t part) {
    if (goes_on) work(part, part % slots);
    return part;
  };
  const auto merge_part = [&](std::size_t part) { goes_on = goes_on && merge(part, part % slots); };
  tbb::parallel_pipeline(
      slots,
      tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand_out) &
          tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, do_part) &
          tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, merge_part));
}

void ask_in_order(Strategy& strategy, int boards, std::uint64_t expected, const AskStages& stages,
                  const Resources& resources) {
  constexpr std::uint64_t kBatchesAtLeast = 8;
  constexpr std::uint64_t kNever = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t produced = 0;
  // Rounds that start after this turn will be dropped, so they need not wait for a silent bot.
  std::atomic<std::uint64_t> last_wanted = kNever;
  const auto end_after = [&](const Round& round) {
    for (std::uint64_t held = last_wanted; round.first < held;) {
      if (last_wanted.compare_exchange_weak(held, round.first)) break;
    }
  };

  // The rounds in flight take these in turn. The pipeline would leak one of its own if a stage
  // threw.
  std::vector<std::optional<Round>> slots(strategy.is_sequential() ? 1 : slots_in_flight());
  std::size_t rounds = 0;

  const auto produce = [&](tbb::flow_control& control) {
    Round* round = &slots[rounds++ % slots.size()].emplace(boards);
    round->first = produced;
    const std::size_t most =
        std::clamp<std::uint64_t>((expected != 0 ? expected : produced) / kBatchesAtLeast,
                                  strategy.fewest_turns_at_once(), strategy.most_turns_at_once());
    if (last_wanted == kNever) stages.produce(*round, most);
    if (round->turns.size() == 0) control.stop();
    produced += round->turns.size();
    return round;
  };
  const auto answer = [&](Round* round) {
    if (round->first > last_wanted) return round;
    round->turns.is_abandoned = [&, round] {
      return round->first > last_wanted || resources.is_cancelled();
    };
    round->replies = strategy.ask(round->turns, boards);
    if (round->replies.halt) end_after(*round);
    stages.inspect(*round);
    return round;
  };
  const auto merge = [&](const Round* round) {
    if (round->first <= last_wanted && !stages.merge(*round)) end_after(*round);
  };
  tbb::parallel_pipeline(
      slots.size(), tbb::make_filter<void, Round*>(tbb::filter_mode::serial_in_order, produce) &
                        tbb::make_filter<Round*, Round*>(tbb::filter_mode::parallel, answer) &
                        tbb::make_filter<Round*, void>(tbb::filter_mode::serial_in_order, merge));
}

}  // namespace notakto
