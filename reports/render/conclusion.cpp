#include "reports/render/conclusion.hpp"

#include <algorithm>
#include <ranges>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/wording.hpp"

namespace notakto {
namespace {

std::string_view last_part(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// "bot.py", "run.sh" and "bot.js:choose", but not "0.5" or "python3.11".
bool looks_like_source(std::string_view word) {
  const std::string_view name = last_part(word.substr(0, word.find(':')));
  const std::string ending = lower_case(name.substr(std::min(name.rfind('.'), name.size())));
  const std::vector<std::string_view> endings =
      split_words(".py .js .mjs .cjs .ts .rb .sh .pl .lua .php .jl .r .jar", " ");
  return std::ranges::count(endings, ending) != 0;
}

std::string title_of_command(std::string_view command) {
  const std::vector<std::string_view> words = split_words(command, " \t\n'\"");
  // An adapter or a launcher comes before the bot that it runs.
  for (const std::string_view word : words | std::views::reverse) {
    if (looks_like_source(word)) return std::string(last_part(word));
  }
  const bool is_script = command.find_first_of(";|&<>$(") != std::string_view::npos;
  const auto program = std::ranges::find_if(words, [](std::string_view word) {
    return word.find('=') == std::string_view::npos && word != "exec" && word != "env";
  });
  return is_script || program == words.end() || last_part(*program).empty()
             ? "the bot"
             : std::string(last_part(*program));
}

std::string_view proved_words(Claim claim) {
  switch (claim) {
    case Claim::Wins:
      return "Always wins from the side that can force a win";
    case Claim::Reachable:
      return "Never loses a game that it should win";
    case Claim::Optimal:
      return "Always wins as fast, and loses as slowly, as can be";
    case Claim::Everywhere:
      return "Never gives a win away, from any position";
  }
  return {};
}

std::string refuted_words(const Verification& result) {
  const Coverage& coverage = result.coverage;
  const auto has = [&](FaultKind kind) {
    return coverage.count_of(kind) != 0 || result.counterexample->fault.kind == kind;
  };
  std::vector<std::string> deeds;
  if (has(FaultKind::Blunder) || has(FaultKind::Resigned))
    deeds.emplace_back(result.claim == Claim::Everywhere ? "give a win away from some positions"
                                                         : "lose a game that it should win");
  if (has(FaultKind::IllegalMove)) deeds.emplace_back("answer illegally");
  if (has(FaultKind::Crash)) deeds.emplace_back("crash");
  return deeds.empty() ? "Does not always make the best move" : "Can " + join(deeds, ", and can ");
}

}  // namespace

std::string title_of(const StrategyStudy& strategy) {
  return strategy.is_command ? title_of_command(strategy.name)
                             : std::string(last_part(strategy.name));
}

std::vector<std::string> titles_of(const Report& report) {
  std::vector<std::string> shortest;
  std::ranges::transform(report.strategies, std::back_inserter(shortest), title_of);
  std::vector<std::string> titles;
  for (std::size_t i = 0; i < shortest.size(); ++i) {
    const StrategyStudy& strategy = report.strategies[i];
    const bool is_shared = std::ranges::count(shortest, shortest[i]) > 1;
    const std::string title = is_shared && !strategy.is_command ? strategy.name : shortest[i];
    titles.push_back(std::ranges::count(titles, title) == 0 ? title
                                                            : fmt::format("{} ({})", title, i + 1));
  }
  return titles;
}

std::string report_subject(const Report& report) {
  const std::size_t count = report.strategies.size();
  return fmt::format(
      "{} on {}", count == 1 ? title_of(report.strategies[0]) : fmt::format("{} strategies", count),
      game_text(report.strategies[0].claims.front()));
}

const Verification& leading_claim(const StrategyStudy& strategy) {
  const auto found = std::ranges::find(strategy.claims, Claim::Reachable, &Verification::claim);
  return found == strategy.claims.end() ? strategy.claims.front() : *found;
}

std::string conclusion_sentence(const Verification& result) {
  if (result.counterexample) return refuted_words(result) + ".";
  if (is_no_fault_found(result)) return "No fault found.";
  if (result.verdict != Verdict::Proved) return "Neither proved nor refuted.";
  return fmt::format("{}{}.", proved_words(result.claim),
                     result.conditions.empty() ? "" : ", on a condition");
}

std::string proviso_sentences(const Verification& result) {
  if (result.verdict == Verdict::Inconclusive) return verdict_sentence(result);
  std::vector<std::string> sentences;
  if (result.seats != Seats::Both && result.claim != Claim::Everywhere)
    sentences.push_back(
        fmt::format("Only games in which it moves {} were checked.", name_of(result.seats)));
  for (const SeatResult& seat : result.by_seat) {
    if (result.counterexample && seat.seat && seat.verdict == Verdict::Proved)
      sentences.push_back(fmt::format("Nothing went wrong when it moved {}.", name_of(*seat.seat)));
  }
  if (const std::string clause = condition_clause(result); !clause.empty())
    sentences.push_back("This holds" + clause + ".");
  return join(sentences, " ");
}

std::string claim_question(const Verification& result, const std::string& subject) {
  const std::string_view boards = result.induction ? ", on any number of boards" : "";
  switch (result.claim) {
    case Claim::Wins:
      return fmt::format("Does {} always win from the side that can force a win{}?", subject,
                         boards);
    case Claim::Reachable:
      return fmt::format("Does {} win every game that it should win{}?", subject, boards);
    case Claim::Optimal:
      return fmt::format("Does {} win fastest and lose slowest?", subject);
    case Claim::Everywhere:
      return fmt::format("Does {} keep a win {}?", subject,
                         result.induction ? "on any number of boards"
                                          : "even in positions that its own play avoids");
  }
  return {};
}

std::string_view claim_answer(const Verification& result) {
  if (is_no_fault_found(result)) return "no fault found";
  if (result.verdict == Verdict::Inconclusive) return "not settled";
  return result.verdict == Verdict::Proved ? "yes" : "no";
}

std::string_view glossary() {
  return "A position is won if the player to move can force a win. To throw it is to give that win "
         "away, by resigning or by a losing move (a blunder). A fault is a throw, a crash, an "
         "illegal answer, or anything else that a claim forbids. A strategy's seat is whether it "
         "moves first or second.";
}

}  // namespace notakto
