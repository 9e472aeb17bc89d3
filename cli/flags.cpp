#include "cli/flags.hpp"

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/flag_sets.hpp"
#include "solver/api/workbench.hpp"

namespace notakto::cli {
namespace {

constexpr const char* kOverview = R"(Examples:
  notakto verify rev-b                       prove a built-in strategy
  notakto verify ungolfed                    see the shortest game that one throws
  notakto verify my_bot.py:choose            check your own bot
  notakto play                               play the perfect player in your browser
  notakto solve 6x6                          who wins, and by which moves
  notakto COMMAND --help                     a command's flags and examples

Positions look like XX./.X./... and moves like A4: board A, cell 4, counted from 0 row by row.
Exit codes: 0 proved or done, 1 refuted, 2 bad input or could not run, 3 inconclusive.)";

/// CLI11 ends a command at `--` unless one of its operands is still empty. This one always is.
void keep_open_past_dashes(CLI::App& command) {
  command
      .add_option_function<std::string>("MORE",
                                        [](const std::string& operand) {
                                          fail("{} is one operand too many; see notakto --help",
                                               quote(operand));
                                        })
      ->group("");
}

void add_command(CLI::App& program, Flags& flags, const Command& command,
                 std::span<const char* const> typed) {
  const auto is_typed = [&](std::string_view word) {
    return std::ranges::find(typed, word) != typed.end();
  };
  const std::vector<std::string_view> words = split_words(command.name, " ");
  CLI::App& parent = words.size() == 1 ? program : *program.get_subcommand(std::string(words[0]));
  CLI::App& app = *parent.add_subcommand(std::string(words.back()), std::string(command.job));
  std::string examples = "Examples:";
  for (const std::string_view line : split_words(command.examples, "\n"))
    examples += fmt::format("\n  {}", line);
  app.footer(examples);
  if (command.run == nullptr) {
    app.require_subcommand(1);
    return;
  }
  // Declaring every command's flags would take as long as solving 5x5.
  if (!is_typed(words.back())) return;
  app.callback([&flags, command] { flags.command = command; });
  Arguments arguments(app, flags);
  add_shared(arguments);
  command.declare(arguments);
  if (is_typed("--")) keep_open_past_dashes(app);
}

/// Such a flag would silently do nothing.
void refuse_bot_flags_without_bot(const CLI::App& command, const Flags& flags) {
  if (flags.exec || std::ranges::any_of(flags.strategies, Workbench::names_bot)) return;
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_group() == kBotGroup && command.count(option->get_name()) != 0) {
      fail("{} requires --exec, --console or a bot's source file; see notakto --help",
           option->get_name());
    }
  }
  if (!flags.bot.ignored_names.empty() || !flags.bot.opening.empty())
    fail("--ignore and --opening require a bot; see notakto --help");
  if (flags.seed && !flags.sample && !flags.command.samples_unasked)
    fail("--seed requires --sample, or a bot; see notakto --help");
}

void refuse_what_the_command_lacks(const Flags& flags) {
  if (flags.any_boards && !flags.command.takes_any_boards) {
    fail("--boards any is for verify and export; report adds it by itself for a quotient table");
  }
  if (flags.format == Format::Junit && !flags.command.writes_junit) {
    fail("--format junit is for verify and report");
  }
}

/// Newer versions of CLI11 would reflow the examples.
template <typename Formatter>
void keep_line_breaks(Formatter& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); }) {
    formatter.enable_description_formatting(false);
    formatter.enable_footer_formatting(false);
  }
}

}  // namespace

std::optional<Flags> parse_flags(int argc, const char* const* argv) {
  Flags flags;
  if (argc > 0) flags.program = argv[0];
  CLI::App app(
      "Proves that a Notakto strategy never throws away a won game, or shows the shortest\n"
      "game in which it does.",
      "notakto");
  keep_line_breaks(*app.get_formatter());
  app.set_version_flag("--version", "notakto " NOTAKTO_VERSION);
  app.require_subcommand(0, 1);
  for (const auto define : kCommands) add_command(app, flags, define(), {argv, argv + argc});
  app.footer(kOverview);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    fail("{}; see notakto --help", error.what());
  }
  if (app.get_subcommands().empty()) fail("a command is needed; see notakto --help");
  refuse_bot_flags_without_bot(*app.get_subcommands().front(), flags);
  refuse_what_the_command_lacks(flags);
  flags.bot.seed = flags.seed.value_or(0);
  flags.bot.needs_filled_boards = flags.dead_boards == DeadBoards::Filled;
  return flags;
}

}  // namespace notakto::cli
