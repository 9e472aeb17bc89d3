#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game.hpp"

namespace notakto {

/// What a strategy's answer may depend on, besides the position.
enum class Memory : std::uint8_t { None, LastMove, Token };
std::string_view name_of(Memory memory);

/// What a strategy with memory is told.
struct Recall {
  std::optional<Move> last;
  std::string token = "-";

  auto operator<=>(const Recall&) const = default;
};

/// Live positions in which the strategy is to move.
struct Turns {
  BoardBatch positions;
  /// One for each position; or none at all, for a strategy without memory.
  std::vector<Recall> recalls;

  explicit Turns(int boards) : positions(boards) {}
  Turns(Boards position, Recall recall) : positions(static_cast<int>(position.size())) {
    positions.push_back(position);
    recalls.push_back(std::move(recall));
  }
  [[nodiscard]] std::size_t size() const { return positions.size(); }
};

/// A turn that got no usable answer.
struct Failure {
  std::size_t turn = 0;
  /// `IllegalMove` for a reply that names no cell, or `Crash`.
  FaultKind kind = FaultKind::IllegalMove;
  std::string reply;
  std::string reason;
};

/// A move, and the token that comes back on the next turn if it is played.
struct TokenMove {
  std::size_t turn;
  Move move;
  std::string token;

  auto operator<=>(const TokenMove&) const = default;
};

struct Replies {
  /// For each turn, every move that may be played; none means resigning. They may be illegal.
  BoardBatch moves;
  /// These two are in order of turn.
  std::vector<Failure> failures;
  std::vector<TokenMove> token_moves;
  /// If not empty, why the strategy gave up. `moves` then ends where it did.
  std::string stopped;

  Replies(int boards, std::size_t turns) : moves(boards, turns) {}

  [[nodiscard]] const Failure* failure_at(std::size_t turn) const;
  [[nodiscard]] std::span<const TokenMove> token_moves_at(std::size_t turn) const;
};

class Strategy {
 public:
  Strategy() = default;
  Strategy(const Strategy&) = delete;
  Strategy& operator=(const Strategy&) = delete;
  virtual ~Strategy() = default;

  /// Fills `replies`, which arrives with no moves for each turn. Several threads call it at once.
  virtual void answer(const Turns& turns, Replies& replies) = 0;
  Replies ask(const Turns& turns, int boards) {
    Replies replies(boards, turns.size());
    answer(turns, replies);
    return replies;
  }

  /// Which entry or rule gives the answer.
  [[nodiscard]] virtual std::string explain(Boards /*position*/) const { return {}; }
  [[nodiscard]] virtual Memory memory() const { return Memory::None; }
  /// What a proof about it takes on trust.
  [[nodiscard]] virtual std::vector<std::string> assumptions() const { return {}; }
  /// False if it is built so that the marks on a dead board cannot matter.
  [[nodiscard]] virtual bool may_read_dead_boards() const { return false; }
  [[nodiscard]] virtual std::size_t most_turns_at_once() const { return 2048; }

  /// True for code that we cannot see into. It may hide memory or randomness, so its faults are
  /// confirmed, and it is asked everything twice before a proof.
  [[nodiscard]] virtual bool is_opaque() const { return false; }
  /// Makes the next answers come from a fresh start. No call of `answer` may be under way.
  virtual void restart() {}
  /// What it wrote to stderr before the last restart.
  [[nodiscard]] virtual std::vector<std::string> last_words() const { return {}; }
};

}  // namespace notakto
