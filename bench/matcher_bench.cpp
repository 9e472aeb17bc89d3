#include <algorithm>
#include <vector>

#include "bench/bench.hpp"
#include "core/strategy/ring_matcher.hpp"
#include "core/support/random.hpp"
#include "solver/api/internal/catalog.hpp"

namespace notakto::bench {
namespace {

/// Every board equally often, in an order too long for the branch predictor to learn.
std::vector<RingBoard> shuffled_boards() {
  std::vector<RingBoard> boards(std::size_t{64} * kRingBoards);
  Random random(1);
  for (std::size_t i = 0; i < boards.size(); ++i) {
    boards[i] = i % kRingBoards;
    std::swap(boards[i], boards[random.below(i + 1)]);
  }
  return boards;
}

template <typename MatchAll>
void add_batch_matcher(const std::string& name, const MatchAll& match_all) {
  add("match/" + name, 1, [match_all](benchmark::State& state) {
    const std::vector<RingBoard> boards = shuffled_boards();
    std::vector<RingBoard> moves(boards.size());
    while (state.KeepRunning()) {
      match_all(std::span(boards), std::span(moves));
      benchmark::DoNotOptimize(moves.data());
      benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(boards));
  });
}

template <typename Match>
void add_matcher(const std::string& name, const Match& match) {
  add_batch_matcher(name, [match](std::span<const RingBoard> boards, std::span<RingBoard> moves) {
    std::ranges::transform(boards, moves.begin(), std::cref(match));
  });
}

void add_matcher_benchmarks() {
  const auto table = std::get<RingTable>(parse_table(table_text("rev-b"), "rev-b"));
  add_matcher("literal", [table](RingBoard board) { return match_literally(table, board); });
  add_matcher("scalar", ScalarMatcher(table));
  add_batch_matcher("vector", VectorMatcher(table));
  add_batch_matcher("lookup", LookupMatcher(table));
  want_ratio("vector matcher: speed over the literal loop", "match/literal", "match/vector",
             Bound::AtLeast, 250);
  want_ratio("lookup: speed over the literal loop", "match/literal", "match/lookup", Bound::AtLeast,
             300);
}

const Suite kMatcherSuite(add_matcher_benchmarks);

}  // namespace
}  // namespace notakto::bench
