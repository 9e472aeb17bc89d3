#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/oracle/oracle.hpp"
#include "solver/oracle/sweep/sweep.hpp"

namespace notakto {

enum class Engine : std::uint8_t { Auto, Sweep, Minimax };

struct SolveOptions {
  Engine engine = Engine::Auto;
  SymmetryUse symmetry = SymmetryUse::IfFaster;
  bool nim = false;
  std::optional<std::filesystem::path> save;
  std::shared_ptr<const Solution> table;
  SweepOptions sweep;
};

struct Solved {
  /// The player to move wins exactly when there is one.
  std::vector<Move> winning_moves;
  std::optional<std::uint64_t> live;
  std::optional<std::uint64_t> lost;
  /// For one board: the lost positions with 0, 1, 2, ... marks.
  std::vector<std::uint64_t> lost_by_marks;
  std::optional<int> nim_value;
  std::optional<Evidence> evidence;
  /// What was left out, and why.
  std::vector<std::string> notes;
  std::string engine;
  std::optional<SweepCosts> costs;
};

/// Who wins from `from`, and how many of the positions that extend it are live and lost.
Solved solve(const Game& game, Boards from, const SolveOptions& options,
             const Resources& resources);

/// Answers positions one at a time: from an oracle for the whole game where that is cheap, and
/// otherwise by solving from each.
class Analyzer {
 public:
  Analyzer(Game game, Resources resources, std::shared_ptr<const Solution> table);

  std::vector<Move> winning_moves(Boards position);

 private:
  Game game_;
  Resources resources_;
  std::shared_ptr<const Solution> table_;
  bool whole_game_;
  std::shared_ptr<const Oracle> oracle_;
};

}  // namespace notakto
