#include <fmt/format.h>

#include <array>

#include "bench/bench.hpp"
#include "core/support/text.hpp"

namespace notakto::bench {
namespace {

std::vector<std::string> verify_command(const std::vector<std::string>& bot, bool fills) {
  std::vector<std::string> command{NOTAKTO_PROGRAM, "verify", "--boards", "3", "--threads", "1"};
  command.insert(command.end(), bot.begin(), bot.end());
  if (fills) command.insert(command.end(), {"--dead-boards", "filled"});
  return command;
}

/// The file of the distinct positions that a verification asks the bot about.
std::string record_function_requests(const std::string& bot, bool fills) {
  const std::string asked = scratch_file(fills ? "filled-requests" : "real-requests");
  if (std::filesystem::exists(asked)) return asked;  // both bots play alike
  const std::string adapter = NOTAKTO_SOURCE_DIR "/adapters/notakto_bot.py";
  run_process(
      verify_command({"--exec", fmt::format("tee -a {} | python3 {} {}:choose", shell_word(asked),
                                            shell_word(adapter), shell_word(bot))},
                     fills));
  run_process({"sort", "-u", "-o", asked, asked});
  return asked;
}

/// The default walks the real dead boards too, which takes too long to repeat.
void add_function_bot(const std::string& name, const std::string& file, bool fills) {
  const std::string bot = NOTAKTO_SOURCE_DIR "/bench/" + file;
  const std::string alone = fmt::format("function/{}/alone", name);
  const std::string verdict = fmt::format("function/{}/verdict", name);
  const std::array added{add(alone, 1,
                             [=](benchmark::State& state) {
                               const std::string requests = record_function_requests(bot, fills);
                               while (state.KeepRunning()) run_process({"python3", bot, requests});
                             }),
                         add(verdict, 1, [=](benchmark::State& state) {
                           while (state.KeepRunning())
                             run_process(verify_command({bot + ":choose"}, fills));
                         })};
  for (auto* each : added) each->Repetitions(fills ? 3 : 1);
  want_ratio(fmt::format("verifying a Python function ({}) against the bot alone", name), verdict,
             alone, Bound::AtMost, 3);
}

void add_function_benchmarks() {
  add_function_bot("pure", "function_bot.py", false);
  add_function_bot("pure-filled", "function_bot.py", true);
  add_function_bot("large-table-filled", "function_table_bot.py", true);
  for (const std::string bot : {"py:memo", "py:wide_draw", "js:shuffle"}) {
    add("function/one-board/" + bot, 1, [=](benchmark::State& state) {
      while (state.KeepRunning())
        run_process({NOTAKTO_PROGRAM, "verify", NOTAKTO_SOURCE_DIR "/bench/one_board_bots." + bot});
    });
    want_ratio(fmt::format("proving {} on one board, over the plain solver", bot),
               "function/one-board/" + bot, "process/plain", Bound::AtMost, 5);
  }
}

const Suite kFunctionSuite(add_function_benchmarks);

}  // namespace
}  // namespace notakto::bench
