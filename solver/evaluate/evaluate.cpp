#include "solver/evaluate/evaluate.hpp"

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "solver/evaluate/choices.hpp"
#include "solver/evaluate/exactness.hpp"
#include "solver/verify/walk/walk.hpp"

namespace notakto {
namespace {

/// Fills in `result.seats`, or says why not.
std::optional<Message> try_exact_rates(const Match& match, Evaluation& result) {
  if (match.options.games) return say("{} asks for one", Setting::Sample);
  if (!match.oracle.is_complete()) return say("{} is too large to solve", match.game().name());
  std::variant<std::vector<SeatRates>, Message> exact;
  try {
    exact = find_exact_rates(match, result.seats);
  } catch (const Halted&) {
    // A console program cannot be led back to a position once it has played otherwise.
    const Disclosure told = match.strategy.disclosure();
    if (!told.plays_unchanged || told.chance.empty()) throw;
    return unlisted_chance(match.strategy);
  }
  if (const auto* why = std::get_if<Message>(&exact)) return *why;
  // An adapter may keep some of what it has seen for the end.
  match.strategy.restart();
  if (auto why = unlisted_chance(match.strategy)) return why;
  result.seats = std::get<std::vector<SeatRates>>(std::move(exact));
  return std::nullopt;
}

/// So many games against each opponent hold about as many positions as the user allows.
std::uint64_t games_within_limit(const Match& match) {
  constexpr std::uint64_t kFewestGames = 20;
  const std::uint64_t turns = (match.game().cells() / 2) + 1;
  return std::max(kFewestGames, match.options.max_positions.value_or(WalkLimits::kNoLimit) / turns);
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
  if (!why_sampled) {
    vouch_for_rates(match, result);
    return;
  }
  // A program that cannot be paused plays each game whole, in a process of its own.
  const std::unique_ptr<Strategy> unchanged =
      match.strategy.disclosure().plays_unchanged ? match.strategy.unchanged(1) : nullptr;
  const std::uint64_t usual =
      std::min(kUsualGames, kMostBatchesOfGames * match.strategy.most_turns_at_once());
  const std::uint64_t games =
      match.options.games.value_or(std::min(usual, games_within_limit(match)));
  sample_rates(
      {unchanged ? *unchanged : match.strategy, match.oracle, match.options, match.resources},
      games, result.seats);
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
  } else if (result.sample || result.test_set) {
    for (const Message& condition : told.word.conditions)
      result.assumptions.push_back(say("The figures hold provided that {}.", condition));
  }
  if (told.unchecked)
    result.assumptions.push_back(say("It is taken at its word, since {}.", *told.unchecked));
  const Game& game = result.game;
  const bool is_vouched_for = strategy.is_opaque() && !result.sample && !result.test_set;
  if (game.boards() > 1 && game.dead_boards() == DeadBoards::Filled &&
      strategy.may_read_dead_boards() && !is_vouched_for)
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
