#include "reports/render/svg.hpp"

#include <algorithm>

#include "core/game/notation.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

/// page/report.js places signs by the same measure.
constexpr int kCellSize = 30;

std::string sign_svg(const Rules& rules, std::string_view shape, int cell) {
  return fmt::format(R"(<use href="#{}" x="{}" y="{}"/>)", shape,
                     cell % rules.columns() * kCellSize, cell / rules.columns() * kCellSize);
}

}  // namespace

std::string svg_definitions(const Rules& rules) {
  std::string grid;
  for (int cell = 0; cell < rules.cells(); ++cell) {
    const int x = cell % rules.columns() * kCellSize;
    const int y = cell / rules.columns() * kCellSize;
    grid += fmt::format(
        R"(<rect x="{0}" y="{1}" width="{2}" height="{2}"/><text x="{3}" y="{4}">{5}</text>)", x, y,
        kCellSize, x + 1, y + 7, cell);
  }
  return fmt::format(R"(<svg class="defs" aria-hidden="true"><defs><g id="grid">{}</g>)"
                     R"(<path id="mark" d="M9 9l12 12m0-12l-12 12"/>)"
                     R"(<rect id="new" x="5" y="5" width="20" height="20" rx="2"/>)"
                     R"(<circle id="win" cx="15" cy="15" r="11"/>)"
                     R"(<path id="played" d="M15 8l7 12h-14z"/></defs></svg>)",
                     grid);
}

std::string boards_svg(const Rules& rules, const Frame& frame) {
  const int width = (rules.columns() * kCellSize) + 2;
  const int height = (rules.rows() * kCellSize) + 2;
  std::string text = R"(<div class="boards">)";
  for (int board = 0; board < std::ssize(frame.position); ++board) {
    std::string signs;
    const auto add = [&](std::string_view shape, std::optional<Move> move) {
      if (move && move->board == board) signs += sign_svg(rules, shape, move->cell);
    };
    add("new", frame.move);
    for (const int cell : frame.position[board]) signs += sign_svg(rules, "mark", cell);
    for (const Move move : frame.winning_moves) add("win", move);
    add("played", frame.played);
    text += fmt::format(
        R"(<svg class="board{0}" viewBox="-1 -1 {1} {2}" width="{1}" height="{2}" role="img" )"
        R"(aria-label="board {3:c}: {4}"><use href="#grid"/><g>{5}</g></svg>)",
        rules.is_dead(frame.position[board]) ? " dead" : "", width, height, 'A' + board,
        to_text(rules, frame.position[board]), signs);
  }
  return text + "</div>";
}

std::string throws_chart_svg(std::span<const std::uint64_t> throws_by_move) {
  constexpr int kRowHeight = 20;
  constexpr int kBarsStart = 62;
  constexpr double kLongestBar = 160;
  const auto most = static_cast<double>(std::ranges::max(throws_by_move));
  std::string rows;
  int move = 0;
  for (const std::uint64_t count : throws_by_move) {
    const int y = kRowHeight * move++;
    const int length =
        count == 0 ? 0 : 1 + static_cast<int>(kLongestBar * static_cast<double>(count) / most);
    rows += fmt::format(
        R"(<text x="0" y="{0}">move {1}</text><rect x="{2}" y="{3}" width="{4}" height="14"/>)"
        R"(<text x="{5}" y="{0}">{6}</text>)",
        y + 14, move, kBarsStart, y + 3, length, kBarsStart + length + 4, with_commas(count));
  }
  return fmt::format(
      R"(<svg class="chart" viewBox="0 0 320 {0}" width="320" height="{0}" role="group" )"
      R"(aria-label="Throws by move number">{1}</svg>)",
      kRowHeight * move, rows);
}

}  // namespace notakto
