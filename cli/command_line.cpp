#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "commands/arguments.hpp"
#include "commands/commands.hpp"

namespace notakto::cli {
namespace {

using commands::Command;
using commands::Flags;
using commands::Option;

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

void add_option(CLI::App& command, const Option& option) {
  const Option::Take& take = option.take;
  CLI::Option* added = nullptr;
  if (option.kind == Option::Kind::Switch) {
    added = command.add_flag_callback(option.name, [take] { take(""); }, option.help);
  } else if (option.kind == Option::Kind::Operands) {
    const auto take_all = [take](const std::vector<std::string>& values) {
      std::ranges::for_each(values, take);
    };
    added =
        command.add_option_function<std::vector<std::string>>(option.name, take_all, option.help);
  } else {
    added = command.add_option_function<std::string>(option.name, take, option.help);
  }
  added->type_name(option.type)->group(option.heading)->required(option.is_required);
  added->trigger_on_parse(option.kind == Option::Kind::Repeated);
  for (const std::string& other : option.excluded) added->excludes(other);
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
  for (const Option& option : options_of(command, flags)) add_option(app, option);
  if (is_typed("--")) keep_open_past_dashes(app);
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
  CLI::App app(
      "Proves that a Notakto strategy never throws away a won game, or shows the shortest\n"
      "game in which it does.",
      "notakto");
  keep_line_breaks(*app.get_formatter());
  app.set_version_flag("--version", "notakto " NOTAKTO_VERSION);
  app.require_subcommand(0, 1);
  for (const auto define : commands::kCommands)
    add_command(app, flags, define(), {argv, argv + argc});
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
  return flags;
}

}  // namespace notakto::cli
