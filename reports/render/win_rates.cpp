#include "reports/render/win_rates.hpp"

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/conclusion.hpp"
#include "reports/render/flag_names.hpp"

namespace notakto {
namespace {

/// Never rounded to 0 or 100.
std::string percent_text(double chance) {
  constexpr double kLeastShown = 0.001;
  if (chance == 0 || chance == 1) return chance == 0 ? "0%" : "100%";
  if (chance < kLeastShown) return "under 0.1%";
  return 1 - chance < kLeastShown ? "over 99.9%" : fmt::format("{:.1f}%", 100 * chance);
}

std::string percent_text(const Rate& rate) {
  if (rate.interval && rate.interval->high != 0) {
    return rate.chance ? fmt::format("{:.1f} to {:.1f}%", 100 * rate.interval->low,
                                     100 * rate.interval->high)
                       : "at most " + percent_text(rate.interval->high);
  }
  return rate.chance ? percent_text(*rate.chance) : "-";
}

void add_notes(const std::string& title, const Evaluation& result,
               std::vector<std::string>& notes) {
  if (result.halt)
    notes.push_back(
        fmt::format("There are no figures for {}: {}.", title, with_flags(*result.halt)));
  if (result.unseen)
    notes.push_back(fmt::format("The figures for {} are not yet exact: {}.", title,
                                with_flags(*result.unseen)));
  if (result.sample) {
    notes.push_back(
        fmt::format("The figures for {} are from {} against each opponent, since {}. Each range "
                    "has 95% confidence.",
                    title, counted(result.sample->games, "game"), with_flags(result.why_sampled)));
  }
  if (!result.assumptions.empty())
    notes.push_back(fmt::format("On {}: {}", title, join(with_flags(result.assumptions), " ")));
}

}  // namespace

WinRates win_rates_of(const Report& report) {
  const std::vector<std::string> titles = titles_of(report);
  WinRates rates;
  for (std::size_t i = 0; i < titles.size(); ++i) {
    const std::optional<Evaluation>& result = report.strategies[i].win_rates;
    if (!result) continue;
    add_notes(titles[i], *result, rates.notes);
    for (const SeatRates& seat : result->seats) {
      const std::string_view should = seat.is_won == true ? "win" : "lose";
      rates.rows.push_back({titles[i], std::string(name_of(seat.seat)),
                            std::string(seat.is_won ? should : "-"), percent_text(seat.best),
                            percent_text(seat.perfect), percent_text(seat.random)});
    }
  }
  if (rates.rows.empty()) return rates;
  rates.rows.insert(rates.rows.begin(), {"Strategy", "Moving", "Should", "Against best",
                                         "Against perfect", "Against random"});
  rates.notes.insert(rates.notes.begin(),
                     "Each figure is the share of games that the strategy wins. Should is the "
                     "result if both sides play perfectly. "
                     "The best opponent knows the strategy's weak spots, the perfect one takes any "
                     "winning move, and the random one any legal move.");
  return rates;
}

}  // namespace notakto
