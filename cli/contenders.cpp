#include "cli/contenders.hpp"

#include "core/support/fail.hpp"
#include "solver/bot/bot.hpp"
#include "solver/verify/catalog.hpp"

namespace notakto::cli {
namespace {

template <typename Value>
std::string flag_text(std::string_view name, const std::optional<Value>& value) {
  return value ? fmt::format(" {} {}", name, shell_word(fmt::format("{}", *value))) : "";
}

std::string rules_arguments(const Flags& flags) {
  return flag_text("--game", flags.game) +
         (flags.dead_boards == DeadBoards::Kept ? " --dead-boards kept" : "") +
         flag_text("--max-positions", flags.max_positions);
}

std::string seat_argument(const Flags& flags) {
  if (flags.seats == Seats::Both) return {};
  return flags.seats == Seats::First ? " --seat first" : " --seat second";
}

/// Only flags that can change a result are repeated.
std::string walk_arguments(const Context& context) {
  const Flags& flags = context.flags();
  return rules_arguments(flags) +
         (flags.boards > 1 ? fmt::format(" --boards {}", flags.boards) : "") +
         flag_text("--bit-order", flags.bit_order) + flag_text("--from", flags.from) +
         seat_argument(flags) + flag_text("--sample", flags.sample) +
         flag_text("--seed", flags.seed) + flag_text("--table", flags.table);
}

std::string bot_arguments(const Flags& flags) {
  return flag_text("--exec", flags.exec) +
         (flags.memory != Memory::None ? fmt::format(" --memory {}", name_of(flags.memory)) : "") +
         (flags.per_move ? " --per-move" : "") + flag_text("--timeout", flags.timeout);
}

}  // namespace

const std::shared_ptr<const Oracle>& LazyOracle::get() {
  if (!oracle_)
    oracle_ = oracle_for(context_.game(), options_, context_.resources(), context_.table());
  return oracle_;
}

std::vector<std::string> default_strategies(const Game& game) {
  if (!game.rules().same_lines(Rules::grid(3, 3))) return {"perfect", "random"};
  if (game.boards() > 1) return {"quotient"};
  return {"rev-b", "rev-a", "ungolfed", "quotient"};
}

std::vector<Contender> load_contenders(const Context& context,
                                       const std::vector<std::string>& names, LazyOracle& oracle) {
  const Flags& flags = context.flags();
  std::vector<Contender> contenders;
  // Filled in member by member: g++ 12 destroys a nested initialiser twice if a later one throws.
  for (const std::string& name : names) {
    Contender& named = contenders.emplace_back();
    named.strategy = load_strategy(name, context.notation(), [&] { return oracle.get(); });
    named.study.name = name;
    named.study.arguments = shell_word(name) + walk_arguments(context);
    named.study.any_boards_arguments =
        shell_word(name) + rules_arguments(flags) + " --boards any" + seat_argument(flags);
  }
  if (flags.exec) {
    BotOptions options{.command = *flags.exec, .memory = flags.memory, .per_move = flags.per_move};
    options.timeout_seconds = flags.timeout.value_or(options.timeout_seconds);
    Contender& bot = contenders.emplace_back();
    bot.strategy = make_bot(std::move(options), context.notation());
    bot.study.name = *flags.exec;
    bot.study.arguments = bot_arguments(flags).substr(1) + walk_arguments(context);
  }
  return contenders;
}

std::string report_command(const Context& context, const std::vector<std::string>& names) {
  std::string command = "notakto report";
  for (const std::string& name : names) command += " " + shell_word(name);
  return command + bot_arguments(context.flags()) + walk_arguments(context) + " -o report";
}

}  // namespace notakto::cli
