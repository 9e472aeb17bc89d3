#include "commands/commands.hpp"
#include "commands/context.hpp"
#include "commands/flag_sets.hpp"
#include "commands/table_output.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/json.hpp"
#include "reports/render/text_answers.hpp"

namespace notakto::commands {
namespace {

Exit run_table_show(Context& context) {
  const std::string toml = context.session().show_table();
  context.open_output();
  context.print_either(table_json(toml), toml);
  return Exit::Done;
}

Exit run_table_audit(Context& context) {
  Session& session = context.session();
  const RingTable table = session.ring_table();
  context.open_output();
  const TableAudit audit = session.audit(table);
  context.print_either(audit_json(session.notation(), audit), audit_text(session.game(), audit));
  return Exit::Done;
}

Exit run_table_search(Context& context, bool is_repair) {
  const Flags& flags = context.flags();
  const RingTable table = context.session().ring_table();
  TableOutput output(context);
  const TableSearch search = context.session().improve(table, is_repair);
  const std::string remark =
      fmt::format("Made from {} by `notakto table {} --claim {}`.", table.name,
                  is_repair ? "repair" : "shrink", name_of(flags.claim));
  const std::string toml = search.table ? search.table->to_toml(remark) : "";
  output.finish(toml, search_json(search, toml), search_text(search, is_repair));
  if (search.table) return Exit::Done;
  return search.ran_out ? Exit::Inconclusive : Exit::Refuted;
}

void declare_table(Arguments& command) {
  command.operand("STRATEGY", command.flags().strategies, "A built-in table or a .toml file");
  command.require("STRATEGY");
}

void declare_table_search(Arguments& command) {
  declare_table(command);
  add_claim(command);
  command.number("--budget", command.flags().budget, 1, kNoLimit,
                 "Tables to try at most (default 20000000)");
}

}  // namespace

Command table_definition() {
  return {.name = "table",
          .job = "Show, audit, repair or shrink a ring table",
          .examples =
              "notakto table audit rev-b\n"
              "notakto table repair ungolfed -o mended.toml"};
}

Command table_show_definition() {
  return {.name = "table show",
          .job = "Print a table, to copy and edit",
          .examples = "notakto table show rev-b -o mine.toml",
          .declare = declare_table,
          .run = run_table_show};
}

Command table_audit_definition() {
  return {.name = "table audit",
          .job = "Where each entry fires, and what breaks without it",
          .examples = "notakto table audit rev-b",
          .declare = declare_table,
          .run = run_table_audit};
}

Command table_repair_definition() {
  return {.name = "table repair",
          .job = "The fewest edits that make a claim hold",
          .examples = "notakto table repair ungolfed -o mended.toml",
          .declare = declare_table_search,
          .run = [](Context& context) { return run_table_search(context, true); },
          .prints_beside_output = true};
}

Command table_shrink_definition() {
  return {.name = "table shrink",
          .job = "The smallest table for a claim",
          .examples = "notakto table shrink rev-b --claim optimal -o small.toml",
          .declare = declare_table_search,
          .run = [](Context& context) { return run_table_search(context, false); },
          .prints_beside_output = true};
}

}  // namespace notakto::commands
