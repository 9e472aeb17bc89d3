// Strategies for any packed game, as pictures: "if it looks like this, play here", and "leave one
// of these". docs/pattern-tables.md has the format.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/strategy/turnings.hpp"
#include "core/support/toml_value.hpp"

namespace notakto {

/// One board of a picture. A cell that is in neither `marks` nor `empty` is a `?`.
struct BoardPicture {
  CellSet marks;
  CellSet empty;
  /// Those of the empty cells that are to be played.
  CellSet stars;

  [[nodiscard]] CellSet known() const { return marks | empty; }
  [[nodiscard]] bool fits(CellSet board) const { return (board & known()) == marks; }
  /// Those of the `free` cells in which a mark makes the board fit.
  [[nodiscard]] CellSet moves_into(CellSet board, CellSet free) const {
    const std::uint64_t wrong = (board & known()).bits() ^ marks.bits();
    if ((wrong & (wrong - 1)) != 0) return {};
    return wrong == 0 ? free - empty : free & CellSet(wrong);
  }
  [[nodiscard]] char sign_at(int cell) const;
  /// `sign` is one of `X.*?`.
  void set(int cell, char sign);
  auto operator<=>(const BoardPicture&) const = default;
};

/// A part for each board.
using Picture = std::vector<BoardPicture>;

/// The picture that matches this position alone.
Picture picture_of(const Game& game, Boards position);
/// "X?./.*./...+XXX/XXX/XXX".
std::string picture_text(const Game& game, const Picture& picture);

struct PatternTable {
  /// Of the boards of all pictures, times the orientations of one.
  static constexpr std::size_t kMostTurnedBoards = 8'000'000;

  enum class Otherwise : std::uint8_t { Resign, Safe };

  std::string name;
  Game game;
  PatternSymmetry symmetry;
  /// Shared, since a search copies tables freely.
  std::shared_ptr<const Turnings> turnings;
  std::vector<Picture> rules;
  std::vector<Picture> leave;
  Otherwise otherwise = Otherwise::Resign;

  /// With no pictures.
  static PatternTable blank(std::string name, const Game& game, PatternSymmetry symmetry);
  /// The game of a file, without reading its pictures.
  static Game game_in(const TomlValue& file);
  static PatternTable from_toml(const TomlValue& file, std::string default_name);
  /// `remark` opens the file as a comment.
  [[nodiscard]] std::string to_toml(std::string_view remark) const;
  /// Refuses a game with other boards or lines than its own.
  void require_game(const Game& played) const;

  /// Pictures are numbered from 0, the rules first.
  [[nodiscard]] std::size_t size() const { return rules.size() + leave.size(); }
  [[nodiscard]] const Picture& picture(std::size_t number) const {
    return number < rules.size() ? rules[number] : leave[number - rules.size()];
  }
  Picture& picture(std::size_t number) {
    return number < rules.size() ? rules[number] : leave[number - rules.size()];
  }
  [[nodiscard]] PatternTable without(std::size_t number) const;
  /// "rule 1" or "leave 2", counted from 1 in each list.
  [[nodiscard]] std::string label(std::size_t number) const;

  /// A board as pictures see it: one of several is all X once it is dead.
  [[nodiscard]] CellSet seen(int board, CellSet marks) const {
    const Rules& own = game.rules(board);
    return game.boards() > 1 && own.is_dead(marks) ? own.all_cells() : marks;
  }
  [[nodiscard]] Position seen(Boards position) const;
  [[nodiscard]] BoardPicture turned(int board, std::size_t turning, const BoardPicture& part) const;
  /// Without repeats.
  [[nodiscard]] std::vector<BoardPicture> orientations_of(int board,
                                                          const BoardPicture& part) const;
};

/// The game as `--game` takes it, with no file to open: other lines are spelt out in braces.
std::string self_contained_name(const Game& game);

}  // namespace notakto
