// What a verification found, as plain values. Renderers need nothing else.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/strategy/strategy.hpp"

namespace notakto {

class Transcript;
struct Induction;

enum class Seat : std::uint8_t { First, Second };
std::vector<Seat> seats_in(Seats seats);

std::string_view name_of(Claim claim);
std::string_view name_of(Verdict verdict);
std::string_view name_of(FaultKind kind);
std::string_view name_of(Seat seat);

/// Counts of the distinct states in which the strategy was to move.
struct Coverage {
  std::uint64_t positions = 0;
  std::uint64_t won = 0;
  std::uint64_t thrown = 0;
  /// Throws, and whatever else the claim forbids.
  std::uint64_t faults = 0;
  std::uint64_t resignations = 0;
  /// Too early in a large game for the oracle to know; only their legality was checked.
  std::uint64_t unjudged = 0;
  /// Item i counts the throws at move i + 1 of the game.
  std::vector<std::uint64_t> throws_by_move;

  Coverage& operator+=(const Coverage& other);
};

struct Fault {
  FaultKind kind = FaultKind::Blunder;
  Position position;
  Recall recall;
  /// The moves that it takes to get here.
  int depth = 0;
  std::optional<Move> played;
  /// For a reply that names no cell, or a crash.
  std::string reply;
  std::string reason;
  /// Where the walk met it, to find the way there.
  std::uint32_t node = 0;

  /// The fixed rule that picks a counterexample: fewest moves, then least marks as a number.
  [[nodiscard]] bool precedes(const Fault& other) const;
};

struct Counterexample {
  Fault fault;
  /// From the start to the faulty position.
  std::vector<Move> moves;
  /// For each of `moves`, the token that the strategy gave with it, if any.
  std::vector<std::string> tokens;
  /// Absent for the claim `everywhere`, where the moves are nobody's in particular.
  std::optional<Seat> seat;
  std::vector<Move> winning_moves;
  /// For `optimal`: the moves that win soonest, or lose latest.
  std::vector<Move> best_moves;
  /// After a blunder, the rest of the game against perfect play.
  std::vector<Move> play_on;
  /// Whether that game ends with the strategy completing the last line, or else without a move.
  bool plays_to_the_end = false;
  std::string explanation;
  std::vector<std::string> stderr_lines;

  /// What to type at a bot to replay the game.
  [[nodiscard]] std::vector<Move> opponent_moves() const;
  /// Whether move `index` of the whole game, counted from 0, is the strategy's.
  [[nodiscard]] bool is_strategy_move(std::size_t index) const {
    return index % 2 == moves.size() % 2 && (seat || index >= moves.size());
  }
};

/// Faults at positions that are turns or reflections of one another.
struct FaultClass {
  Fault example;
  std::vector<Move> winning_moves;
  std::uint64_t faults = 0;
  /// The strategy is asked about every orientation of the example; 0 if it has memory.
  int orientations = 0;
  int wrong_orientations = 0;
};

struct SeatResult {
  /// Absent for the claim `everywhere`.
  std::optional<Seat> seat;
  Verdict verdict = Verdict::Inconclusive;
  /// Why it is inconclusive, or why a refutation's counts are only lower bounds.
  std::string reason;
  /// True if the seat has nothing to prove, and so does not stand in the way of a proof.
  bool is_vacuous = false;
  Coverage coverage;
  std::optional<Counterexample> counterexample;
  /// Kept only on request.
  std::shared_ptr<const Transcript> transcript;
};

struct Verification {
  Game game;
  Position from;
  Claim claim = Claim::Reachable;
  Seats seats = Seats::Both;
  Memory memory = Memory::None;

  Verdict verdict = Verdict::Inconclusive;
  std::string reason;
  std::vector<std::string> assumptions;
  Coverage coverage;
  std::vector<SeatResult> by_seat;
  std::optional<Counterexample> counterexample;

  /// The classes with the shortest games, among `classified_faults` faults in `fault_class_count`.
  std::vector<FaultClass> fault_classes;
  std::uint64_t fault_class_count = 0;
  std::uint64_t classified_faults = 0;

  /// For `--boards any`. `game` then has the counterexample's number of boards.
  std::shared_ptr<const Induction> induction;
};

}  // namespace notakto
