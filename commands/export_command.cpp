#include "commands/commands.hpp"
#include "commands/context.hpp"
#include "commands/flag_sets.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/export/player.hpp"

namespace notakto::commands {
namespace {

Exit run_export(Context& context) {
  const Flags& flags = context.flags();
  if (flags.format != Format::Text || flags.bit_order || flags.saved_solution)
    fail("export writes source code, and takes no --format, --bit-order or --table");
  if (flags.goal != Goal::Avoid) fail("export is for --goal avoid");
  const std::optional<PlayerLanguage> of_file = language_of_file(flags.output.value_or(""));
  if (!flags.language && !of_file) fail("export needs --language js, python or c");
  if (flags.language && of_file && flags.language != of_file)
    fail("--language does not match the name {}", quote(*flags.output));
  const PlayerFile file{.language = flags.language ? *flags.language : *of_file,
                        .name = of_file ? *flags.output : "",
                        .game_arguments = flags.game ? " --game " + shell_word(*flags.game) : ""};
  context.open_output();

  const PlayerPlan plan = context.session().player();
  context.print(player_source(plan, file));
  if (flags.output)
    context.notice(say("wrote a player for {}; its header says how to check it",
                       printable(player_scope(plan))));
  return Exit::Done;
}

}  // namespace

Command export_definition() {
  const auto declare = [](Arguments& command) {
    add_game_operand(command);
    command.choice<PlayerLanguage>("--language", command.flags().language,
                                   {{"js", PlayerLanguage::JavaScript},
                                    {"python", PlayerLanguage::Python},
                                    {"c", PlayerLanguage::C}},
                                   "Default: by the ending of -o");
    command.number("--budget", command.flags().budget, 1, kNoLimit,
                   "Sums to solve in search of a quotient");
  };
  return {.name = "export",
          .job = "Write a perfect player as one file of JavaScript, Python or C",
          .examples =
              "notakto export --language js -o player.js\n"
              "notakto export --game 5x5 --language python -o player.py\n"
              "notakto export --game 3x4 --boards any --language c -o player.c",
          .declare = declare,
          .run = run_export,
          .takes_any_boards = true};
}

}  // namespace notakto::commands
