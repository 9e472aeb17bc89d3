#include "core/strategy/pattern_matcher.hpp"
#include "core/strategy/pattern_strategy.hpp"
#include "core/support/sort_unique.hpp"
#include "solver/tools/patterns/pattern_arena.hpp"
#include "solver/tools/patterns/pattern_tools.hpp"

namespace notakto {
namespace {

void count_firings(const Oracle& oracle, Seats seats, const Resources& resources,
                   PatternAudit& audit) {
  PatternArena arena(audit.table, oracle, {.seats = seats}, resources);
  const ScalarPatternMatcher match(audit.table);
  ScalarPatternMatcher::Fired fired;
  arena.walk([&](PatternArena::Id turn, Position& moves) {
    fired.clear();
    match(arena.position(turn), moves, &fired);
    sort_unique(fired);
    for (const std::uint32_t number : fired) {
      PatternAudit::Entry& entry = audit.entries[number];
      if (entry.classes++ == 0) entry.first_position = audit.table.seen(arena.position(turn));
    }
    return true;
  });
}

}  // namespace

PatternAudit audit_patterns(const PatternTable& table, const OracleFor& oracle_for, Seats seats,
                            const Resources& resources) {
  // In positions walked and orientations prepared. It comes to some seconds.
  constexpr std::uint64_t kMostEffort = 50'000'000;
  std::uint64_t effort = 0;
  const auto check = [&](const PatternTable& version, Claim claim) {
    const auto oracle = oracle_for(need_of(claim));
    Verification result = verify(*make_pattern_strategy(version, oracle->game()), *oracle,
                                 {.claim = claim, .seats = seats, .first_fault = true}, resources);
    effort += result.coverage.positions + (10 * table.size() * table.turnings->most());
    return result;
  };
  PatternAudit audit{.table = table, .entries = std::vector<PatternAudit::Entry>(table.size())};
  for (const Claim claim : {Claim::Wins, Claim::Reachable, Claim::Optimal, Claim::Everywhere}) {
    const Verification result = check(table, claim);
    if (result.verdict == Verdict::Proved) audit.holds.push_back(claim);
    // The two that follow ask for more, and distances are dear.
    if (claim == Claim::Reachable && result.verdict == Verdict::Refuted) break;
  }
  count_firings(*oracle_for(Need::Outcomes), seats, resources, audit);
  for (effort = 0; audit.left_out < table.size() && effort < kMostEffort; ++audit.left_out) {
    resources.progress("pictures left out", audit.left_out, table.size());
    for (const Claim claim : audit.holds) {
      if (const auto found = check(table.without(audit.left_out), claim).counterexample)
        audit.entries[audit.left_out].breaks.emplace_back(claim, *found);
    }
  }
  return audit;
}

}  // namespace notakto
