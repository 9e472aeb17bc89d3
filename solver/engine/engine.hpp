#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <variant>

#include "core/support/resources.hpp"
#include "solver/engine/oracle.hpp"
#include "solver/model/summary.hpp"

namespace notakto {

class Solution;

/// What is wanted of the positions that extend a start.
enum class Need : std::uint8_t {
  /// A `GameSummary` with the counts, and so with every winning move.
  Counts,
  /// A `GameSummary` without them. The other needs are for an oracle.
  Winner,
  Outcomes,
  Distances,
  NimValues,
};

/// How many of the winning moves come with the winner.
enum class MovesWanted : std::uint8_t {
  /// With a nim-value, perhaps none; without, one.
  Fewest,
  AllIfQuick,
  All,
};

/// What is quick, in the seconds of a `Cost`.
constexpr double kQuickSeconds = 0.25;

/// Outlives the plans that are made for it.
struct Job {
  const Game& game;
  WidePosition from;
  Need need;
  const Resources& resources;
  SolveOptions options;
  std::shared_ptr<const Solution> saved;
  MovesWanted moves = MovesWanted::AllIfQuick;

  /// The work of the engines that visit the positions of one packed board.
  [[nodiscard]] bool visits_one_board() const { return game.boards() == 1 && need != Need::Winner; }
  /// The start, for those.
  [[nodiscard]] CellSet marks() const { return CellSet(from[0].word(0)); }
  /// What is left to play of one board.
  [[nodiscard]] Remains remains() const { return game.board(0).remains(from[0]); }
};

struct Cost {
  /// Roughly, on one thread.
  double seconds = 0;
  /// The least memory that will do. 0 if the engine keeps within any limit, or says why it cannot.
  double bytes = 0;
};

/// How one engine would do one job.
struct Plan {
  /// Whichever the job needs.
  using Result = std::variant<GameSummary, std::shared_ptr<const Oracle>>;

  Cost cost;
  /// It refuses at once what cannot fit.
  std::function<Result()> carry_out;

  [[nodiscard]] GameSummary summary() const { return std::get<0>(carry_out()); }
  [[nodiscard]] std::shared_ptr<const Oracle> oracle() const { return std::get<1>(carry_out()); }
};

/// The engine is not for this kind of job at all.
struct NotMine {};
/// A plan; or no plan, perhaps with an objection that the user can meet.
using Offer = std::variant<Plan, NotMine, Message>;

/// A way to solve games. The folder `solver/engine/NAME` defines `make_NAME_engine()`, and
/// `solver/engine/CMakeLists.txt` lists the names.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// The name by which users ask for it, which engines for different jobs may share; or empty.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// Quick beside the job itself. The engine outlives the plan, and may keep what it learns.
  [[nodiscard]] virtual Offer offer(const Job& job) = 0;
  /// All its jobs are done, so a checkpoint can go.
  virtual void finish() {}
};

}  // namespace notakto
