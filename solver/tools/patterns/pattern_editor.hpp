#pragma once

#include <optional>
#include <string>

#include "core/support/random.hpp"
#include "solver/tools/patterns/pattern_arena.hpp"

namespace notakto {

/// Changes a table one picture at a time, and plays each version through the arena. Its effort is
/// counted and not timed, so that a seed gives the same table on every machine.
class PatternEditor {
 public:
  PatternEditor(PatternArena& arena, const TableGoal& goal, const Resources& resources)
      : arena_(arena), budget_(goal.budget), resources_(resources), random_(goal.seed) {}

  /// Makes the claim hold. Returns the edits, in words.
  std::vector<std::string> mend(PatternTable& table);
  /// Widens, narrows and drops pictures at random while the claim holds. It touches only the first
  /// `count` of them, and returns how many of those are left.
  std::size_t trim(PatternTable& table, std::size_t count);

 private:
  bool may_go_on();
  /// Plays the table's games. `on_fault(turn, moves)` may change the moves, or end the walk.
  template <typename OnFault>
  bool play(const PatternTable& table, const OnFault& on_fault);
  bool holds(const PatternTable& table);
  /// The turns in which the table has a fault, if it is set right in each.
  std::vector<PatternArena::Id> faults_of(const PatternTable& table);
  /// Takes out or adds the one picture that helps most with the first fault, if any helps.
  std::optional<std::string> mend_once(PatternTable& table, std::vector<PatternArena::Id>& faults);
  void vary(PatternTable& table, std::size_t number, std::size_t count);

  PatternArena& arena_;
  std::optional<std::uint64_t> budget_;
  const Resources& resources_;
  Random random_;
  std::uint64_t tables_tried_ = 0;
  /// In about ten nanoseconds.
  std::uint64_t effort_ = 0;
};

}  // namespace notakto
