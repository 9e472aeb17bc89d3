// Tools for ring tables. Each needs an oracle for one 3x3 board.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/strategy/ring_table.hpp"
#include "solver/verify/verify.hpp"

namespace notakto {

struct EntryAudit {
  struct Breakage {
    Claim claim;
    std::uint64_t faults;
    Counterexample counterexample;
  };

  std::size_t list;
  RingEntry entry;
  /// The live boards in which the entry gives a move that is played.
  std::vector<CellSet> fires_in;
  /// Those of them that arise in the table's own games.
  std::vector<CellSet> fires_in_own_games;
  /// The claims that hold with the entry and fail without it.
  std::vector<Breakage> breaks;
  /// How many more positions are thrown without it, of all live ones. It can be negative.
  std::int64_t more_thrown_without = 0;
};

struct TableAudit {
  RingTable table;
  std::vector<Claim> holds;
  std::vector<EntryAudit> entries;
};

TableAudit audit_table(const RingTable& table, const Oracle& oracle);

struct TableSearch {
  static constexpr std::uint64_t kDefaultBudget = 20'000'000;

  Claim claim;
  /// Absent if there is none, or the budget ran out.
  std::optional<RingTable> table;
  bool ran_out = false;
  /// No answer has fewer edits, or entries, than this.
  std::size_t least = 0;
  std::uint64_t tables_tried = 0;
  /// For a repair, in words.
  std::vector<std::string> edits;
  /// What was searched, in words.
  std::string family;
  /// Of `table`, as read back from its TOML.
  std::optional<Verification> verification;
};

/// The fewest additions, removals and replacements of entries that make `claim` hold.
TableSearch repair_table(const RingTable& table, const Oracle& oracle, Claim claim,
                         std::uint64_t budget, const Resources& resources = {});
/// The fewest entries for `claim`, among tables that choose lists as `table` does and play any
/// match.
TableSearch shrink_table(const RingTable& table, const Oracle& oracle, Claim claim,
                         std::uint64_t budget, const Resources& resources = {});

/// Reads `search.table` back from its TOML, and verifies that. Throws unless it is proved.
void verify_as_written(TableSearch& search, const Oracle& oracle);

}  // namespace notakto
