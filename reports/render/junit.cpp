#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/render.hpp"
#include "reports/render/wording.hpp"

namespace notakto {
namespace {

struct JunitTotals {
  int tests = 0;
  int failures = 0;
  int errors = 0;
  int skipped = 0;

  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests, failures,
                       errors, skipped);
  }
};

/// An unfinished check is an error, not a skip, so that it cannot leave a build green.
std::string test_case(const StrategyStudy& strategy, const Verification& result,
                      const SeatResult& seat, const std::string& name, JunitTotals& suite,
                      JunitTotals& all) {
  const auto count = [&](int JunitTotals::* field) {
    ++(suite.*field);
    ++(all.*field);
  };
  count(&JunitTotals::tests);
  std::string body;
  if (const auto& found = seat.counterexample) {
    count(&JunitTotals::failures);
    const std::vector<std::string> sentences = counterexample_sentences(result.game, *found);
    body = fmt::format("      <failure type=\"{}\" message=\"{}\">{}</failure>\n",
                       name_of(found->fault.kind), markup_text(sentences.front()),
                       markup_lines(fmt::format("{}\n\n{}\n{}", join(sentences, "\n"),
                                                frames_text(result, *found, Style()),
                                                join(found->stderr_lines, "\n"))));
  } else if (seat.verdict != Verdict::Proved) {
    count(seat.is_vacuous ? &JunitTotals::skipped : &JunitTotals::errors);
    body = fmt::format("      <{} message=\"inconclusive: {}\"/>\n",
                       seat.is_vacuous ? "skipped" : "error", markup_text(seat.reason));
  }
  std::vector<std::string> notes = result.assumptions;
  notes.push_back(result.induction ? induction_sentence(*result.induction)
                                   : coverage_text(seat.coverage));
  notes.push_back(verify_command(strategy, result));
  return fmt::format(
      "    <testcase classname=\"{}\" name=\"{}\">\n{}      <system-out>{}</system-out>\n    "
      "</testcase>\n",
      markup_text(strategy.name), name, body, markup_lines(join(notes, "\n")));
}

}  // namespace

std::string report_junit(const Report& report) {
  JunitTotals all;
  std::string suites;
  for (const StrategyStudy& strategy : report.strategies) {
    JunitTotals suite;
    std::string cases;
    for (const Verification& result : strategy.claims) {
      if (result.induction || result.by_seat.empty()) {
        const SeatResult whole{.verdict = result.verdict,
                               .reason = result.reason,
                               .counterexample = result.counterexample};
        cases += test_case(strategy, result, whole, claim_title(result), suite, all);
        continue;
      }
      for (const SeatResult& seat : result.by_seat) {
        cases += test_case(strategy, result, seat, claim_title(result) + ", " + seat_title(seat),
                           suite, all);
      }
    }
    suites += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n",
                          markup_text(strategy.name), suite.attributes(), cases);
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"notakto\" "
      "{}>\n{}</testsuites>\n",
      all.attributes(), suites);
}

}  // namespace notakto
