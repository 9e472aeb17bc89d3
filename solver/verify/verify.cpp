#include "solver/verify/verify.hpp"

#include <algorithm>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "solver/verify/findings.hpp"
#include "solver/verify/second_look.hpp"

namespace notakto {
namespace {

Position start_of(const Game& game, const VerifyOptions& options) {
  if (options.from.empty()) return game.empty_position();
  game.require_live(options.from);
  return game.normal(options.from);
}

class Verifier {
 public:
  Verifier(Strategy& strategy, const Oracle& oracle, const VerifyOptions& options,
           const Resources& resources)
      : strategy_(strategy),
        oracle_(oracle),
        options_(options),
        resources_(resources),
        judge_(oracle, options.claim),
        result_{.game = oracle.game(),
                .from = start_of(oracle.game(), options),
                .claim = options.claim,
                .seats = options.claim == Claim::Everywhere ? Seats::Both : options.seats,
                .memory = strategy.memory()} {}

  Verification run() && {
    if (options_.claim == Claim::Everywhere && !options_.sample) {
      add(examine(*walk_everywhere(strategy_, judge_, result_.from, limits(), resources_)));
    } else {
      for (const Seat seat : seats_in(result_.seats)) add(verify_seat(seat));
    }
    conclude();
    list_assumptions();
    if (result_.counterexample) classify_faults(std::move(faults_), strategy_, judge_, result_);
    return std::move(result_);
  }

 private:
  [[nodiscard]] WalkLimits limits() const {
    WalkLimits limits{.keep_transcript =
                          !options_.sample && (options_.keep_transcripts || strategy_.is_opaque())};
    if (options_.max_positions)
      limits.max_positions = *options_.max_positions - result_.coverage.positions;
    return limits;
  }

  SeatResult verify_seat(Seat seat) {
    if (options_.claim == Claim::Wins && oracle_.is_won(result_.from) != (seat == Seat::First)) {
      return {.seat = seat,
              .reason = fmt::format("the {} seat is lost at the start, so there is no win to check",
                                    name_of(seat)),
              .is_vacuous = true};
    }
    const GameWalkOptions walk_options{
        .seat = seat, .sample = options_.sample, .always_hash = options_.always_hash};
    SeatResult result =
        examine(*walk_games(strategy_, judge_, result_.from, walk_options, limits(), resources_));
    result.seat = seat;
    return result;
  }

  /// Every way to the verdict "proved" passes the whole of this function.
  SeatResult examine(Walk& walk) {
    strategy_.restart();
    walk.run();
    SeatResult result{.reason = walk.stopped(), .coverage = walk.coverage()};
    if (options_.keep_transcripts) result.transcript = walk.transcript();
    if (!walk.faults().empty()) {
      refute(walk, result);
      return result;
    }
    strategy_.restart();
    if (!result.reason.empty()) return result;
    if (options_.sample) {
      result.reason =
          fmt::format("a sample of {} in each seat found no fault, but cannot rule one out",
                      counted(options_.sample->games, "random game"));
      return result;
    }
    if (strategy_.is_opaque()) {
      result.reason =
          ask_again(strategy_, result_.game, *walk.transcript(), resources_).value_or("");
      if (!result.reason.empty()) return result;
    }
    if (result.coverage.won == 0) {
      result.reason = "the strategy never moved in a won position, so nothing was tested";
      result.is_vacuous = true;
    } else if (oracle_.is_complete()) {
      result.verdict = Verdict::Proved;
    } else {
      result.reason = "the early positions are too large to solve";
    }
    return result;
  }

  void refute(Walk& walk, SeatResult& result) {
    const std::vector<Fault>& faults = walk.faults();
    const std::optional<Fault> fault =
        strategy_.is_opaque() ? confirm_fault(strategy_, judge_, faults) : faults.front();
    if (!fault) {
      result.reason = unconfirmed_advice(result_.game, faults.front());
      return;
    }
    result.verdict = Verdict::Refuted;
    if (options_.sample && result.reason.empty())
      result.reason = "only a sample of games was played";
    Counterexample& counterexample = result.counterexample.emplace(Counterexample{.fault = *fault});
    walk.trace(counterexample);
    complete_counterexample(counterexample, strategy_, judge_);
    faults_.insert(faults_.end(), faults.begin(), faults.end());
  }

  void add(SeatResult seat) {
    result_.coverage += seat.coverage;
    if (seat.counterexample && (!result_.counterexample || seat.counterexample->fault.precedes(
                                                               result_.counterexample->fault))) {
      result_.counterexample = seat.counterexample;
    }
    result_.by_seat.push_back(std::move(seat));
  }

  void conclude() {
    const auto& seats = result_.by_seat;
    const auto unfinished = std::ranges::find_if(
        seats, [](const SeatResult& seat) { return !seat.reason.empty() && !seat.is_vacuous; });
    if (unfinished != seats.end()) result_.reason = unfinished->reason;
    if (result_.counterexample) {
      result_.verdict = Verdict::Refuted;
    } else if (unfinished == seats.end()) {
      if (std::ranges::count(seats, Verdict::Proved, &SeatResult::verdict) != 0) {
        result_.verdict = Verdict::Proved;
      } else {
        result_.reason = seats.front().reason;
      }
    }
  }

  void list_assumptions() {
    result_.assumptions = strategy_.assumptions();
    const Game& game = result_.game;
    if (game.boards() > 1 && game.dead_boards() == DeadBoards::Filled &&
        strategy_.may_read_dead_boards()) {
      result_.assumptions.emplace_back(
          "Dead boards are hidden: each is shown as all X, so the strategy must not depend on what "
          "a dead board holds (--dead-boards kept checks that too).");
    }
  }

  Strategy& strategy_;
  const Oracle& oracle_;
  const VerifyOptions& options_;
  const Resources& resources_;
  Judge judge_;
  Verification result_;
  std::vector<Fault> faults_;
};

}  // namespace

void refuse_if_impossible(const Strategy& strategy, const Oracle& oracle,
                          const VerifyOptions& options) {
  const Position from = start_of(oracle.game(), options);
  if (!has_meaning(options.claim, strategy.memory())) {
    fail(
        "the claim 'everywhere' has no meaning for a bot with memory: a position alone does not "
        "fix its move");
  }
  if (options.claim == Claim::Wins && !oracle.knows(from)) {
    fail(
        "the claim 'wins' needs to know who wins {}, which is too large to solve here; sample "
        "the claim 'reachable'",
        oracle.game().name());
  }
  if (options.claim == Claim::Optimal) oracle.require_distances(from);
}

Verification verify(Strategy& strategy, const Oracle& oracle, const VerifyOptions& options,
                    const Resources& resources) {
  refuse_if_impossible(strategy, oracle, options);
  return Verifier(strategy, oracle, options, resources).run();
}

std::shared_ptr<const Oracle> oracle_for(const Game& game, const VerifyOptions& options,
                                         const Resources& resources,
                                         std::shared_ptr<const Solution> table) {
  constexpr double kWorthSolvingSeconds = 30;
  const Position from = start_of(game, options);
  if (options.sample && !table && !oracle_is_within(kWorthSolvingSeconds, game, from, resources)) {
    return make_late_oracle(game, resources);
  }
  return make_oracle(game, from, resources, std::move(table));
}

}  // namespace notakto
