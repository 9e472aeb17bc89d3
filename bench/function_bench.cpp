#include <fmt/format.h>

#include "bench/bench.hpp"
#include "core/support/text.hpp"

namespace notakto::bench {
namespace {

/// Dead boards are filled, since the real ones would take a minute for each repetition.
std::vector<std::string> verify_command(const std::vector<std::string>& bot) {
  std::vector<std::string> command{NOTAKTO_PROGRAM, "verify", "--boards",      "3",
                                   "--threads",     "1",      "--dead-boards", "filled"};
  command.insert(command.end(), bot.begin(), bot.end());
  return command;
}

/// The file of the distinct positions that a verification asks the bot about.
std::string record_function_requests(const std::string& bot) {
  const std::string asked = scratch_file("function-requests");
  const std::string adapter = NOTAKTO_SOURCE_DIR "/adapters/notakto_bot.py";
  run_process(
      verify_command({"--exec", fmt::format("tee -a {} | python3 {} {}:choose", shell_word(asked),
                                            shell_word(adapter), shell_word(bot))}));
  run_process({"sort", "-u", "-o", asked, asked});
  return asked;
}

void add_function_bot(const std::string& name, const std::string& file) {
  const std::string bot = NOTAKTO_SOURCE_DIR "/bench/" + file;
  const std::string alone = fmt::format("function/{}/alone", name);
  const std::string verdict = fmt::format("function/{}/verdict", name);
  add(alone, 1, [=](benchmark::State& state) {
    // Both bots play alike.
    static const std::string kRequests = record_function_requests(bot);
    while (state.KeepRunning()) run_process({"python3", bot, kRequests});
  });
  add(verdict, 1, [=](benchmark::State& state) {
    while (state.KeepRunning()) run_process(verify_command({bot + ":choose"}));
  });
  want_ratio(fmt::format("verifying a Python function ({}) against the bot alone", name), verdict,
             alone, Bound::AtMost, 3);
}

void add_function_benchmarks() {
  add_function_bot("pure", "function_bot.py");
  add_function_bot("large-table", "function_table_bot.py");
}

const Suite kFunctionSuite(add_function_benchmarks);

}  // namespace
}  // namespace notakto::bench
