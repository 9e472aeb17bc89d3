#include "solver/verify/verifier.hpp"

#include <algorithm>
#include <chrono>

#include "core/game/notation.hpp"
#include "core/support/message.hpp"
#include "core/support/text.hpp"
#include "solver/verify/findings.hpp"
#include "solver/verify/other_kinds.hpp"
#include "solver/verify/sampler.hpp"
#include "solver/verify/verify.hpp"
#include "solver/verify/walk/retrace.hpp"
#include "solver/verify/walk/walks.hpp"

namespace notakto {
namespace {

/// "all 1,024 games that its sampled replies make in the first seat, through 29 positions, were
/// clean".
std::string clean_sample_text(const Walk& walk) {
  const std::string positions = counted(walk.coverage().positions, "position");
  const std::optional<Seat> seat = walk.task().seat;
  const std::string where = seat ? fmt::format(" in the {} seat", name_of(*seat)) : "";
  const std::optional<double> games = count_games(walk);
  if (!games) return fmt::format("its sampled replies were clean in all {}{}", positions, where);
  constexpr double kExactly = 1e15;
  return fmt::format("{} clean{}: all that its sampled replies make, through {}",
                     *games < kExactly ? counted(static_cast<std::uint64_t>(*games), "game") +
                                             (*games == 1 ? " was" : " were")
                                       : fmt::format("about {:.1e} games were", *games),
                     where, positions);
}

Doubt undeclared_memory(const Disclosure& disclosure) {
  return {.kind = Doubt::Kind::Inconsistent, .why = say("{}", join(disclosure.memory, "; "))};
}

}  // namespace

void add_condition(Verification& proof, Message condition, bool strict) {
  proof.conditions.push_back(std::move(condition));
  proof.basis = Basis::Assumed;
  if (!strict) return;
  proof.verdict = Verdict::Inconclusive;
  proof.doubt = {.kind = Doubt::Kind::Assumed,
                 .why = say("no fault was found, but {} takes nothing on trust", Setting::Strict)};
  for (SeatResult& seat : proof.by_seat) {
    if (seat.verdict != Verdict::Proved) continue;
    seat.verdict = Verdict::Inconclusive;
    seat.doubt = proof.doubt;
  }
}

Verifier::Verifier(Strategy& strategy, const Judge& judge, const VerifyOptions& options,
                   const Resources& resources)
    : strategy_(strategy),
      judge_(judge),
      options_(options),
      resources_(resources),
      result_{.game = judge.game(),
              .from = start_of(judge.game(), options),
              .claim = options.claim,
              .seats = options.claim == Claim::Everywhere ? Seats::Both : options.seats,
              .memory = strategy.memory()} {}

Verification Verifier::run() && {
  strategy_.restart();
  if (options_.claim == Claim::Everywhere && !options_.sample) {
    walk_seat(std::nullopt);
  } else {
    for (const Seat seat : seats_in(result_.seats)) walk_seat(seat);
  }
  if (strategy_.is_opaque()) check_bot_answers();
  conclude();
  if (result_.counterexample) classify_faults(std::move(faults_), strategy_, judge_, result_);
  return std::move(result_);
}

WalkTask Verifier::task_for(Strategy& strategy, std::optional<Seat> seat) const {
  WalkLimits limits{
      .max_positions = options_.max_positions.value_or(WalkLimits::kNoLimit),
      .keep_transcript = !options_.sample && (options_.keep_transcripts || strategy_.is_opaque()),
      .first_fault = options_.first_fault};
  for (const auto& [other, walk] : seats_) {
    if (walk) limits.bytes_held += walk->bytes();
    if (other.seat == seat) continue;
    if (options_.max_positions)
      limits.max_positions -= std::min(limits.max_positions, other.coverage.positions);
    if (other.counterexample) limits.fault_depth = other.counterexample->fault.depth;
  }
  return {.strategy = strategy,
          .judge = judge_,
          .resources = resources_,
          .from = result_.from,
          .seat = seat,
          .sample = options_.sample,
          .limits = limits,
          .on_faults = options_.on_faults};
}

void Verifier::walk_seat(std::optional<Seat> seat) {
  if (options_.claim == Claim::Wins &&
      judge_.oracle().is_won(result_.from) != (seat == Seat::First)) {
    const Message why =
        say("the {} seat is lost at the start, so there is no win to check", name_of(*seat));
    seats_.emplace_back().result = {
        .seat = seat, .doubt = Doubt{.kind = Doubt::Kind::NothingToProve, .why = why}};
    return;
  }
  std::unique_ptr<Walk> walk = run_walk(task_for(strategy_, seat), options_.method);
  SeatResult& result = seats_.emplace_back().result;
  result = {.seat = seat, .doubt = walk->stopped(), .coverage = walk->coverage()};
  if (options_.keep_transcripts) result.transcript = walk->transcript();
  if (!result_.stalled) result_.stalled = walk->stalled();
  if (!walk->faults().empty()) {
    if (refute(*walk, result)) return;
    const Disclosure disclosure = strategy_.disclosure();
    result.doubt = disclosure.memory.empty() ? unconfirmed(result_.game, walk->faults().front())
                                             : undeclared_memory(disclosure);
  } else if (!result.doubt && options_.sample) {
    result.doubt = {
        .kind = Doubt::Kind::SampledGames,
        .why = say("a sample of {} in each seat found no fault, but cannot rule one out",
                   counted(options_.sample->games, "random game"))};
  } else if (!result.doubt && strategy_.is_opaque()) {
    seats_.back().walk = std::move(walk);
  }
}

bool Verifier::refute(Walk& walk, SeatResult& seat) {
  const std::vector<Fault>& faults = walk.faults();
  const std::optional<Fault> fault =
      strategy_.is_opaque() ? confirm_fault(strategy_, walk, faults) : faults.front();
  if (!fault) return false;
  seat.verdict = Verdict::Refuted;
  if (options_.sample && !seat.doubt)
    seat.doubt = {.kind = Doubt::Kind::SampledGames,
                  .why = say("only a sample of games was played")};
  complete_counterexample(seat.counterexample.emplace(counterexample_at(*fault, walk)), strategy_,
                          judge_);
  std::copy_n(faults.begin(), std::min(faults.size(), ShortestFaults::kKept),
              std::back_inserter(faults_));
  seat.other_kinds = find_other_kinds(walk, strategy_, fault->kind);
  return true;
}

// Both seats share each restart, since a bot may be slow to start.
void Verifier::check_bot_answers() {
  for (const bool has_asked_again : {false, true}) {
    strategy_.restart();
    const Disclosure disclosure = strategy_.disclosure();
    for (Examination& seat : seats_) {
      if (!seat.walk || seat.result.counterexample) continue;
      if (!seat.result.doubt) seat.result.doubt = doubt_from_disclosure(disclosure, *seat.walk);
      if (!seat.result.doubt && !has_asked_again) ask_seat_again(seat);
    }
  }
}

std::optional<Doubt> Verifier::doubt_from_disclosure(const Disclosure& disclosure,
                                                     const Walk& walk) {
  if (!disclosure.memory.empty()) return undeclared_memory(disclosure);
  if (!disclosure.chance.empty()) {
    return Doubt{.kind = Doubt::Kind::SampledChance,
                 .why = say("the bot draws chance that cannot be listed, from {}, so it was "
                            "sampled, which rules no fault out; {}",
                            join(disclosure.chance, ", "), clean_sample_text(walk))};
  }
  if (disclosure.unchecked) return Doubt{.kind = Doubt::Kind::Halted, .why = *disclosure.unchecked};
  return std::nullopt;
}

void Verifier::ask_seat_again(Examination& seat) {
  const SecondLook look = ask_again(*seat.walk);
  seat.result.doubt = look.doubt;
  if (!result_.stalled) result_.stalled = look.stalled;
  if (look.witness) {
    sample_replies(seat, *look.witness);
  } else if (!strategy_.disclosure().is_watched && seat.result.coverage.positions != 0) {
    result_.askings = std::min(result_.askings.value_or(look.askings), look.askings);
  }
}

// A bot that has answered one request in two ways can get no proof, but more of its answers may
// hold a fault.
void Verifier::sample_replies(Examination& seat, const Witness& witness) {
  constexpr std::uint64_t kGrowth = 8;
  constexpr std::uint64_t kMostRequests = 250'000;
  constexpr std::chrono::seconds kPatience(15);
  const auto inconsistent = [&](const std::string& found) {
    return Doubt{.kind = Doubt::Kind::Inconsistent,
                 .why = say("the bot answered {} differently when asked again, {}{}",
                            to_text(result_.game.rules(), witness.turn.positions[0]),
                            hidden_state_advice(), found)};
  };
  seat.result.doubt = inconsistent("");
  for (std::uint64_t askings = 2;; askings *= kGrowth) {
    const auto began = std::chrono::steady_clock::now();
    Sampler sampler(strategy_, askings, witness);
    const std::unique_ptr<Walk> walk =
        run_walk(task_for(sampler, seat.result.seat), options_.method);
    if (!walk->faults().empty()) {
      if (!refute(*walk, seat.result)) return;
      seat.result.coverage = walk->coverage();
      seat.result.doubt = {.kind = Doubt::Kind::SampledChance,
                           .why = say("the bot's answers vary, and were only sampled")};
      return;
    }
    if (walk->stopped()) return;
    seat.result.doubt = inconsistent(fmt::format(". Asked {} times in each position, {}",
                                                 with_commas(askings), clean_sample_text(*walk)));
    if (walk->coverage().positions * askings * kGrowth > kMostRequests ||
        (std::chrono::steady_clock::now() - began) * kGrowth > kPatience)
      return;
  }
}

void Verifier::settle(SeatResult& seat) const {
  if (seat.counterexample || seat.doubt) return;
  if (seat.coverage.won == 0) {
    seat.doubt = {.kind = Doubt::Kind::NothingToProve,
                  .why = say("the strategy never moved in a won position, so nothing was tested")};
  } else if (!judge_.oracle().is_complete()) {
    seat.doubt = {.kind = Doubt::Kind::TooLarge,
                  .why = say("the early positions are too large to solve")};
  } else {
    seat.verdict = Verdict::Proved;
  }
}

void Verifier::conclude() {
  bool is_proved_somewhere = false;
  for (auto& [seat, walk] : seats_) {
    settle(seat);
    result_.coverage += seat.coverage;
    const auto& found = seat.counterexample;
    if (found && (!result_.counterexample || found->fault.precedes(result_.counterexample->fault)))
      result_.counterexample = found;
    if (!result_.doubt && !seat.is_vacuous()) result_.doubt = seat.doubt;
    is_proved_somewhere |= seat.verdict == Verdict::Proved;
    result_.by_seat.push_back(std::move(seat));
  }
  const Disclosure disclosure = strategy_.disclosure();
  list_assumptions(disclosure);
  if (result_.counterexample) {
    result_.verdict = Verdict::Refuted;
    for (const std::string& memory : disclosure.memory) result_.hints.push_back(say("{}", memory));
    if (!result_.doubt && !disclosure.chance.empty()) {
      result_.doubt = {
          .kind = Doubt::Kind::SampledChance,
          .why = say("its chance, from {}, was only sampled", join(disclosure.chance, ", "))};
    }
  } else if (!result_.doubt && is_proved_somewhere) {
    result_.verdict = Verdict::Proved;
    result_.basis = Basis::Checked;
    for (const Message& condition : disclosure.word.conditions)
      add_condition(result_, condition, options_.strict);
  } else if (!result_.doubt) {
    result_.doubt = result_.by_seat.front().doubt;
  }
  if (!result_.basis) result_.askings.reset();
}

void Verifier::list_assumptions(const Disclosure& disclosure) {
  result_.assumptions = disclosure.assumptions;
  const Game& game = result_.game;
  if (game.boards() > 1 && game.dead_boards() == DeadBoards::Filled &&
      strategy_.may_read_dead_boards()) {
    result_.assumptions.push_back(say(
        "Dead boards are hidden: each is shown as all X, so the strategy must not depend on what "
        "a dead board holds ({} kept checks that too).",
        Setting::DeadBoards));
  }
}

}  // namespace notakto
