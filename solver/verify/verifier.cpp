#include "solver/verify/verifier.hpp"

#include <algorithm>
#include <chrono>

#include "core/game/notation.hpp"
#include "core/support/message.hpp"
#include "core/support/text.hpp"
#include "solver/verify/confirm.hpp"
#include "solver/verify/findings.hpp"
#include "solver/verify/sampler.hpp"
#include "solver/verify/verify.hpp"
#include "solver/verify/walk/retrace.hpp"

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

}  // namespace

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
              .memory = strategy.memory()} {
  if (!strategy.is_opaque()) return;
  resources_.is_cancelled = [&] {
    return resources.is_cancelled() || std::chrono::steady_clock::now() > waits_until_;
  };
  resources_.progress = [&](std::string_view task, std::uint64_t done, std::uint64_t total) {
    estimate_once();
    resources.progress(task, done, total);
  };
}

Verification Verifier::run() && {
  strategy_.restart();
  list_seats();
  if (strategy_.is_opaque()) take_faults(plain_ = play_unchanged(plain_task()));
  walks_began_ = std::chrono::steady_clock::now();
  while (Examination* seat = next_to_walk()) advance(*seat);
  walks_began_.reset();
  // Both seats share each restart, since a bot may be slow to start.
  if (strategy_.is_opaque() && !resources_.is_cancelled()) {
    if (!strategy_.disclosure().is_watched) strategy_.restart();
    for (Examination& seat : seats_) check_answers(seat);
    strategy_.restart();
    if (strategy_.disclosure().plays_whole_games) look_further();
  }
  conclude();
  if (result_.counterexample)
    classify_faults(std::move(faults_), strategy_, judge_, resources_, result_);
  return std::move(result_);
}

void Verifier::list_seats() {
  if (options_.claim == Claim::Everywhere && !options_.sample) {
    seats_.emplace_back();
    return;
  }
  for (const Seat seat : seats_in(result_.seats)) {
    Examination& listed = seats_.emplace_back(Examination{.result = {.seat = seat}});
    if (options_.claim != Claim::Wins ||
        judge_.oracle().is_won(result_.from) == (seat == Seat::First))
      continue;
    listed.is_walked = true;
    listed.result.doubt = {
        .kind = Doubt::Kind::NothingToProve,
        .why = say("the {} seat is lost at the start, so there is no win to check", name_of(seat))};
  }
}

Verifier::Examination& Verifier::examination_of(Seat seat) {
  return seats_[seats_.size() == 2 && seat == Seat::Second ? 1 : 0];
}

PlainRunTask Verifier::plain_task() {
  std::vector<Seat> seats = seats_in(result_.seats);
  std::erase_if(seats, [&](Seat seat) { return examination_of(seat).result.is_vacuous(); });
  return {.strategy = strategy_,
          .judge = judge_,
          .resources = resources_,
          .from = result_.from,
          .seats = seats,
          .most_turns = options_.max_positions.value_or(WalkLimits::kNoLimit)};
}

void Verifier::take_faults(const PlainRun& run) {
  std::vector<const PlainGame*> faulty;
  for (const PlainGame& game : run.games) {
    if (game.fault) faulty.push_back(&game);
  }
  if (faulty.empty()) return;
  const PlainGame& game = **std::ranges::min_element(faulty, {}, [](const PlainGame* each) {
    return std::pair(!each->is_fresh, each->moves.size());
  });
  const Counterexample& fault = game.fault.value();
  // How far a fault may be sought again depends on what an adapter says of the bot.
  if (!game.is_fresh && !strategy_.disclosure().plays_whole_games) {
    for (int asking = 0; asking < 2; ++asking)
      strategy_.ask(Turns(fault.fault.position, {.last = fault.fault.recall.last}),
                    result_.game.boards());
    strategy_.restart();
  }
  if (auto found = game.is_fresh
                       ? fault
                       : confirm({&fault, 1}, strategy_, judge_, result_.from, resources_)) {
    refute(examination_of(game.seat), std::move(*found));
  } else if (!fault.earlier_games.empty()) {
    later_fault_ = fault;
  } else if (!plain_.doubt) {
    plain_.doubt = {
        .kind = Doubt::Kind::Inconsistent,
        .why = say("after earlier games, {}", unconfirmed(result_.game, fault.fault).why)};
  }
}

void Verifier::look_further() {
  const auto is_refuted = [&] { return fault_depth_ != WalkLimits().fault_depth; };
  if (is_refuted()) return;
  if (const Disclosure told = strategy_.disclosure(); told.chance.empty() && !later_fault_) {
    if (std::ranges::any_of(seats_,
                            [](const Examination& seat) { return seat.result.is_fault_free; }))
      strategy_.look_past_games(resources_.is_cancelled);
  }
  // What rules a proof out may well be a fault, which only more games can show.
  const Disclosure told = strategy_.disclosure();
  if (!later_fault_ && (!told.chance.empty() || !told.memory.empty())) {
    PlainRunTask task = plain_task();
    task.is_long = true;
    const PlainRun run = play_unchanged(task);
    take_faults(run);
    result_.assumptions.push_back(
        say("It also played {} against random moves.", counted(run.games.size(), "game")));
  }
  if (!is_refuted() && later_fault_) {
    Examination& seat = examination_of(later_fault_->seat.value_or(Seat::First));
    seat.result.doubt = {.kind = Doubt::Kind::SampledGames,
                         .why = say("only its first round was walked whole")};
    refute(seat, *later_fault_);
  }
  for (Examination& seat : seats_) {
    if (seat.result.counterexample) count_unwalked(seat.result);
  }
}

WalkLimits Verifier::limits_for(const Examination& seat) const {
  // A program that plays whole games is slow to ask.
  const bool first_fault =
      options_.first_fault || (strategy_.disclosure().plays_whole_games && !options_.on_faults);
  WalkLimits limits{
      .max_positions = options_.max_positions.value_or(WalkLimits::kNoLimit),
      .keep_transcript = !options_.sample && (options_.keep_transcripts || strategy_.is_opaque()),
      .first_fault = first_fault,
      .fault_depth = fault_depth_};
  for (const Examination& other : seats_) {
    if (&other == &seat) continue;
    if (other.walk) limits.bytes_held += (*other.walk)->bytes();
    if (options_.max_positions)
      limits.max_positions -= std::min(limits.max_positions, other.result.coverage.positions);
  }
  return limits;
}

WalkTask Verifier::task_for(Strategy& strategy, const Examination& seat) const {
  return {.strategy = strategy,
          .judge = judge_,
          .resources = resources_,
          .from = result_.from,
          .seat = seat.result.seat,
          .sample = options_.sample,
          .limits = limits_for(seat),
          .on_faults = options_.on_faults};
}

// A bot's seats go on together, so that its shortest fault comes first. Data is so quick that
// memory matters more, and its seats take turns.
Verifier::Examination* Verifier::next_to_walk() {
  Examination* next = nullptr;
  for (Examination& seat : seats_) {
    if (seat.is_walked) continue;
    if (next == nullptr || (strategy_.is_opaque() && seat.clean_depth < next->clean_depth))
      next = &seat;
  }
  return next;
}

void Verifier::advance(Examination& seat) {
  if (!seat.walk) seat.walk.emplace(task_for(strategy_, seat), options_.method);
  // An opening may take far longer than any other move. Under `first_fault`, a fault in the other
  // seat does not wait for it.
  const bool is_hurried = options_.first_fault && seat.result.seat == Seat::First &&
                          seat.clean_depth == 0 && !seat.result.counterexample &&
                          fault_depth_ != WalkLimits().fault_depth;
  if (is_hurried) waits_until_ = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  const bool goes_on = seat.walk->step(limits_for(seat));
  waits_until_ = std::chrono::steady_clock::time_point::max();
  Walk& walk = **seat.walk;
  seat.result.coverage = walk.coverage();
  seat.clean_depth = walk.depth();
  if (!goes_on || (strategy_.is_opaque() && !seat.tried)) try_faults(walk, seat);
  if (!goes_on) close(seat);
}

void Verifier::close(Examination& seat) {
  Walk& walk = **seat.walk;
  SeatResult& result = seat.result;
  seat.is_walked = true;
  result.doubt = walk.doubt();
  if (options_.keep_transcripts) result.transcript = walk.transcript();
  if (const auto& stall = walk.stalled();
      stall && (!result_.stalled || stall->moves.size() < result_.stalled->moves.size()))
    result_.stalled = stall;
  if (result.counterexample) {
    list_findings(walk, result);
  } else if (!walk.faults().empty()) {
    const std::vector<std::string> memory = strategy_.disclosure().memory;
    result.doubt = unconfirmed(result_.game, walk.faults().front());
    if (!memory.empty()) result.doubt->why = say("{}", join(memory, "; "));
  } else if (!result.doubt && options_.sample) {
    result.doubt = {
        .kind = Doubt::Kind::SampledGames,
        .why = say("a sample of {} in each seat found no fault, but cannot rule one out",
                   counted(options_.sample->games, "random game"))};
  } else if (!result.doubt) {
    result.is_fault_free = true;
    seat.clean_depth = WalkLimits().fault_depth;
  }
  if (!result.is_fault_free || !strategy_.is_opaque()) seat.walk.reset();
}

void Verifier::try_faults(Walk& walk, Examination& seat) {
  constexpr std::size_t kMostTried = 6;
  const std::vector<Fault>& faults = walk.faults();
  if (faults.empty() || (seat.tried && !faults.front().precedes(*seat.tried))) return;
  seat.tried = faults.front();
  std::vector<Counterexample> suspects;
  for (std::size_t i = 0; i < std::min(faults.size(), strategy_.is_opaque() ? kMostTried : 1); ++i)
    suspects.push_back(counterexample_at(faults[i], walk));
  if (auto found = confirm(suspects, strategy_, judge_, result_.from, resources_))
    refute(seat, std::move(*found));
}

void Verifier::refute(Examination& seat, Counterexample found) {
  const int depth = found.fault.depth;
  // Of two that are equally short, the later is the walk's, which a fixed rule has picked.
  if (seat.result.counterexample && seat.result.counterexample->fault.depth < depth) return;
  if (depth < fault_depth_ && strategy_.is_opaque() && options_.on_confirmed)
    options_.on_confirmed(found);
  fault_depth_ = std::min(fault_depth_, depth);
  seat.result.verdict = Verdict::Refuted;
  seat.result.is_fault_free = false;
  seat.result.counterexample = std::move(found);
}

void Verifier::list_findings(Walk& walk, SeatResult& seat) {
  const Counterexample& found = seat.counterexample.value();
  const std::vector<Fault>& faults = walk.faults();
  if (options_.sample && !seat.doubt) {
    seat.doubt = {.kind = Doubt::Kind::SampledGames,
                  .why = say("only a sample of games was played")};
  }
  std::copy_n(faults.begin(), std::min(faults.size(), ShortestFaults::kKept),
              std::back_inserter(faults_));
  if (seat.coverage.count_of(found.fault.kind) == 0) count_unwalked(seat);
  seat.other_kinds = find_other_kinds(walk, strategy_, found.fault.kind);
}

void Verifier::count_unwalked(SeatResult& seat) {
  const Counterexample& found = seat.counterexample.value();
  const FaultKind kind = found.fault.kind;
  const bool is_won = !found.winning_moves.empty();
  Coverage& coverage = seat.coverage;
  coverage.positions = std::max<std::uint64_t>(coverage.positions, 1);
  coverage.won = std::max<std::uint64_t>(coverage.won, is_won ? 1 : 0);
  coverage.thrown += is_won && kind != FaultKind::SlowWin ? 1 : 0;
  ++coverage.faults;
  coverage.count(kind, 1);
  faults_.push_back(found.fault);
  if (options_.on_faults) options_.on_faults({&found, 1});
  if (!seat.doubt) {
    seat.doubt = {.kind = Doubt::Kind::Inconsistent,
                  .why = say("the unchanged bot made this fault, but not during the walk")};
  }
}

void Verifier::check_answers(Examination& seat) {
  SeatResult& result = seat.result;
  const Disclosure told = strategy_.disclosure();
  if (!seat.walk || !told.memory.empty() || !told.chance.empty()) return;
  SecondLook look;
  for (const Seat played : seats_in(result_.seats)) {
    if (played == result.seat.value_or(played) && !look.doubt && !look.witness)
      look = compare_with(plain_, played, strategy_, result_.game, result_.from);
  }
  const bool is_bare_pipe = !told.is_watched && !told.plays_whole_games;
  if (is_bare_pipe && !look.doubt && !look.witness) look = ask_again(**seat.walk);
  result.doubt = look.doubt;
  result.is_fault_free = !look.doubt;
  if (!result_.stalled) result_.stalled = look.stalled;
  if (!look.witness) return;
  if (is_bare_pipe) {
    sample_replies(seat, *look.witness);
    return;
  }
  result.doubt = unlisted_answer(result_.game, *look.witness);
}

// A bot that has answered one request in two ways can get no proof, but more of its answers may
// hold a fault.
void Verifier::sample_replies(Examination& seat, const Witness& witness) {
  constexpr std::uint64_t kGrowth = 8;
  constexpr std::uint64_t kMostRequests = 250'000;
  constexpr std::chrono::seconds kPatience(15);
  const auto inconsistent = [&](const std::string& found) {
    return Doubt{
        .kind = Doubt::Kind::Inconsistent,
        .why = say("the bot answered {} differently when asked again, {}{}",
                   to_text(result_.game, witness.turn.positions[0]), hidden_state_advice(), found)};
  };
  seat.result.doubt = inconsistent("");
  for (std::uint64_t askings = 2;; askings *= kGrowth) {
    const auto began = std::chrono::steady_clock::now();
    Sampler sampler(strategy_, askings, witness);
    const std::unique_ptr<Walk> walk = run_walk(task_for(sampler, seat), options_.method);
    if (!walk->faults().empty()) {
      seat.result.is_fault_free = false;
      try_faults(*walk, seat);
      if (!seat.result.counterexample) return;
      seat.result.coverage = walk->coverage();
      seat.result.doubt = {.kind = Doubt::Kind::SampledChance,
                           .why = say("the bot's answers vary, and were only sampled")};
      list_findings(*walk, seat.result);
      return;
    }
    if (walk->doubt()) return;
    seat.result.doubt = inconsistent(fmt::format(". Asked {} times in each position, {}",
                                                 with_commas(askings), clean_sample_text(*walk)));
    if (walk->coverage().positions * askings * kGrowth > kMostRequests ||
        (std::chrono::steady_clock::now() - began) * kGrowth > kPatience)
      return;
  }
}

void Verifier::settle(SeatResult& seat) const {
  if (seat.is_fault_free && !seat.doubt) {
    if (plain_.doubt) {
      seat.doubt = plain_.doubt;
      seat.is_fault_free = false;
    } else if (strategy_.is_opaque() && resources_.is_cancelled()) {
      seat.doubt = cancellation();  // its answers were not checked to the end
    } else if (!judge_.oracle().is_complete()) {
      seat.doubt = {.kind = Doubt::Kind::TooLarge,
                    .why = say("the early positions are too large to solve")};
      seat.is_fault_free = false;
    } else if (seat.coverage.won == 0) {
      seat.doubt = {
          .kind = Doubt::Kind::NothingToProve,
          .why = say("the strategy never moved in a won position, so nothing was tested")};
    }
  }
  if (!seat.doubt || seat.doubt->kind != Doubt::Kind::Cancelled) return;
  if (resources_.is_out_of_time()) {
    seat.doubt->why = say("the walk stopped at the limit of {}", Setting::TimeLimit);
  } else if (!resources_.is_cancelled()) {
    seat.doubt->why = say("{} did not wait for its slow opening move", Setting::FirstFault);
  }
}

void Verifier::conclude() {
  int clean_depth = WalkLimits().fault_depth;
  for (Examination& each : seats_) {
    SeatResult& seat = result_.by_seat.emplace_back(std::move(each.result));
    settle(seat);
    result_.coverage += seat.coverage;
    const auto& found = seat.counterexample;
    if (found && (!result_.counterexample || found->fault.precedes(result_.counterexample->fault)))
      result_.counterexample = found;
    if (seat.is_vacuous()) continue;
    if (!result_.doubt) result_.doubt = seat.doubt;
    clean_depth = std::min(clean_depth, each.tried ? 0 : each.clean_depth);
  }
  const auto has_no_fault = [](const SeatResult& seat) {
    return seat.is_fault_free || seat.is_vacuous();
  };
  result_.is_fault_free = std::ranges::all_of(result_.by_seat, has_no_fault) &&
                          std::ranges::any_of(result_.by_seat, &SeatResult::is_fault_free);
  if (!result_.stalled) result_.stalled = plain_.stalled;
  const Disclosure told = strategy_.disclosure();
  std::ranges::copy(told.assumptions, std::back_inserter(result_.assumptions));
  if (result_.counterexample) {
    result_.verdict = Verdict::Refuted;
    for (const std::string& memory : told.memory) result_.hints.push_back(say("{}", memory));
    if (!result_.doubt && !told.chance.empty()) {
      result_.doubt = {
          .kind = Doubt::Kind::SampledChance,
          .why = say("its chance, from {}, was only sampled", join(told.chance, ", "))};
    }
  } else if (result_.doubt && result_.doubt->kind == Doubt::Kind::Cancelled &&
             !result_.is_fault_free && !options_.sample && !result_.stalled &&
             judge_.oracle().is_complete()) {
    result_.clean_moves = clean_depth;
  }
}

void Verifier::estimate_once() {
  constexpr double kPatience = 5;
  if (!walks_began_) return;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - *walks_began_;
  if (taken.count() < kPatience) return;
  walks_began_.reset();
  std::uint64_t answered = 0;
  for (const Examination& seat : seats_)
    answered += seat.walk ? (*seat.walk)->coverage().positions : seat.result.coverage.positions;
  const double most =
      std::min(estimate_live_positions(result_.game, result_.from),
               static_cast<double>(options_.max_positions.value_or(WalkLimits::kNoLimit)));
  const double seconds = taken.count() * most / static_cast<double>(answered + 1);
  if (options_.sample || seconds < 2 * kPatience) return;
  resources_.notice(
      say("it has answered {} in {}. If its games reach all that there are, the walk will take "
          "about {}; {} bounds it",
          counted(answered, "position"), duration_text(taken.count()), duration_text(seconds),
          Setting::TimeLimit));
}

}  // namespace notakto
