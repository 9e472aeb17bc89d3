// A live game between a person and a strategy, as plain values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/model/report.hpp"

namespace notakto {

/// A game so far.
struct Course {
  WidePosition start;
  /// The strategy's.
  Seat seat = Seat::Second;
  std::vector<Move> moves;

  /// Whether move `index`, counted from 0, is the strategy's.
  [[nodiscard]] bool is_strategy_move(std::size_t index) const {
    return (index % 2 == 0) == (seat == Seat::First);
  }
};

/// What is known of the position that a course has reached.
struct Sight {
  std::vector<Move> winning_moves;
  /// On the strategy's turn, unless it gave none.
  std::optional<JudgedAnswer> answer;
  /// The chance of each of its moves; empty if they are equally likely.
  std::vector<double> weights;
  /// Why it gave none.
  std::optional<Halt> halt;
  std::string explanation;
  std::vector<std::string> stderr_lines;
};

/// What the page of a live game starts with.
struct Opening {
  Course course;
  /// The strategy may be built for one of them.
  Seats seats = Seats::Both;
  /// The course may lead to a fault, which chance should then not hide.
  bool shows_fault = false;
};

}  // namespace notakto
