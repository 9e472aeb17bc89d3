#include <fmt/core.h>

#include <fstream>

#include "bench/bench.hpp"
#include "bench/plain_solver.hpp"
#include "solver/bot/bot.hpp"
#include "solver/verify/catalog.hpp"
#include "solver/verify/positions.hpp"
#include "solver/verify/second_look.hpp"
#include "solver/verify/verify.hpp"

namespace notakto::bench {
namespace {

/// Solving the game is part of the time.
void add_verify(const std::string& name, const std::string& strategy, const Game& game,
                Claim claim) {
  for (const int threads : {1, 2}) {
    add(fmt::format("verify/{}/{}", name, threads), threads, [=](benchmark::State& state) {
      while (state.KeepRunning()) {
        const auto oracle = make_oracle(game, game.empty_position(), {});
        const auto player =
            load_strategy(strategy, Notation(game), [&] { return std::shared_ptr(oracle); });
        benchmark::DoNotOptimize(verify(*player, *oracle, {.claim = claim}, {}));
      }
    });
  }
}

/// The bot gets the first `requests` positions of three boards: from a file, then from each pass.
void add_bot(const std::string& name, const std::string& command, std::uint64_t requests) {
  const Game game(Rules::parse("3x3"), 3);
  add("bot/" + name + "/alone", 1, [=](benchmark::State& state) {
    const std::filesystem::path path = scratch_file(name + ".requests");
    BoardBatch batch(game.boards());
    LivePositions(game, game.empty_position()).next(batch, requests);
    {
      std::ofstream file(path);
      for (std::size_t i = 0; i < batch.size(); ++i)
        file << to_text(game.rules(), batch[i]) << '\n';
    }
    const std::string alone = fmt::format("{} < '{}'", command, path.string());
    while (state.KeepRunning()) run_process({"sh", "-c", alone});
  });
  for (const bool again : {false, true}) {
    add("bot/" + name + (again ? "/again" : "/pass"), 2, [=](benchmark::State& state) {
      const Resources resources;
      const auto oracle = make_oracle(game, game.empty_position(), resources);
      const Judge judge(*oracle, Claim::Everywhere);
      const auto bot = make_bot({.command = command}, Notation(game));
      const auto first_pass = [&] {
        const auto walk =
            walk_everywhere(*bot, judge, game.empty_position(),
                            {.max_positions = requests, .keep_transcript = true}, resources);
        walk->run();
        bot->restart();
        return walk->transcript();
      };
      const auto transcript = again ? first_pass() : nullptr;
      while (state.KeepRunning()) {
        if (again) {
          benchmark::DoNotOptimize(ask_again(*bot, game, *transcript, resources));
        } else {
          first_pass();
        }
      }
    });
  }
}

}  // namespace

void add_verifier_benchmarks() {
  add("plain/3-boards", 1, [](benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(plain::solve_three_boards());
  });
  add_verify("rev-b", "rev-b", Game(Rules::parse("3x3")), Claim::Optimal);
  add_verify("perfect-5x5", "perfect", Game(Rules::parse("5x5")), Claim::Everywhere);
  add_verify("quotient-3", "quotient", Game(Rules::parse("3x3"), 3), Claim::Everywhere);
  add_bot("python", "python3 '" NOTAKTO_PYTHON_BOT "'", 60'000);
  add_bot("c", "'" NOTAKTO_QUICK_BOT "'", 500'000);
}

}  // namespace notakto::bench
