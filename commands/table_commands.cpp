#include "commands/commands.hpp"
#include "commands/context.hpp"
#include "commands/flag_sets.hpp"
#include "commands/table_output.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/json.hpp"
#include "reports/render/patterns.hpp"
#include "reports/render/text_answers.hpp"

namespace notakto::commands {
namespace {

Exit run_table_show(Context& context) {
  const Flags& flags = context.flags();
  const std::string toml = context.session().show_table();
  const Table table = context.session().table();
  context.open_output();
  const auto* patterns = std::get_if<PatternTable>(&table);
  if (patterns == nullptr || lower_case(flags.output.value_or("")).ends_with(".toml")) {
    context.print_either(table_json(toml), toml);
  } else if (flags.format == Format::Html) {
    context.print(patterns_html(*patterns));
  } else {
    context.print_either(table_json(toml), patterns_text(*patterns));
  }
  return Exit::Done;
}

Exit run_table_audit(Context& context) {
  Session& session = context.session();
  const Table table = session.editable_table();
  context.open_output();
  if (const auto* patterns = std::get_if<PatternTable>(&table)) {
    const PatternAudit audit = session.audit(*patterns);
    context.print_either(audit_json(session.notation(), audit), audit_text(audit));
    return Exit::Done;
  }
  const TableAudit audit = session.audit(std::get<RingTable>(table));
  context.print_either(audit_json(session.notation(), audit), audit_text(session.game(), audit));
  return Exit::Done;
}

Exit run_table_bench(Context& context) {
  context.open_output();
  const TableTimings timings = context.session().time_table();
  context.print_either(timings_json(timings), timings_text(timings));
  return Exit::Done;
}

/// The command with the flags that bear on its table, for that table's first line.
std::string command_in_remark(const Flags& flags) {
  return fmt::format(
      "`notakto {} --claim {}{}{}{}{}{}`", flags.command.name, name_of(flags.claim),
      flags.seats == Seats::Both ? "" : fmt::format(" --seat {}", name_of(flags.seats)),
      flags.must_move ? " --must-move" : "", flags.whole_steps ? " --no-steps" : "",
      flags.budget ? fmt::format(" --budget {}", *flags.budget) : "",
      flags.seed ? fmt::format(" --seed {}", *flags.seed) : "");
}

Exit write_patterns(Context& context, TableOutput& output, const PatternSearch& search,
                    const std::string& remark) {
  context.host().stop_listening();
  const std::string toml =
      search.table->to_toml(remark + (search.was_stopped ? " It was stopped early." : ""));
  output.finish(toml, search_json(search, toml), search_text(search));
  return Exit::Done;
}

Exit run_table_find(Context& context) {
  context.session().game();  // a bad game is refused before the file is touched
  TableOutput output(context);
  return write_patterns(
      context, output,
      context.session().find_table({.is_interrupted = context.host().is_interrupted}),
      fmt::format("Made by {}.", command_in_remark(context.flags())));
}

Exit run_table_search(Context& context, bool is_repair) {
  Session& session = context.session();
  const Table table = session.editable_table();
  TableOutput output(context);
  const std::string remark = fmt::format(
      "Made from {} by {}.", std::visit([](const auto& own) { return own.name; }, table),
      command_in_remark(context.flags()));
  if (const auto* patterns = std::get_if<PatternTable>(&table)) {
    const Session::Watch watch{.is_interrupted = context.host().is_interrupted};
    return write_patterns(context, output, session.improve(*patterns, is_repair, watch), remark);
  }
  const TableSearch search = session.improve(std::get<RingTable>(table), is_repair);
  const std::string toml = search.table ? search.table->to_toml(remark) : "";
  output.finish(toml, search_json(search, toml), search_text(search, is_repair));
  if (search.table) return Exit::Done;
  return search.ran_out ? Exit::Inconclusive : Exit::Refuted;
}

void declare_table(Arguments& command) {
  command.operand("STRATEGY", command.flags().strategies, "A built-in table or a .toml file");
  command.require("STRATEGY");
}

void add_table_seed(Arguments& command) {
  command.number("--seed", command.flags().seed, 0, kNoLimit, "For its random choices (default 0)");
}

void add_must_move(Arguments& command) {
  command.flag("--must-move", command.flags().must_move,
               "The table never resigns, not even in a lost position");
}

void declare_table_search(Arguments& command) {
  declare_table(command);
  add_claim(command);
  add_seat(command);
  command.number("--budget", command.flags().budget, 1, kNoLimit,
                 "Tables to try at most (default 20000000; for patterns, some seconds' worth)");
  add_table_seed(command);
  add_time_limit(command);
}

void declare_table_shrink(Arguments& command) {
  declare_table_search(command);
  add_must_move(command);
  command.flag("--no-steps", command.flags().whole_steps,
               "No entry of a ring table is limited to odd or even steps");
}

void declare_table_find(Arguments& command) {
  Flags& flags = command.flags();
  add_game_operand(command);
  flags.claim = Claim::Wins;
  command.choice_of("--claim", flags.claim,
                    {Claim::Wins, Claim::Reachable, Claim::Optimal, Claim::Everywhere},
                    "What must hold (default wins, in the seat that wins)");
  add_seat(command);
  add_must_move(command);
  command.number("--budget", flags.budget, 1, kNoLimit,
                 "Steps of the local search; more give a smaller table (default: by the game)");
  add_table_seed(command);
  add_time_limit(command);
}

}  // namespace

Command table_definition() {
  return {.name = "table",
          .job = "Show, audit, repair, shrink, find or time a table",
          .examples =
              "notakto table audit rev-b\n"
              "notakto table repair ungolfed -o mended.toml"};
}

Command table_show_definition() {
  return {.name = "table show",
          .job = "Print a table to copy and edit, or draw its pictures",
          .examples =
              "notakto table show rev-b -o mine.toml\n"
              "notakto table show pictures-3x3 --format html -o card.html",
          .declare = declare_table,
          .run = run_table_show};
}

Command table_audit_definition() {
  return {.name = "table audit",
          .job = "Where each entry fires, and what breaks without it",
          .examples = "notakto table audit rev-b",
          .declare =
              [](Arguments& command) {
                declare_table(command);
                add_seat(command);
              },
          .run = run_table_audit};
}

Command table_repair_definition() {
  return {.name = "table repair",
          .job = "The fewest edits that make a claim hold",
          .examples = "notakto table repair ungolfed -o mended.toml",
          .declare = declare_table_search,
          .run = [](Context& context) { return run_table_search(context, true); },
          .samples_unasked = true,
          .prints_beside_output = true};
}

Command table_shrink_definition() {
  return {.name = "table shrink",
          .job = "The smallest table for a claim",
          .examples = "notakto table shrink rev-b --claim optimal -o small.toml",
          .declare = declare_table_shrink,
          .run = [](Context& context) { return run_table_search(context, false); },
          .samples_unasked = true,
          .prints_beside_output = true};
}

Command table_find_definition() {
  return {.name = "table find",
          .job = "Write a small pattern table for a claim, and prove it",
          .examples =
              "notakto table find 4x4 -o small.toml\n"
              "notakto table find --boards 2 --claim reachable --time-limit 10 -o two.toml",
          .declare = declare_table_find,
          .run = run_table_find,
          .samples_unasked = true,
          .prints_beside_output = true};
}

Command table_bench_definition() {
  const auto declare = [](Arguments& command) {
    declare_table(command);
    add_table_seed(command);
  };
  return {.name = "table bench",
          .job = "Time each matcher on a table, and check that they agree",
          .examples = "notakto table bench rev-b",
          .declare = declare,
          .run = run_table_bench,
          .samples_unasked = true};
}

}  // namespace notakto::commands
