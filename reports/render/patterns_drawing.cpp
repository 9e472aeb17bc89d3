#include <algorithm>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/patterns.hpp"
#include "reports/render/style.hpp"

namespace notakto {
namespace {

struct PictureGroup {
  std::string_view heading;
  std::size_t first;
  std::size_t end;
};

std::vector<PictureGroup> groups_of(const PatternTable& table) {
  std::vector<PictureGroup> groups{
      {"Take the first rule that matches, and play a * cell.", 0, table.rules.size()},
      {table.rules.empty() ? "Play a move that leaves one of these."
                           : "With no rule, play a move that leaves one of these.",
       table.rules.size(), table.size()}};
  std::erase_if(groups, [](const PictureGroup& group) { return group.first == group.end; });
  return groups;
}

std::string opening_words(const PatternTable& table) {
  std::string words = fmt::format("A table of {} for {}. X is a mark, and ? is any cell. ",
                                  counted(table.size(), "picture"), printable(table.game.name()));
  if (table.symmetry == PatternSymmetry::None) {
    words += "A picture matches only as it is drawn.";
  } else {
    words += fmt::format("A picture matches under every {}{}.",
                         table.symmetry == PatternSymmetry::Board
                             ? "turn and reflection"
                             : "renumbering of the cells that keeps the lines",
                         table.game.boards() > 1 ? ", with the boards in any order" : "");
  }
  return words + (table.game.boards() > 1 ? " A dead board is all X." : "");
}

std::string_view closing_words(const PatternTable& table) {
  return table.otherwise == PatternTable::Otherwise::Safe
             ? "Otherwise play any move that completes no line, or else any move."
             : "Otherwise resign.";
}

/// Its label, and then its rows.
std::vector<std::string> picture_lines(const PatternTable& table, std::size_t number) {
  int rows = 0;
  for (int board = 0; board < table.game.boards(); ++board)
    rows = std::max(rows, table.game.rules(board).rows());
  std::vector<std::string> lines{table.label(number)};
  for (int row = 0; row < rows; ++row) {
    std::string& line = lines.emplace_back();
    for (int board = 0; board < table.game.boards(); ++board) {
      const Rules& rules = table.game.rules(board);
      if (board > 0) line += "| ";
      for (int cell = row * rules.columns(); cell < (row + 1) * rules.columns(); ++cell)
        line += {row < rules.rows() ? table.picture(number)[board].sign_at(cell) : ' ', ' '};
    }
  }
  return lines;
}

std::string board_html(const Rules& rules, const BoardPicture& part) {
  std::string html = "<table>";
  for (int cell = 0; cell < rules.cells(); ++cell) {
    if (cell % rules.columns() == 0) html += "<tr>";
    const char sign = part.sign_at(cell);
    html += sign == '*' ? "<td class=play>" : "<td>";
    if (sign != '.') html += sign;
  }
  return html + "</table>";
}

constexpr std::string_view kPicturesStyle = R"(
body { font: 1rem/1.4 system-ui, sans-serif; margin: 1.5rem auto; max-width: 60rem; padding: 0 1rem; }
h1 { overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; break-after: avoid; }
figure { display: inline-block; margin: 0 1.2rem 1rem 0; break-inside: avoid; vertical-align: top; }
figcaption { font-size: 0.8rem; }
table { border-collapse: collapse; display: inline-table; margin-right: 0.4rem; vertical-align: top; }
td { border: 1px solid; height: 1.4rem; width: 1.4rem; padding: 0; text-align: center; }
.play { font-weight: bold; outline: 2px solid; outline-offset: -3px; }
@page { margin: 15mm; }
@media print { :root { color-scheme: light; font-size: 10pt; } body { margin: 0; max-width: none; } }
)";

}  // namespace

std::string patterns_text(const PatternTable& table) {
  constexpr std::size_t kColumns = 80;
  std::string text = fmt::format("{}\n{}\n", table.name, opening_words(table));
  for (const auto& [heading, first, end] : groups_of(table)) {
    text += fmt::format("\n{}\n", heading);
    const std::vector<std::string> last = picture_lines(table, end - 1);
    const std::size_t width = std::max(last[0].size(), last[1].size()) + 3;
    const std::size_t abreast = std::max<std::size_t>(1, kColumns / width);
    for (std::size_t left = first; left < end; left += abreast) {
      std::vector<std::string> band(last.size(), "  ");
      for (std::size_t number = left; number < std::min(end, left + abreast); ++number) {
        const std::vector<std::string> lines = picture_lines(table, number);
        for (std::size_t i = 0; i < band.size(); ++i)
          band[i] += fmt::format("{:{}}", lines[i], width);
      }
      for (std::string& line : band) line.erase(line.find_last_not_of(' ') + 1);
      text += "\n" + join(band, "\n") + "\n";
    }
  }
  return text + fmt::format("\n{}\n", closing_words(table));
}

std::string patterns_html(const PatternTable& table) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta name=\"color-scheme\" content=\"light dark\">\n<link rel=\"icon\" href=\"data:,\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<main>\n<h1>{0}</h1>\n<p>{2}</p>\n",
      markup_text(table.name), kPicturesStyle, markup_text(opening_words(table)));
  for (const auto& [heading, first, end] : groups_of(table)) {
    html += fmt::format("<h2>{}</h2>\n", heading);
    for (std::size_t number = first; number < end; ++number) {
      const Picture& picture = table.picture(number);
      html += fmt::format(R"(<figure><figcaption>{}</figcaption><div role="img" aria-label="{}">)",
                          table.label(number), picture_text(table.game, picture));
      for (int board = 0; board < table.game.boards(); ++board)
        html += board_html(table.game.rules(board), picture[board]);
      html += "</div></figure>\n";
    }
  }
  return html + fmt::format("<h2>{}</h2>\n</main>\n</html>\n", closing_words(table));
}

}  // namespace notakto
