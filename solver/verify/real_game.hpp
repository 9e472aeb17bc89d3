#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/verify/walk/judge.hpp"

namespace notakto {

/// One game against a strategy that is asked one turn at a time, as its users would play it.
class RealGame {
 public:
  RealGame(Strategy& strategy, const Judge& judge, Boards from, Recall recall = {});

  /// The strategy's turn as it stands.
  [[nodiscard]] Turns turn() const;
  /// Asks for its answer, and judges it.
  void ask(const Turns& turn);
  /// Takes `reply` for its answer.
  void hear(Replies reply);
  /// For either side. With the strategy's move goes `token` if it gave that one, or else its first.
  void play(Move move, const std::string& token = {});

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  /// These three are about its last answer.
  [[nodiscard]] const Replies& reply() const { return reply_; }
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
  [[nodiscard]] std::vector<Move> legal_offers() const;

  /// The game up to `fault()`. It plays on from a blunder to the loss, which ends the game.
  Counterexample conclude();

 private:
  void play_on(Counterexample& found);

  Strategy& strategy_;
  const Judge& judge_;
  Position position_;
  Recall recall_;
  std::vector<Move> moves_;
  std::vector<std::string> tokens_;
  Replies reply_;
  std::optional<Fault> fault_;
};

/// What `replies` says of one turn, as turn 0.
Replies reply_at(const Replies& replies, std::size_t turn);

}  // namespace notakto
