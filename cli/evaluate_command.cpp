#include <algorithm>

#include "cli/commands.hpp"
#include "cli/contenders.hpp"
#include "cli/context.hpp"
#include "cli/flag_sets.hpp"
#include "cli/share_flag.hpp"
#include "reports/render/evaluation.hpp"
#include "solver/api/evaluate.hpp"

namespace notakto::cli {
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
  const Flags& flags = context.flags();
  const Workbench& workbench = context.workbench();
  if (flags.strategies.empty() && !flags.exec)
    fail("give one strategy or more: built-in names, files, or --exec COMMAND");
  const Position from = context.start();
  const EvaluateOptions options{.seats = flags.seats,
                                .from = from,
                                .error_rate = flags.error_rate,
                                .max_positions = flags.max_positions,
                                .games = flags.sample,
                                .seed = flags.seed.value_or(0)};
  std::optional<BoardBatch> test_set;
  if (flags.test_set) test_set = read_test_set(workbench, *flags.test_set, from);
  const std::vector<Contender> contenders =
      load_contenders(context, flags.strategies, flags.bot,
                      {.seats = flags.seats, .from = flags.from ? from : Position()});
  context.open_output();

  std::vector<Evaluation> results;
  results.reserve(contenders.size());
  for (const Contender& contender : contenders) {
    results.push_back(at_place(printable(contender.study.name), [&] {
      return test_set ? evaluate_on(workbench, contender, from, *test_set)
                      : evaluate(workbench, contender, options, context.resources());
    }));
  }
  context.print(evaluation_document(context, results));
  const bool halted =
      std::ranges::any_of(results, [](const auto& each) { return each.halt.has_value(); });
  return halted ? Exit::Inconclusive : Exit::Done;
}

void declare_evaluate(Arguments& command) {
  Flags& flags = command.flags();
  command.operands("STRATEGY", flags.strategies, "As for verify; several are compared");
  command.choice_of("--seat", flags.seats, {Seats::First, Seats::Second, Seats::Both},
                    "Who the strategy is (default both)");
  add_from(command);
  add_share(command, "--error-rate", flags.error_rate,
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

}  // namespace notakto::cli
