#pragma once

#include <variant>

#include "core/support/resources.hpp"
#include "solver/engine/oracle.hpp"
#include "solver/model/evaluation.hpp"

namespace notakto {

/// What an evaluation works with.
struct Match {
  Strategy& strategy;
  const Oracle& oracle;
  /// With `from` filled in.
  const EvaluateOptions& options;
  const Resources& resources;
  /// In place of the oracle's, from which it differs only in its dead boards.
  const Game* real_game = nullptr;

  [[nodiscard]] const Game& game() const {
    return real_game != nullptr ? *real_game : oracle.game();
  }
  [[nodiscard]] BoardBatch winning_moves(const BoardBatch& positions) const {
    BoardBatch moves(game().boards(), positions.size());
    oracle.find_winning_moves(positions, moves);
    return moves;
  }
};

/// `seats` with their rates filled in, or why those cannot be exact. Throws `Halted`.
std::variant<std::vector<SeatRates>, Message> find_exact_rates(const Match& match,
                                                               std::span<const SeatRates> seats);

/// Fills in the rates of `seats` from so many games against each opponent. Throws `Halted`.
void sample_rates(const Match& match, std::uint64_t games, std::span<SeatRates> seats);

/// Why the weights that it has given are not its true chances, if it has told so. Throws `Halted`
/// if it keeps undeclared state, since no game can then be relied on.
std::optional<Message> unlisted_chance(const Strategy& strategy);

}  // namespace notakto
