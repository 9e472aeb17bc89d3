#include <tbb/global_control.h>

#include <algorithm>
#include <cstdio>
#include <new>

#include "cli/cluster.hpp"
#include "cli/command_line.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "commands/host.hpp"
#include "core/support/cgroups.hpp"
#include "core/support/fail.hpp"
#include "core/support/system_calls.hpp"
#include "core/support/text.hpp"
#include "reports/render/flag_names.hpp"

namespace notakto::cli {
namespace {

using commands::Exit;

void speak_through(Terminal& terminal, commands::Host& host) {
  host.resources.progress = std::bind_front(&Terminal::progress, &terminal);
  host.resources.notice = [&](const Message& message) { terminal.notice(with_flags(message)); };
  host.takes_colour = Terminal::stdout_takes_colour();
  host.print = [&](std::string_view text) {
    terminal.clear();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
      fail_system("write", "the standard output");
  };
}

Exit carry_out(commands::Flags flags, const char* program) {
  commands::check(flags);
  const Launch launch = launch_from_environment();
  if (launch == Launch::Several && !flags.command.runs_on_ranks)
    fail("only solve runs on several MPI ranks");
  const std::unique_ptr<Cluster> cluster = launch != Launch::Alone && flags.command.runs_on_ranks
                                               ? join_cluster(launch)
                                               : std::make_unique<Cluster>();
  flags.solve.cluster = cluster.get();
  flags.threads =
      flags.threads.value_or(std::max(1, default_thread_count() / cluster->ranks_here()));
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, *flags.threads);
  if (flags.saved_solution)
    blame_bus_errors_on("the saved solution " + printable(*flags.saved_solution));

  Terminal terminal;
  commands::Host host{.resources = {.max_memory = default_memory_limit() / cluster->ranks_here()},
                      .programs = system_calls().program_file(program).parent_path(),
                      .print = [](std::string_view /*text*/) {},
                      .is_interrupted = is_interrupted,
                      .stop_listening = stop_listening,
                      .give_way = give_way};
  if (flags.time_limit)
    host.resources.is_cancelled = host.resources.is_out_of_time =
        start_time_limit(*flags.time_limit);
  // Only the first rank speaks, or writes.
  if (cluster->rank() == 0) {
    speak_through(terminal, host);
  } else {
    flags.output.reset();
  }
  return commands::run(flags, host);
}

Exit run(int argc, const char* const* argv) {
  try {
    system_calls().keep_freed_memory();
    hold_standard_streams();
    handle_signals();
    const std::optional<commands::Flags> flags = parse_flags(argc, argv);
    return flags ? carry_out(*flags, argv[0]) : Exit::Done;
  } catch (const std::bad_alloc&) {
    Terminal().notice("error: out of memory; --max-memory makes the limit known beforehand");
  } catch (const Error& error) {
    Terminal().notice("error: " + with_flags(error.message()));
  } catch (const std::exception& error) {
    Terminal().notice(std::string("error: ") + error.what());
  }
  return Exit::BadInput;
}

}  // namespace
}  // namespace notakto::cli

int main(int argc, char** argv) { return static_cast<int>(notakto::cli::run(argc, argv)); }
