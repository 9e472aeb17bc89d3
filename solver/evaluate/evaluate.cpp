#include "solver/evaluate/evaluate.hpp"

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "solver/evaluate/choices.hpp"
#include "solver/evaluate/match.hpp"

namespace notakto {
namespace {

/// Fills in `result.seats`, or says why not.
std::optional<Message> try_exact_rates(const Match& match, Evaluation& result) {
  if (match.options.games) return say("{} asks for one", Setting::Sample);
  if (!match.oracle.is_complete()) return say("{} is too large to solve", match.game().name());
  auto exact = find_exact_rates(match, result.seats);
  if (const auto* why = std::get_if<Message>(&exact)) return *why;
  // An adapter may keep some of what it has seen for the end.
  match.strategy.restart();
  if (auto why = unlisted_chance(match.strategy)) return why;
  result.seats = std::get<std::vector<SeatRates>>(std::move(exact));
  return std::nullopt;
}

void fill_in_rates(const Match& match, Evaluation& result) {
  constexpr std::uint64_t kUsualGames = 10'000;
  constexpr std::uint64_t kMostBatchesOfGames = 50;
  const Position& from = match.options.from;
  for (const Seat seat : seats_in(match.options.seats)) {
    SeatRates& rates = result.seats.emplace_back(SeatRates{.seat = seat});
    if (match.oracle.knows(from)) rates.is_won = match.oracle.is_won(from) == (seat == Seat::First);
  }
  const std::optional<Message> why_sampled = try_exact_rates(match, result);
  if (!why_sampled) return;
  const std::uint64_t games = match.options.games.value_or(
      std::min(kUsualGames, kMostBatchesOfGames * match.strategy.most_turns_at_once()));
  sample_rates(match, games, result.seats);
  result.sample = Sample{.games = games, .seed = match.options.seed};
  result.why_sampled = *why_sampled;
}

KeepingByMove score_positions(const Match& match, const BoardBatch& positions) {
  const Parts parts = parts_to_ask(match.strategy, positions.size());
  const int boards = match.game().boards();
  std::vector<KeepingByMove> by_part(parts.count());
  parts.for_each([&](const Part& part) {
    Turns turns(boards);
    for (std::size_t i = 0; i < part.size; ++i)
      turns.positions.push_back(positions[part.first + i]);
    const Choices choices = Choices::ask(match.strategy, boards, turns, part, match.resources);
    const BoardBatch winning = match.winning_moves(turns.positions);
    for (std::size_t i = 0; i < part.size; ++i) {
      std::size_t marks = 0;
      for (const CellSet board : turns.positions[i]) marks += board.size();
      choices[i].add_to(by_part[part.number].at(marks), winning[i]);
    }
  });
  KeepingByMove all;
  for (const KeepingByMove& part : by_part) all += part;
  return all;
}

void list_assumptions(const Strategy& strategy, Evaluation& result) {
  const Disclosure told = strategy.disclosure();
  const std::optional<Message> chance = unlisted_chance(strategy);
  if (result.test_set && chance)
    result.assumptions.push_back(say("Its weights are themselves a sample, since {}.", *chance));
  if (result.sample && !told.is_watched && strategy.is_opaque()) {
    result.assumptions.push_back(
        say("Its draws are independent, and it remembers nothing that it has not declared."));
  } else {
    for (const Message& condition : told.word.conditions)
      result.assumptions.push_back(say("The figures hold provided that {}.", condition));
  }
  if (told.unchecked)
    result.assumptions.push_back(say("It is taken at its word, since {}.", *told.unchecked));
  const Game& game = result.game;
  if (game.boards() > 1 && game.dead_boards() == DeadBoards::Filled &&
      strategy.may_read_dead_boards())
    result.assumptions.push_back(say("Dead boards are shown to it as all X."));
}

template <typename Work>
Evaluation evaluation_by(const Match& match, const Work& work) {
  Evaluation result{
      .game = match.game(), .from = match.options.from, .error_rate = match.options.error_rate};
  try {
    work(result);
    match.strategy.restart();
    list_assumptions(match.strategy, result);
  } catch (const Halted& halted) {
    match.strategy.restart();
    return {.game = match.game(), .from = match.options.from, .halt = halted.message()};
  }
  return result;
}

}  // namespace

std::optional<Message> unlisted_chance(const Strategy& strategy) {
  const Disclosure told = strategy.disclosure();
  if (!told.memory.empty())
    throw Halted(say("its moves may depend on more than it is told: {}", join(told.memory, " ")));
  if (told.chance.empty()) return std::nullopt;
  return say("its chance from {} cannot be listed", join(told.chance, ", "));
}

Evaluation find_rates(Strategy& strategy, const Oracle& oracle, const EvaluateOptions& options,
                      const Resources& resources) {
  const Match match{strategy, oracle, options, resources};
  return evaluation_by(match, [&](Evaluation& result) { fill_in_rates(match, result); });
}

Evaluation score_on(Strategy& strategy, const Oracle& oracle, const BoardBatch& positions,
                    const Resources& resources) {
  if (strategy.memory() != Memory::None || strategy.disclosure().plays_whole_games)
    fail("a position alone does not fix the move of a bot with memory, or of a console script");
  const EvaluateOptions options{.from = oracle.game().empty_position()};
  const Match match{strategy, oracle, options, resources};
  return evaluation_by(
      match, [&](Evaluation& result) { result.test_set = score_positions(match, positions); });
}

}  // namespace notakto
