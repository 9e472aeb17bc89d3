// How text is dressed for each medium. Users' text passes through here, and stays text.
#pragma once

#include <string>
#include <string_view>

#include "core/game/game.hpp"

namespace notakto {

/// Terminal colours, or none. No meaning rests on colour alone.
class Style {
 public:
  explicit Style(bool colour = false) : colour_(colour) {}

  [[nodiscard]] std::string good(std::string_view text) const { return paint("1;32", text); }
  [[nodiscard]] std::string bad(std::string_view text) const { return paint("1;31", text); }
  [[nodiscard]] std::string unsure(std::string_view text) const { return paint("1;33", text); }

 private:
  [[nodiscard]] std::string paint(std::string_view code, std::string_view text) const;

  bool colour_;
};

/// One line for HTML or XML, in an element or an attribute.
std::string markup_text(std::string_view text);
/// The same for several lines.
std::string markup_lines(std::string_view text);
/// One line for Markdown, in a paragraph, a heading or a table.
std::string markdown_text(std::string_view text);
/// Lines in a code fence that they cannot close.
std::string markdown_block(std::string_view text);
std::string html_page_of(std::string_view text);

/// How to read a move, in one sentence.
std::string legend(const Game& game);

}  // namespace notakto
