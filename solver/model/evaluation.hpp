// How often a strategy wins, as plain values. docs/training.md defines each figure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/model/verification.hpp"

namespace notakto {

struct EvaluateOptions {
  Seats seats = Seats::Both;
  /// Empty for the empty position.
  Position from;
  /// Adds an opponent that plays at random this often, and otherwise perfectly.
  std::optional<double> error_rate;
  /// In each seat, before it turns to a sample.
  std::optional<std::uint64_t> max_positions;
  /// Play so many games in each seat against each opponent, even if the rates could be exact.
  std::optional<std::uint64_t> games;
  std::uint64_t seed = 0;
  /// Keep the states in hash tables, which gives the same rates. For tests of that.
  bool is_plain = false;
};

struct Interval {
  double low = 0;
  double high = 1;
};

/// A chance of winning.
struct Rate {
  /// Absent if it was not asked for, or a sample cannot show it.
  std::optional<double> chance;
  /// In a sample, where it lies with 95% confidence.
  std::optional<Interval> interval;
};

/// How a strategy answered in some positions.
struct Keeping {
  std::uint64_t positions = 0;
  std::uint64_t won = 0;
  /// The won positions in which it has any chance of not playing a winning move.
  std::uint64_t thrown = 0;
  /// The sum, over the won positions, of its chance of playing one.
  double kept = 0;

  [[nodiscard]] std::optional<double> share_kept() const {
    return won == 0 ? std::nullopt : std::optional(kept / static_cast<double>(won));
  }
  Keeping& operator+=(const Keeping& other);
};

/// Item i is for move i + 1.
struct KeepingByMove {
  std::vector<Keeping> moves;

  Keeping& at(std::size_t earlier_moves);
  [[nodiscard]] Keeping total() const;
  KeepingByMove& operator+=(const KeepingByMove& other);
};

struct SeatRates {
  Seat seat = Seat::First;
  /// Under perfect play. Absent if the game is too large to solve.
  std::optional<bool> is_won;
  Rate best;
  Rate perfect;
  Rate random;
  Rate erring;
  KeepingByMove keeping;

  /// How much less than a perfect player it wins against the best response.
  [[nodiscard]] std::optional<double> exploitability() const;
};

struct Evaluation {
  std::string strategy;
  Game game;
  Position from;
  std::optional<double> error_rate;
  std::vector<SeatRates> seats;
  /// In place of `seats`, for a fixed set of positions. Each mark counts as a move.
  std::optional<KeepingByMove> test_set;
  /// Absent if every game was counted.
  std::optional<Sample> sample;
  Message why_sampled;
  /// Why the rates are not called exact all the same: they rest on something unseen.
  std::optional<Message> unseen;
  /// Why there is no figure at all.
  std::optional<Message> halt;
  std::vector<Message> assumptions;

  [[nodiscard]] bool is_exact() const { return !sample && !unseen; }
  /// The sum over the seats.
  [[nodiscard]] std::optional<double> exploitability() const;
  [[nodiscard]] KeepingByMove keeping() const;
};

/// How a strategy fares in the turns and reflections of a position in which it has a fault.
struct Orientations {
  /// The faulty one included. 0 if it cannot be asked about the others.
  int count = 0;
  std::vector<Position> right;
};

}  // namespace notakto
