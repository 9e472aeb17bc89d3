#include <algorithm>

#include "core/strategy/ring_strategy.hpp"
#include "core/support/fail.hpp"
#include "solver/tools/ring_arena.hpp"
#include "solver/tools/table_tools.hpp"

namespace notakto {
namespace {

Verification verify_table(const RingTable& table, const Oracle& oracle, Claim claim,
                          Seats seats = Seats::Both) {
  RingStrategy strategy(table, oracle.game());
  return verify(strategy, oracle, {.claim = claim, .seats = seats}, {});
}

void find_firings(const RingStrategy& strategy, const RingArena::Reach& own_games,
                  std::size_t index, const Rules& rules, EntryAudit& audit) {
  const RingTable& table = strategy.table();
  LiveBoards boards(rules, CellSet());
  while (const auto marks = boards.next()) {
    const std::uint64_t board = table.bit_order.encode(*marks);
    if (table.list_for(board) != audit.list ||
        std::ranges::count(strategy.played_matches(*marks), index, &RingMatch::entry) == 0) {
      continue;
    }
    audit.fires_in.push_back(*marks);
    if (own_games.contains[board]) audit.fires_in_own_games.push_back(*marks);
  }
}

}  // namespace

TableAudit audit_table(const RingTable& table, const Oracle& oracle) {
  TableAudit audit{.table = table};
  for (const Claim claim : {Claim::Wins, Claim::Reachable, Claim::Optimal, Claim::Everywhere}) {
    if (verify_table(table, oracle, claim).verdict == Verdict::Proved) audit.holds.push_back(claim);
  }
  const auto thrown_by = [&](const RingTable& version) {
    return static_cast<std::int64_t>(
        verify_table(version, oracle, Claim::Everywhere).coverage.thrown);
  };
  const std::int64_t thrown = thrown_by(table);
  const RingStrategy strategy(table, oracle.game());
  RingArena::Reach own_games;
  RingArena(table, oracle, {.claim = Claim::Reachable})
      .walk(own_games, LookupMatcher(table), [](RingBoard, RingBoard) { return true; });

  for (std::size_t list = 0; list < table.lists.size(); ++list) {
    for (std::size_t index = 0; index < table.lists[list].size(); ++index) {
      EntryAudit entry{.list = list, .entry = table.lists[list][index]};
      find_firings(strategy, own_games, index, oracle.game().rules(), entry);
      RingTable without = table;
      without.lists[list].erase(without.lists[list].begin() + static_cast<std::ptrdiff_t>(index));
      entry.more_thrown_without = thrown_by(without) - thrown;
      for (const Claim claim : audit.holds) {
        const Verification result = verify_table(without, oracle, claim);
        if (result.counterexample)
          entry.breaks.push_back({claim, result.coverage.faults, *result.counterexample});
      }
      audit.entries.push_back(std::move(entry));
    }
  }
  return audit;
}

void verify_as_written(TableSearch& search, const Oracle& oracle) {
  if (!search.table) return;
  const RingTable written =
      RingTable::from_toml(TomlValue::parse(search.table->to_toml(""), "the new table"), "");
  const Verification& result =
      search.verification.emplace(verify_table(written, oracle, search.claim, search.seats));
  if (result.verdict != Verdict::Proved)
    fail("the search gave a table that the verifier does not prove");
}

}  // namespace notakto
