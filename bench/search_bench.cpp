// The search against a plain one, on the nim-values of graphs.
#include "bench/bench.hpp"
#include "bench/plain_kayles.hpp"
#include "solver/engine/choice/choice.hpp"

namespace notakto::bench {
namespace {

void add_search(const std::string& name, double target) {
  add("search/plain/" + name, 1, [=](benchmark::State& state) {
    const WideRules rules = WideRules::parse(name);
    std::vector<std::pair<int, int>> edges;
    for (const WideSet& line : rules.lines()) edges.emplace_back(line.lowest(), line.highest());
    while (state.KeepRunning()) state.counters["nim"] = plain::kayles_value(rules.cells(), edges);
  })->Repetitions(1);
  // The engine is named, so that no pairing cuts the work short.
  for (const int threads : {1, 2}) {
    add("search/" + name + "/" + std::to_string(threads), threads, [=](benchmark::State& state) {
      while (state.KeepRunning()) {
        state.counters["nim"] =
            solve(Game::parse(name, {}), WidePosition(1), {.engine = "search", .nim = true}, {})
                .nim_value.value();
      }
    });
  }
  want_ratio(name + " --nim: speed over plain", "search/plain/" + name, "search/" + name + "/2",
             Bound::AtLeast, target);
}

void add_search_benchmarks() {
  add_search("queens:10", 200);
  add_search("grid:3x16", 10);
  add_search("cram:4x7", 10);
  add_search("petersen:20", 10);
}

const Suite kSearchSuite(add_search_benchmarks);

}  // namespace
}  // namespace notakto::bench
