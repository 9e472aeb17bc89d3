#include "commands/commands.hpp"
#include "commands/context.hpp"
#include "commands/echo.hpp"
#include "commands/flag_sets.hpp"
#include "core/support/fail.hpp"
#include "reports/render/render.hpp"
#include "reports/serve/serve.hpp"

namespace notakto::commands {
namespace {

Exit run_play(Context& context) {
  const Flags& flags = context.flags();
  if (flags.output || flags.format != Format::Text)
    fail("play serves a page, and takes neither -o nor --format");
  Session::LiveGame live = context.session().play();
  add_arguments(live.strategy, flags);
  const auto announce = [&](const std::string& url) {
    context.print(url + "\n");
    context.notice(say("open that address in a browser on this machine; Ctrl-C stops the server"));
  };
  serve(
      live.referee, play_html(context.session().game(), live.strategy, live.opening),
      {.programs = context.host().programs, .port = flags.port.value_or(0), .on_ready = announce});
}

}  // namespace

Command play_definition() {
  const auto declare = [](Arguments& command) {
    Flags& flags = command.flags();
    add_strategy_operand(command);
    command.choice_of("--seat", flags.seats, {Seats::First, Seats::Second},
                      "Who the strategy is (default second; with --from, first)");
    add_from(command);
    command.text("--moves", "LIST", flags.moves, "The moves so far, of both players");
    command.number("--port", flags.port, 0, 65535, "Default: any that is free");
    add_bot(command);
  };
  return {.name = "play",
          .job = "Play against a strategy in your browser (default: perfect)",
          .examples =
              "notakto play\n"
              "notakto play my_bot.py:choose --boards 3 --seat first\n"
              "notakto play ungolfed --from 'A4 A1 A0'\n"
              "notakto play --game 6x6",
          .declare = declare,
          .run = run_play};
}

}  // namespace notakto::commands
