#include <fmt/format.h>

#include "bench/bench.hpp"
#include "core/support/text.hpp"

namespace notakto::bench {
namespace {

constexpr std::string_view kScript = NOTAKTO_SOURCE_DIR "/bench/console_script.py";

/// The benchmark fails unless the verdict has that exit code.
benchmark::internal::Benchmark* add_verdict(const std::string& name,
                                            const std::function<std::string()>& arguments,
                                            int code) {
  return add(name, 1, [=](benchmark::State& state) {
    const std::string line = fmt::format("{} verify {} 2>/dev/null; [ $? = {} ]",
                                         shell_word(NOTAKTO_PROGRAM), arguments(), code);
    while (state.KeepRunning()) run_process({"sh", "-c", line});
  });
}

std::string compiled(const std::string& name) {
  const std::string program = scratch_file(name);
  run_process(
      {"cc", "-O2", NOTAKTO_SOURCE_DIR "/tests/bots/console/" + name + ".c", "-o", program});
  return "--console " + shell_word(shell_word(program));
}

std::string script(std::string_view level) {
  return "--boards 3 --console " +
         shell_word(fmt::format("python3 {} {}", shell_word(kScript), level));
}

void add_console_benchmarks() {
  add_verdict("console/random/python", [] { return script("random"); }, 1);
  add_verdict("console/random/c", [] { return compiled("three_boards") + " --boards 3"; }, 1);
  add_verdict("console/sound/c", [] { return compiled("menu") + " --opening 1 --trust"; }, 0);
  add_verdict(
      "console/sound/python", [] { return script("perfect") + " --trust"; }, 0)
      ->Repetitions(1);
  add("console/sound/python/allowance", 1, [](benchmark::State& state) {
    while (state.KeepRunning()) run_process({"python3", std::string(kScript), "allowance"});
  })->Repetitions(1);
  const std::string plain = "process/plain";
  want_ratio("refuting a random Python script on three boards, over the plain solver",
             "console/random/python", plain, Bound::AtMost, 2);
  want_ratio("refuting a random C program on three boards, over the plain solver",
             "console/random/c", plain, Bound::AtMost, 2);
  want_ratio("proving a C program on one board, over the plain solver", "console/sound/c", plain,
             Bound::AtMost, 1);
  want_ratio("proving a script on three boards, over 3 times its moves and 1 ms a position",
             "console/sound/python", "console/sound/python/allowance", Bound::AtMost, 1);
}

const Suite kConsoleSuite(add_console_benchmarks);

}  // namespace
}  // namespace notakto::bench
