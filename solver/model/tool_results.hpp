// What the tools for tables find.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/strategy/table.hpp"
#include "solver/model/verification.hpp"

namespace notakto {

/// What a search for a table is after.
struct TableGoal {
  Claim claim = Claim::Reachable;
  Seats seats = Seats::Both;
  /// It never resigns in its own games, not even in a lost position.
  bool must_move = false;
  /// No entry of a ring table is limited to odd or even steps.
  bool whole_steps = false;
  std::optional<std::uint64_t> budget;
  std::uint64_t seed = 0;
};

/// The seats in which the claim asks something. Refuses `wins` in a seat that is lost.
std::vector<Seat> seats_for(const TableGoal& goal, bool first_wins, const Game& game);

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

struct TableSearch {
  static constexpr std::uint64_t kDefaultBudget = 20'000'000;

  Claim claim;
  Seats seats = Seats::Both;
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

struct PatternAudit {
  struct Entry {
    /// The classes of positions in the table's own games in which it gives a move.
    std::uint64_t classes = 0;
    Position first_position;
    /// The claims that hold with it and fail without it.
    std::vector<std::pair<Claim, Counterexample>> breaks;
  };

  PatternTable table;
  std::vector<Claim> holds;
  std::vector<Entry> entries;
  /// So many pictures, from the first on, were tried left out. The rest have no `breaks`.
  std::size_t left_out = 0;
};

struct PatternSearch {
  struct Attempt {
    std::string method;
    std::size_t size;
  };

  TableGoal goal;
  /// Always there once the search is over, and proved in so many `positions`.
  std::optional<PatternTable> table;
  std::uint64_t positions = 0;
  /// A repair has edits, in words; the other searches have attempts.
  std::vector<std::string> edits;
  std::vector<Attempt> attempts;
  bool was_stopped = false;
};

struct TableTimings {
  struct Matcher {
    std::string name;
    double nanoseconds = 0;
    /// The positions in which its answers were set beside the others'.
    std::size_t compared = 0;
  };

  /// The literal one comes first.
  std::vector<Matcher> matchers;
  std::string instructions;
};

}  // namespace notakto
