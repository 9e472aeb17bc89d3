#include <algorithm>
#include <array>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/contenders.hpp"
#include "cli/context.hpp"
#include "cli/fault_file.hpp"
#include "cli/flag_sets.hpp"
#include "cli/signals.hpp"
#include "cli/wide_commands.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/certificate.hpp"
#include "reports/render/json.hpp"
#include "reports/render/render.hpp"
#include "reports/render/text_answers.hpp"
#include "reports/render/wording.hpp"
#include "solver/api/win_rates.hpp"

namespace notakto::cli {
namespace {

constexpr std::array<std::string_view, 4> kReportFiles{"report.html", "report.md", "report.json",
                                                       "report.xml"};

VerifyOptions verify_options(const Context& context) {
  const Flags& flags = context.flags();
  VerifyOptions options{.claim = flags.claim,
                        .seats = flags.seats,
                        .max_positions = flags.max_positions,
                        .first_fault = flags.first_fault,
                        .strict = flags.strict,
                        .keep_transcripts = flags.certificate.has_value()};
  options.on_confirmed = [&context](const Counterexample& found) {
    context.resources().notice(
        say("a fault was found. {}", printable(fault_sentence(context.game(), found))));
  };
  if (flags.from) options.from = context.start();
  if (flags.sample) options.sample = Sample{.games = *flags.sample, .seed = flags.seed.value_or(0)};
  return options;
}

Contender the_contender(const Context& context, const VerifyOptions& options) {
  const Flags& flags = context.flags();
  if (flags.strategies.size() + (flags.exec ? 1 : 0) != 1)
    fail("give one strategy: a built-in name, a file, or --exec COMMAND");
  return std::move(load_contenders(context, flags.strategies, flags.bot, options).front());
}

Verification verify_contender(const Context& context, const Contender& contender,
                              const VerifyOptions& options) {
  if (context.flags().any_boards) return context.workbench().verify_any_boards(contender, options);
  const GentleInterrupt interrupt;
  Resources resources = context.resources();
  resources.is_cancelled = [&] { return GentleInterrupt::poll() || resources.is_out_of_time(); };
  Verification result = context.workbench().verify(contender, options, resources);
  if (GentleInterrupt::has_come() && !result.counterexample) {
    for (const std::string& sentence : remark_sentences(result))
      resources.notice(say("{}", sentence));
    GentleInterrupt::give_way();
  }
  return result;
}

Exit exit_for(Verdict verdict) {
  if (verdict == Verdict::Proved) return Exit::Done;
  return verdict == Verdict::Refuted ? Exit::Refuted : Exit::Inconclusive;
}

std::string document(const Context& context, const Contender& contender, const Verification& result,
                     const VerifyOptions& options) {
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
    report.strategies[0].tree = context.workbench().explore(contender, options);
  return report_html(report);
}

Exit run_verify(Context& context) {
  if (const auto exit = try_verify_by_pairing(context)) return *exit;
  VerifyOptions options = verify_options(context);
  const Contender contender = the_contender(context, options);
  context.open_output();
  std::optional<AtomicFile> certificate;
  if (const auto& path = context.flags().certificate) certificate.emplace(*path);
  std::optional<FaultFile> faults;
  if (const auto& path = context.flags().faults) faults.emplace(*path, context, contender, options);

  const Verification result = verify_contender(context, contender, options);
  if (faults) faults->commit(result);
  const std::string text = document(context, contender, result, options);
  if (certificate && result.verdict == Verdict::Inconclusive) {
    context.resources().notice(say("no certificate was written: the result is inconclusive"));
  } else if (certificate) {
    write_certificate(contender.study.name, result, context.workbench().certify(result, options),
                      [&](std::string_view line) { certificate->write(line); });
    context.require_inputs_unchanged();
    certificate->commit();
  }
  context.print(text);
  return exit_for(result.verdict);
}

Exit run_move(Context& context) {
  const Notation& notation = context.notation();
  const Game& game = context.game();
  // With --exec, the one operand is the position.
  std::vector<std::string> operands = context.flags().strategies;
  std::ranges::copy(context.flags().positions, std::back_inserter(operands));
  if (operands.size() != (context.flags().exec ? 1U : 2U))
    fail("move needs a strategy and a position");
  const Position written = notation.read_live_position(operands.back());
  operands.pop_back();
  const Position position = game.normal(written);
  BotOptions bot = context.flags().bot;
  bot.memory = bot.memory.value_or(Memory::None);
  const std::vector<Contender> contenders =
      load_contenders(context, operands, bot, {.from = position});
  context.open_output();

  const MoveAnswer answer = context.workbench().move(contenders.front(), position);
  if (answer.halt) {
    context.resources().notice(*answer.halt);
    return Exit::Inconclusive;
  }
  if (!answer.chance.empty()) {
    context.resources().notice(
        say("these moves are a sample, with --seed {}, of its chance from {}", bot.seed,
            join(answer.chance, ", ")));
  }
  if (context.flags().format == Format::Json) {
    context.print(move_json(notation, written, answer.moves, answer.explanation));
  } else {
    context.print_text(move_text(notation, written, answer.moves, answer.explanation));
  }
  return Exit::Done;
}

Exit run_report(Context& context) {
  const Flags& flags = context.flags();
  if (!flags.output) fail("report needs a folder to write to: -o DIR");

  std::vector<std::string> names = flags.strategies;
  if (names.empty() && !flags.exec) names = default_strategies(context.game());
  VerifyOptions options = verify_options(context);
  options.on_confirmed = nullptr;  // each claim would say it again
  const std::vector<Contender> contenders = load_contenders(context, names, flags.bot, options);

  const std::filesystem::path folder = *flags.output;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("cannot create the folder {}: {}", folder.string(), error.message());
  const auto& [html_name, markdown_name, json_name, junit_name] = kReportFiles;
  AtomicFile html(folder / html_name);
  AtomicFile markdown(folder / markdown_name);
  AtomicFile json(folder / json_name);
  AtomicFile junit(folder / junit_name);

  Report report = context.workbench().study(contenders, options);
  add_win_rates(report, context.workbench(), contenders, options);
  context.require_inputs_unchanged();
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

}  // namespace

Command verify_definition() {
  const auto declare = [](Arguments& command) {
    add_strategy_operand(command);
    add_claim(command);
    add_walk(command);
    add_bot(command);
    command.file("--certificate", FileUse::Write, command.flags().certificate,
                 "Write evidence for notakto-check");
    command.file("--faults", FileUse::Write, command.flags().faults,
                 "Write every fault, as one line of JSON");
  };
  return {.name = "verify",
          .job = "Prove or refute one claim about a strategy",
          .examples =
              "notakto verify my_bot.py:choose --boards 3\n"
              "notakto verify rev-b --claim optimal\n"
              "notakto verify quotient --boards any --certificate proof.txt\n"
              "notakto verify pairing --game 8x8 --seat second --claim wins\n"
              "notakto verify --exec ./bot --first-fault",
          .declare = declare,
          .run = run_verify,
          .takes_any_boards = true,
          .writes_junit = true,
          .takes_wide_games = true};
}

Command move_definition() {
  const auto declare = [](Arguments& command) {
    add_strategy_operand(command);
    command.operand("POSITION", command.flags().positions, "Such as XX./.X./... or 'A4 A1 A0'");
    add_bot(command);
  };
  return {.name = "move",
          .job = "Show a strategy's answer, and what gave it",
          .examples =
              "notakto move rev-b 'A4 A0'\n"
              "notakto move rev-b 1 --bit-order 7,6,5,8,0,4,1,2,3\n"
              "notakto move rev-a -- ----x----",
          .declare = declare,
          .run = run_move};
}

Command report_definition() {
  const auto declare = [](Arguments& command) {
    command.operands("STRATEGY", command.flags().strategies,
                     "Default: rev-b rev-a ungolfed quotient");
    add_walk(command);
    add_bot(command);
  };
  return {.name = "report",
          .job = "Check every claim, and write the results to a folder in every format",
          .examples =
              "notakto report -o out\n"
              "notakto report old.py:choose new.js:choose mine.toml -o out\n"
              "notakto report --exec ./bot --boards 2 -o out",
          .declare = declare,
          .run = run_report,
          .writes_junit = true,
          .prints_beside_output = true,
          .files_in_output = kReportFiles};
}

}  // namespace notakto::cli
