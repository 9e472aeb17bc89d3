#include <pugixml.hpp>
#include <sstream>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/render.hpp"
#include "reports/render/wording.hpp"

namespace notakto {
namespace {

/// XML cannot hold control characters, even escaped.
void set_lines(pugi::xml_node element, std::string_view text) {
  std::string lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  element.text() = (lines + printable(text)).c_str();
}

void set_attribute(pugi::xml_node element, const char* name, std::string_view value) {
  element.append_attribute(name) = printable(value).c_str();
}

void count_into(pugi::xml_node element, const char* attribute, const std::string& descendant) {
  element.append_attribute(attribute) = element.select_nodes((".//" + descendant).c_str()).size();
}

void add_totals(pugi::xml_node element) {
  count_into(element, "tests", "testcase");
  count_into(element, "failures", "failure");
  count_into(element, "errors", "error");
}

std::string example_lines(const Verification& result, const Counterexample& found) {
  return fmt::format("{}\n\n{}\n{}", join(counterexample_sentences(result.game, found), "\n"),
                     frames_text(result, found, Style()), join(found.stderr_lines, "\n"));
}

/// An unfinished check is an error, not a skip, so that it cannot leave a build green.
void add_test_case(pugi::xml_node suite, const StrategyStudy& strategy, const Verification& result,
                   const SeatResult& seat, const std::string& name) {
  pugi::xml_node test = suite.append_child("testcase");
  set_attribute(test, "classname", strategy.name);
  set_attribute(test, "name", name);
  if (const auto& found = seat.counterexample) {
    const pugi::xml_node failure = test.append_child("failure");
    set_attribute(failure, "type", name_of(found->fault.kind));
    set_attribute(failure, "message", counterexample_sentences(result.game, *found).front());
    std::string text = example_lines(result, *found);
    for (const Counterexample& other : seat.other_kinds)
      text += "\n\n" + example_lines(result, other);
    set_lines(failure, text);
  } else if (seat.verdict != Verdict::Proved) {
    set_attribute(test.append_child(seat.is_vacuous() && !result.induction ? "skipped" : "error"),
                  "message",
                  fmt::format("{}: {}", seat.is_vacuous() ? "inconclusive" : seat_verdict(seat),
                              doubt_text(seat.doubt)));
  }
  std::vector<std::string> notes = remark_sentences(result);
  if (!result.conditions.empty())
    notes.insert(notes.begin(),
                 fmt::format("{}: {}", name_of(result.verdict), verdict_sentence(result)));
  for (std::string& assumption : with_flags(result.assumptions))
    notes.push_back(std::move(assumption));
  if (result.induction) notes.push_back(induction_sentence(*result.induction));
  if (!result.by_seat.empty()) notes.push_back(coverage_text(seat.coverage));
  notes.push_back(verify_command(strategy, result));
  set_lines(test.append_child("system-out"), join(notes, "\n"));
}

}  // namespace

std::string report_junit(const Report& report) {
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set_attribute(declaration, "version", "1.0");
  set_attribute(declaration, "encoding", "UTF-8");
  pugi::xml_node all = document.append_child("testsuites");
  set_attribute(all, "name", "notakto");
  for (const StrategyStudy& strategy : report.strategies) {
    const pugi::xml_node suite = all.append_child("testsuite");
    set_attribute(suite, "name", strategy.name);
    for (const Verification& result : strategy.claims) {
      if (result.induction || result.by_seat.empty()) {
        const SeatResult whole{.verdict = result.verdict,
                               .doubt = result.doubt,
                               .counterexample = result.counterexample};
        add_test_case(suite, strategy, result, whole, claim_title(result));
        continue;
      }
      for (const SeatResult& seat : result.by_seat)
        add_test_case(suite, strategy, result, seat, claim_title(result) + ", " + seat_title(seat));
    }
    add_totals(suite);
    count_into(suite, "skipped", "skipped");
  }
  add_totals(all);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace notakto
