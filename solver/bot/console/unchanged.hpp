#pragma once

#include "solver/bot/console/keyboard.hpp"

namespace notakto::console {

/// A move of ours, and the draws of the program's turn after it.
struct Step {
  std::optional<Move> ours;
  std::optional<std::vector<std::string>> scripts;
};

/// A game that leads to a turn.
using WayTo = std::function<std::vector<Step>(Boards position, const Recall& recall)>;

/// Plays one game after another with nothing listed or merged, as `Strategy::unchanged` asks. A
/// program that plays again keeps its process. `dialect` must outlive the result.
std::unique_ptr<Strategy> make_unchanged(std::unique_ptr<Program> program, const Dialect& dialect,
                                         std::uint64_t seed, double timeout, WayTo way_to);

}  // namespace notakto::console
