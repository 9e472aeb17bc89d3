#include "solver/evaluate/exactness.hpp"

#include <algorithm>
#include <cmath>

#include "core/game/notation.hpp"
#include "core/support/message.hpp"
#include "solver/evaluate/choices.hpp"
#include "solver/verify/grant.hpp"
#include "solver/verify/plain_run.hpp"

namespace notakto {
namespace {

/// Why the unchanged bot's games are not among those that were counted.
std::optional<Message> unlisted_play(const Match& match) {
  const Judge judge(match.oracle, Claim::Reachable);
  const std::vector<Seat> seats = seats_in(match.options.seats);
  const PlainRun run = play_unchanged({.strategy = match.strategy,
                                       .judge = judge,
                                       .resources = match.resources,
                                       .from = match.options.from,
                                       .seats = seats,
                                       .ignores_faults = true});
  if (run.doubt) return run.doubt->why;
  for (const Seat seat : seats) {
    const SecondLook look =
        compare_with(run, seat, match.strategy, match.game(), match.options.from);
    if (look.doubt) return look.doubt->why;
    if (look.witness) return unlisted_answer(match.game(), *look.witness).why;
  }
  return std::nullopt;
}

bool have_same_rates(const SeatRates& one, const SeatRates& other) {
  constexpr double kRounding = 1e-12;
  return std::ranges::all_of(
      std::array{&SeatRates::best, &SeatRates::perfect, &SeatRates::random, &SeatRates::erring},
      [&](Rate SeatRates::* rate) {
        return std::abs((one.*rate).chance.value_or(0) - (other.*rate).chance.value_or(0)) <
               kRounding;
      });
}

RealDeadBoards try_real_dead_boards(const Match& match, const std::vector<SeatRates>& seats) {
  const Game real_game = match.game().with(DeadBoards::Kept);
  std::vector<SeatRates> blank;
  blank.reserve(seats.size());
  for (const SeatRates& seat : seats) blank.push_back({.seat = seat.seat, .is_won = seat.is_won});
  const auto real = find_exact_rates(
      {match.strategy, match.oracle, match.options, match.resources, &real_game}, blank);
  if (const auto* why = std::get_if<Message>(&real)) return {.gap = *why};
  if (std::ranges::equal(seats, std::get<std::vector<SeatRates>>(real), have_same_rates))
    return {.are_clean = true};
  return {.gap = say("its rates differ, as {} kept shows", Setting::DeadBoards)};
}

}  // namespace

void vouch_for_rates(const Match& match, Evaluation& result) {
  Strategy& strategy = match.strategy;
  const auto grounds_with = [&](const RealDeadBoards& dead_boards) {
    strategy.restart();
    return grounds_of(strategy, match.game(), dead_boards);
  };
  strategy.look_past_games(match.resources.is_cancelled);
  Grounds grounds = grounds_with({.are_clean = true});
  if (strategy.is_opaque() && !grounds.obstacle) {
    result.unseen = unlisted_play(match);
    if (result.unseen) return;
    grounds = grounds_with(needs_real_dead_boards(strategy, match.game())
                               ? try_real_dead_boards(match, result.seats)
                               : RealDeadBoards());
  }
  halt_if_cancelled(match.resources);
  if (grounds.obstacle) result.unseen = grounds.obstacle->why;
  for (const Message& condition : grounds.conditions)
    result.assumptions.push_back(say("The figures hold provided that {}.", condition));
}

}  // namespace notakto
