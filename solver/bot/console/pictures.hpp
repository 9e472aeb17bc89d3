// Reads the boards that a console program draws.
#pragma once

#include <string_view>
#include <vector>

#include "core/game/game.hpp"

namespace notakto::console {

/// What no single picture can tell. The style that reads a program's first turns is kept.
struct Style {
  bool ones_are_marks = false;
  /// `---` is an empty row, and not a rule between rows.
  bool dashes_are_cells = false;
  bool labels_rows = false;
  bool labels_columns = false;
  /// O is an empty cell, and not a mark.
  bool noughts_are_empty = false;

  /// The plainest come first.
  static std::vector<Style> all();
};

/// The pictures on one screen.
class Pictures {
 public:
  Pictures(const Game& game, Style style, std::string_view screen);

  [[nodiscard]] bool has_marks() const;
  /// Whether one picture has both X and O.
  [[nodiscard]] bool has_two_kinds() const { return has_two_kinds_; }
  [[nodiscard]] bool shows(Boards position) const;
  /// The move from `position` to the last picture. There are several only if one of some equal
  /// boards has gone.
  [[nodiscard]] std::vector<Move> moves_from(Boards position) const;

 private:
  void add_block(const std::vector<std::string>& rows, Style style);
  /// The last picture, if it holds `boards` boards.
  [[nodiscard]] std::vector<Position> last_pictures(std::size_t boards) const;
  [[nodiscard]] std::optional<Move> killer(Boards position, int board) const;
  [[nodiscard]] std::optional<Move> one_more(Boards position, const std::vector<int>& shown,
                                             const Position& picture) const;

  const Game& game_;
  /// Each group of boards that stand side by side.
  std::vector<Position> strips_;
  bool has_two_kinds_ = false;
};

}  // namespace notakto::console
