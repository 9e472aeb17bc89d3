#include <algorithm>

#include "commands/commands.hpp"
#include "commands/context.hpp"
#include "commands/flag_sets.hpp"
#include "reports/render/evaluation.hpp"

namespace notakto::commands {
namespace {

std::string evaluation_document(const Context& context, std::span<const Evaluation> results) {
  switch (context.flags().format) {
    case Format::Json:
      return evaluation_json(results, context.seconds());
    case Format::Markdown:
      return evaluation_markdown(results);
    case Format::Html:
      return evaluation_html(results);
    default:
      return evaluation_text(results);
  }
}

Exit run_evaluate(Context& context) {
  context.open_output();
  const std::vector<Evaluation> results = context.session().evaluate();
  context.print(evaluation_document(context, results));
  const bool halted =
      std::ranges::any_of(results, [](const auto& each) { return each.halt.has_value(); });
  return halted ? Exit::Inconclusive : Exit::Done;
}

void declare_evaluate(Arguments& command) {
  Flags& flags = command.flags();
  command.operands("STRATEGY", flags.strategies, "As for verify; several are compared");
  add_seat(command);
  add_from(command);
  command.share("--error-rate", flags.error_rate,
                "Add an opponent that plays at random with chance P, and else perfectly");
  command.number("--max-positions", flags.max_positions, 1, kNoLimit,
                 "Sample if the games of one seat hold more than N");
  command.number("--sample", flags.sample, 1, 1'000'000'000,
                 "Play N games against each opponent, in place of exact rates");
  command.file("--positions", FileUse::Read, flags.test_set,
               "Score its moves in these positions, in place of games");
  for (const char* other : {"--seat", "--error-rate", "--max-positions", "--sample"})
    command.exclude("--positions", other);
  add_time_limit(command);
  add_bot(command);
}

}  // namespace

Command evaluate_definition() {
  return {.name = "evaluate",
          .job = "Find a strategy's exact chance of winning against several opponents",
          .examples =
              "notakto evaluate random --game 4x4 --error-rate 0.1\n"
              "notakto evaluate old.py:choose new.py:choose --format html -o compared.html\n"
              "notakto evaluate net.py:choose --game 5x5 --positions test.csv",
          .declare = declare_evaluate,
          .run = run_evaluate,
          .samples_unasked = true};
}

}  // namespace notakto::commands
