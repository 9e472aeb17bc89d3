#include "cli/contenders.hpp"

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto::cli {
namespace {

template <typename Value>
std::string flag_text(std::string_view name, const std::optional<Value>& value) {
  return value ? fmt::format(" {} {}", name, shell_word(fmt::format("{}", *value))) : "";
}

std::string rules_arguments(const Flags& flags) {
  return flag_text("--game", flags.game) +
         (flags.dead_boards ? fmt::format(" --dead-boards {}", name_of(*flags.dead_boards)) : "");
}

std::string game_arguments(const Flags& flags) {
  return rules_arguments(flags) +
         (flags.boards > 1 ? fmt::format(" --boards {}", flags.boards) : "") +
         flag_text("--bit-order", flags.bit_order) + flag_text("--table", flags.saved_solution);
}

std::string seat_argument(const Flags& flags) {
  if (flags.seats == Seats::Both) return {};
  return flags.seats == Seats::First ? " --seat first" : " --seat second";
}

/// Only flags that can change a result are repeated.
std::string walk_arguments(const Context& context) {
  const Flags& flags = context.flags();
  return game_arguments(flags) + flag_text("--max-positions", flags.max_positions) +
         flag_text("--from", flags.from) + seat_argument(flags) +
         flag_text("--sample", flags.sample) +
         (flags.sample ? flag_text("--seed", flags.seed) : "") +
         (flags.first_fault ? " --first-fault" : "") + (flags.strict ? " --strict" : "");
}

std::string command_argument(const Flags& flags) {
  return flag_text(flags.is_console ? "--console" : "--exec", flags.exec);
}

std::string bot_arguments(const Flags& flags) {
  const BotOptions& bot = flags.bot;
  std::string text = bot.memory ? fmt::format(" --memory {}", name_of(*bot.memory)) : "";
  if (bot.is_trusted) text += " --trust";
  if (bot.per_move) text += " --per-move";
  if (bot.timeout_seconds != BotOptions().timeout_seconds)
    text += fmt::format(" --timeout {}", bot.timeout_seconds);
  if (bot.first_cell != 0) text += fmt::format(" --first-cell {}", bot.first_cell);
  if (!bot.ignored_names.empty()) text += " --ignore " + shell_word(join(bot.ignored_names, ","));
  for (const std::string& answer : bot.opening) text += " --opening " + shell_word(answer);
  return text + flag_text("--move-pattern", bot.move_pattern) +
         (flags.sample ? "" : flag_text("--seed", flags.seed));
}

}  // namespace

std::vector<std::string> default_strategies(const Game& game) {
  if (!game.rules().same_lines(Rules::grid(3, 3))) return {"perfect", "random"};
  if (game.boards() > 1) return {"quotient"};
  return {"rev-b", "rev-a", "ungolfed", "quotient"};
}

std::vector<Contender> load_contenders(const Context& context,
                                       const std::vector<std::string>& names, const BotOptions& bot,
                                       const VerifyOptions& options) {
  const Flags& flags = context.flags();
  std::vector<Contender> contenders;
  for (const std::string& name : names) {
    Contender& named = contenders.emplace_back(context.workbench().load(name, bot, options));
    const std::string strategy = shell_word(name) + (named.bot ? bot_arguments(flags) : "");
    named.study.arguments = strategy + walk_arguments(context);
    named.study.play_arguments = strategy + game_arguments(flags);
    named.study.any_boards_arguments = shell_word(name) + rules_arguments(flags) +
                                       flag_text("--max-positions", flags.max_positions) +
                                       " --boards any" + seat_argument(flags);
  }
  if (flags.exec) {
    Contender& piped = contenders.emplace_back(context.workbench().load(
        {.line = *flags.exec, .options = bot, .is_console = flags.is_console}, options));
    const std::string strategy = command_argument(flags).substr(1) + bot_arguments(flags);
    piped.study.is_command = true;
    piped.study.arguments = strategy + walk_arguments(context);
    piped.study.play_arguments = strategy + game_arguments(flags);
  }
  return contenders;
}

std::string report_command(const Context& context, const std::vector<std::string>& names) {
  std::string command = "notakto report";
  for (const std::string& name : names) command += " " + shell_word(name);
  return command + command_argument(context.flags()) + bot_arguments(context.flags()) +
         walk_arguments(context) + " -o report";
}

}  // namespace notakto::cli
