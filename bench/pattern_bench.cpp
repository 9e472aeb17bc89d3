// Pattern tables: the built-in ones for 4x4 and 5x5, which `table find` wrote.
#include "bench/bench.hpp"
#include "core/strategy/pattern_matcher.hpp"
#include "solver/api/internal/catalog.hpp"
#include "solver/tools/table_bench.hpp"

namespace notakto::bench {
namespace {

/// `match(table, boards, moves)` answers for `count` positions. Making its matcher is timed too.
template <typename Match>
void add_pattern_matcher(const std::string& name, const std::string& file, std::size_t count,
                         const Match& match) {
  add("patterns/" + name, 1, [=](benchmark::State& state) {
    const auto table = std::get<PatternTable>(load_table(file).value());
    const BoardBatch positions = positions_from_games(table.game, count, 1);
    std::vector<CellSet> moves(count);
    while (state.KeepRunning()) {
      match(table, positions.flat(), std::span(moves));
      benchmark::DoNotOptimize(moves.data());
      benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(moves));
  });
}

void add_pattern_benchmarks() {
  constexpr std::size_t kSmallBatch = 1U << 15U;
  const auto literally = [](const PatternTable& table, Boards boards, std::span<CellSet> moves) {
    for (std::size_t i = 0; i < boards.size(); ++i)
      moves[i] = match_literally(table, boards.subspan(i, 1))[0];
  };
  const auto by_vectors = [](const PatternTable& table, Boards boards, std::span<CellSet> moves) {
    VectorPatternMatcher::make(table).value()(boards, moves);
  };
  add_pattern_matcher("4x4/literal", "pictures-4x4", kSmallBatch, literally);
  add_pattern_matcher("4x4/vector", "pictures-4x4", kSmallBatch, by_vectors);
  want_ratio("4x4 pictures: vector speed over the literal loop", "patterns/4x4/literal",
             "patterns/4x4/vector", Bound::AtLeast, 100);
  add_pattern_matcher("5x5/million", "pictures-5x5", 1'000'000, by_vectors);
  want_ratio("5x5 pictures: a million positions over plain", "patterns/5x5/million", "plain/5x5",
             Bound::AtMost, 0.1);

  add_process("pictures-wins",
              {NOTAKTO_PROGRAM, "verify", "pictures-5x5", "--claim", "wins", "--seat", "first"});
  want_ratio("5x5 pictures, wins: time over plain", "process/pictures-wins", "process/plain",
             Bound::AtMost, 0.3);
  add_process("pictures-everywhere", {"sh", "-c", R"("$@"; [ $? = 1 ])", "sh", NOTAKTO_PROGRAM,
                                      "verify", "pictures-5x5", "--claim", "everywhere"});
  want_ratio("5x5 pictures, everywhere: time over plain", "process/pictures-everywhere",
             "process/plain", Bound::AtMost, 1);
}

const Suite kPatternSuite(add_pattern_benchmarks);

}  // namespace
}  // namespace notakto::bench
