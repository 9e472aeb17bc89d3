#include <algorithm>
#include <array>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/contenders.hpp"
#include "core/support/fail.hpp"
#include "reports/render/certificate.hpp"
#include "reports/render/json.hpp"
#include "reports/render/render.hpp"
#include "reports/render/text_answers.hpp"
#include "reports/render/wording.hpp"
#include "solver/verify/induction.hpp"

namespace notakto::cli {
namespace {

VerifyOptions verify_options(const Context& context) {
  const Flags& flags = context.flags();
  VerifyOptions options{.claim = flags.claim,
                        .seats = flags.seats,
                        .max_positions = flags.max_positions,
                        .keep_transcripts = flags.certificate.has_value()};
  if (flags.from) options.from = context.start();
  if (flags.sample) options.sample = Sample{.games = *flags.sample, .seed = flags.seed.value_or(0)};
  return options;
}

Contender the_contender(const Context& context, LazyOracle& oracle) {
  if (context.flags().strategies.size() + (context.flags().exec ? 1 : 0) != 1) {
    fail("give one strategy: a built-in name, a file, or --exec COMMAND");
  }
  return std::move(load_contenders(context, context.flags().strategies, oracle).front());
}

Verification verify_contender(const Context& context, Strategy& strategy, LazyOracle& oracle,
                              const VerifyOptions& options) {
  if (!context.flags().any_boards)
    return verify(strategy, *oracle.get(), options, context.resources());
  const auto* quotient = dynamic_cast<const QuotientStrategy*>(&strategy);
  if (quotient == nullptr)
    fail("--boards any needs a quotient table; give the others a number of boards");
  return verify_any_boards(quotient->table(), context.game().dead_boards(), options,
                           context.resources());
}

std::string document(const Context& context, Contender& contender, const Verification& result,
                     const Oracle& oracle) {
  const Format format = context.flags().format;
  const std::string& name = contender.study.name;
  if (format == Format::Text) return verification_text(name, result, context.style());
  if (format == Format::Json)
    return verification_json(name, context.notation(), result, context.seconds());
  Report report{.game = result.game,
                .from = result.from,
                .command = verify_command(contender.study, result),
                .strategies = {contender.study}};
  report.strategies[0].claims = {result};
  if (format == Format::Markdown) return report_markdown(report);
  if (format == Format::Junit) return report_junit(report);
  if (!result.induction)
    report.strategies[0].tree = explore(*contender.strategy, oracle, result.from, result.seats);
  return report_html(report);
}

}  // namespace

Exit run_verify(Context& context) {
  const VerifyOptions options = verify_options(context);
  LazyOracle oracle(context, options);
  Contender contender = the_contender(context, oracle);
  context.open_output();
  std::optional<AtomicFile> certificate;
  if (const auto& path = context.flags().certificate) certificate.emplace(*path);

  const Verification result = verify_contender(context, *contender.strategy, oracle, options);
  const std::shared_ptr<const Oracle> judged_by =
      result.induction ? make_oracle(result.game, result.from, context.resources()) : oracle.get();
  const std::string text = document(context, contender, result, *judged_by);
  if (certificate && result.verdict == Verdict::Inconclusive) {
    context.resources().notice("no certificate was written: the result is inconclusive");
  } else if (certificate) {
    write_certificate(contender.study.name, result, *judged_by, context.resources(),
                      [&](std::string_view line) { certificate->write(line); });
    certificate->commit();
  }
  context.print(text);
  return std::array{Exit::Done, Exit::Refuted,
                    Exit::Inconclusive}[static_cast<std::size_t>(result.verdict)];
}

Exit run_move(Context& context) {
  const Notation& notation = context.notation();
  const Game& game = context.game();
  // With --exec, the one operand is the position.
  std::vector<std::string> operands = context.flags().strategies;
  std::ranges::copy(context.flags().positions, std::back_inserter(operands));
  if (operands.size() != (context.flags().exec ? 1U : 2U))
    fail("move needs a strategy and a position");
  if (context.flags().memory != Memory::None)
    fail("a position alone does not fix the move of a bot with memory");
  const Position written = notation.read_live_position(operands.back());
  operands.pop_back();
  const Position position = game.normal(written);
  LazyOracle oracle(context, {.from = position});
  const std::vector<Contender> contenders = load_contenders(context, operands, oracle);
  Strategy& strategy = *contenders.front().strategy;
  context.open_output();

  const Replies replies = strategy.ask(Turns(position, {}), game.boards());
  strategy.restart();
  if (!replies.stopped.empty()) {
    context.resources().notice(replies.stopped);
    return Exit::Inconclusive;
  }
  if (const Failure* failure = replies.failure_at(0))
    fail("the strategy gave no move: {}", failure->reason);
  const std::vector<Move> moves = moves_in(replies.moves[0]);
  for (const Move move : moves) {
    if (const auto why = notation.objection(position, move)) fail("the strategy's move {}", *why);
  }
  if (context.flags().format == Format::Json) {
    context.print(move_json(notation, written, moves, strategy.explain(position)));
  } else {
    context.print_text(move_text(notation, written, moves, strategy.explain(position)));
  }
  return Exit::Done;
}

Exit run_report(Context& context) {
  const Flags& flags = context.flags();
  if (!flags.output) fail("report needs a folder to write to: -o DIR");

  std::vector<std::string> names = flags.strategies;
  if (names.empty() && !flags.exec) names = default_strategies(context.game());
  const VerifyOptions options = verify_options(context);
  LazyOracle oracle(context, options);
  const std::vector<Contender> contenders = load_contenders(context, names, oracle);

  const std::filesystem::path folder = *flags.output;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("cannot create the folder {}: {}", folder.string(), error.message());
  AtomicFile html(folder / "report.html");
  AtomicFile markdown(folder / "report.md");
  AtomicFile json(folder / "report.json");
  AtomicFile junit(folder / "report.xml");

  Report report = study(contenders, *oracle.get(), options, context.resources());
  report.command = report_command(context, names);
  html.write(report_html(report));
  markdown.write(report_markdown(report));
  json.write(report_json(context.notation(), report));
  junit.write(report_junit(report));
  for (AtomicFile* file : {&html, &markdown, &json, &junit}) file->sync();
  for (AtomicFile* file : {&html, &markdown, &json, &junit}) file->commit();

  if (flags.format == Format::Json) {
    context.print(report_json(context.notation(), report));
  } else {
    context.print(report_summary_text(report, folder.string(), context.style()));
  }
  return Exit::Done;
}

}  // namespace notakto::cli
