#include "reports/render/evaluation_outline.hpp"

#include <algorithm>

#include "core/support/message.hpp"
#include "core/support/text.hpp"
#include "reports/render/evaluation.hpp"
#include "reports/render/flag_names.hpp"

namespace notakto {
namespace {

using Finished = std::vector<const Evaluation*>;

std::string figure_text(const std::optional<double>& chance) {
  return chance ? chance_text(*chance) : "-";
}

std::string rate_text(const Rate& rate) {
  if (!rate.interval || rate.interval->high == 0) return figure_text(rate.chance);
  if (!rate.chance) return "at most " + chance_text(rate.interval->high);
  return fmt::format("{:.3f} ({:.3f} to {:.3f})", *rate.chance, rate.interval->low,
                     rate.interval->high);
}

Outline::Grid rates_grid(const Finished& results) {
  const std::optional<double> error_rate = results[0]->error_rate;
  Outline::Grid grid{.labels = 2,
                     .rows = {{"Strategy", "Seat", "Value", "Best", "Perfect", "Random"}}};
  if (error_rate) grid.rows[0].emplace_back("Erring");
  grid.rows[0].emplace_back("Exploitability");
  for (const Evaluation* result : results) {
    for (const SeatRates& seat : result->seats) {
      std::vector<std::string> row{printable(result->strategy), std::string(name_of(seat.seat)),
                                   figure_text(seat.is_won),    rate_text(seat.best),
                                   rate_text(seat.perfect),     rate_text(seat.random)};
      if (error_rate) row.push_back(rate_text(seat.erring));
      row.push_back(figure_text(seat.exploitability()));
      grid.rows.push_back(std::move(row));
    }
  }
  return grid;
}

std::string opponents_sentence(const std::optional<double>& error_rate) {
  return fmt::format(
      "Value is the result of perfect play. Best is the opponent that knows the strategy's "
      "weights,\nand exploitability is Value less Best. Perfect takes any winning move, and Random "
      "any legal one.{}",
      error_rate ? fmt::format("\nErring plays at random with chance {}, and otherwise perfectly.",
                               *error_rate)
                 : "");
}

Outline::Grid keeping_grid(const KeepingByMove& keeping) {
  Outline::Grid grid{.rows = {{"Move", "Won positions", "Thrown", "Kept"}}};
  const auto add = [&](std::string move, const Keeping& row) {
    grid.rows.push_back({std::move(move), with_commas(row.won), with_commas(row.thrown),
                         figure_text(row.share_kept())});
  };
  for (std::size_t i = 0; i < keeping.moves.size(); ++i) {
    if (keeping.moves[i].won != 0) add(std::to_string(i + 1), keeping.moves[i]);
  }
  add("all", keeping.total());
  return grid;
}

/// One row for each strategy, since there may be many more of those than of moves.
Outline::Grid kept_shares_grid(const Finished& results) {
  KeepingByMove all;
  for (const Evaluation* result : results) all += result->keeping();
  Outline::Grid grid{.rows = {{"Strategy", "Won positions", "Thrown", "Kept"}}};
  std::vector<std::size_t> moves;
  for (std::size_t i = 0; i < all.moves.size(); ++i) {
    if (all.moves[i].won == 0) continue;
    moves.push_back(i);
    grid.rows[0].push_back(fmt::format("Move {}", i + 1));
  }
  for (const Evaluation* result : results) {
    KeepingByMove keeping = result->keeping();
    const Keeping total = keeping.total();
    std::vector<std::string> row{printable(result->strategy), with_commas(total.won),
                                 with_commas(total.thrown), figure_text(total.share_kept())};
    for (const std::size_t move : moves) row.push_back(figure_text(keeping.at(move).share_kept()));
    grid.rows.push_back(std::move(row));
  }
  return grid;
}

std::optional<double> mean_over_seats(const Evaluation& result, Rate SeatRates::* opponent) {
  if (result.seats.empty()) return std::nullopt;
  double sum = 0;
  for (const SeatRates& seat : result.seats) {
    if (!(seat.*opponent).chance) return std::nullopt;
    sum += *(seat.*opponent).chance;
  }
  return sum / static_cast<double>(result.seats.size());
}

void add_charts(const Finished& results, Outline& outline) {
  const auto add = [&](std::string title, const auto& share_of) {
    Outline::Chart chart{.title = std::move(title)};
    for (const Evaluation* result : results) {
      if (const std::optional<double> share = share_of(*result))
        chart.bars.push_back({printable(result->strategy), *share});
    }
    if (!chart.bars.empty()) outline.blocks.emplace_back(std::move(chart));
  };
  add("Exploitability (less is better)",
      [](const Evaluation& each) { return each.exploitability(); });
  add("Wins against Perfect, mean of the seats",
      [](const Evaluation& each) { return mean_over_seats(each, &SeatRates::perfect); });
  add("Wins against Random, mean of the seats",
      [](const Evaluation& each) { return mean_over_seats(each, &SeatRates::random); });
  add("Share of won positions kept",
      [](const Evaluation& each) { return each.keeping().total().share_kept(); });
}

void add_figures(const Finished& results, Outline& outline) {
  auto& blocks = outline.blocks;
  const Evaluation& first = *results[0];
  if (first.test_set) {
    blocks.emplace_back(fmt::format("The test set has {}. Each mark counts as a move.",
                                    counted(first.test_set->total().positions, "live position")));
  } else {
    const bool are_exact = std::ranges::all_of(results, &Evaluation::is_exact);
    blocks.emplace_back(are_exact ? "Exact chances of winning:" : "Chances of winning:");
    blocks.emplace_back(rates_grid(results));
    blocks.emplace_back(opponents_sentence(first.error_rate));
  }
  blocks.emplace_back(
      "A won position is thrown if the strategy may fail to play a winning move there.\nKept is "
      "its "
      "mean chance of playing one.");
  blocks.emplace_back(results.size() == 1 ? keeping_grid(first.keeping())
                                          : kept_shares_grid(results));
  if (results.size() > 1) add_charts(results, outline);
}

}  // namespace

std::string chance_text(double chance) {
  constexpr double kLeastShown = 0.0001;
  if (chance == 0 || chance == 1) return chance == 0 ? "0" : "1";
  if (chance < kLeastShown) return fmt::format("{:.1e}", chance);
  if (1 - chance < kLeastShown) return fmt::format("1 - {:.1e}", 1 - chance);
  return fmt::format("{:.4f}", chance);
}

Outline outline_of(std::span<const Evaluation> results) {
  const Evaluation& first = results[0];
  Outline outline{
      .title = fmt::format("{} on {}{}",
                           results.size() == 1 ? printable(first.strategy)
                                               : fmt::format("{} strategies", results.size()),
                           first.game.name(),
                           any_cell(first.from) ? " from " + to_text(first.game, first.from) : "")};
  Finished finished;
  for (const Evaluation& result : results) {
    const std::string name = printable(result.strategy);
    if (!result.halt) finished.push_back(&result);
    if (result.halt)
      outline.blocks.emplace_back(
          fmt::format("Inconclusive for {}: {}", name, with_flags(*result.halt)));
    if (result.unseen) {
      outline.blocks.emplace_back(
          fmt::format("The figures for {} count every game, but are not yet exact: {}.", name,
                      with_flags(*result.unseen)));
    }
    if (!result.sample) continue;
    outline.blocks.emplace_back(fmt::format(
        "The figures for {} are a sample, since {}.\nIt played {} in each seat against each "
        "opponent (seed {}). The intervals have 95% confidence,\nand a position counts each time "
        "that it was met.",
        name, with_flags(result.why_sampled), counted(result.sample->games, "game"),
        result.sample->seed));
  }
  if (!finished.empty()) add_figures(finished, outline);
  for (const Evaluation& result : results) {
    if (result.assumptions.empty()) continue;
    outline.blocks.emplace_back(fmt::format("Assumed of {}:\n{}", printable(result.strategy),
                                            join(with_flags(result.assumptions), "\n")));
  }
  return outline;
}

}  // namespace notakto
