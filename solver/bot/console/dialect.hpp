// How one program shows its moves, and how it wants ours typed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/bot/console/pictures.hpp"
#include "solver/bot/console/terminal.hpp"
#include "solver/bot/console/wording.hpp"

namespace notakto::console {

/// The numbers of the first cell, row or column, and of the first board.
struct Counting {
  int cells = 0;
  int boards = 0;
};

struct Typing {
  /// For fmt. A line end parts the answers to two prompts. As in chess, a file is a column's letter
  /// and a rank counts rows from the bottom. So does a key of the number pad.
  std::string_view form;
  Counting counting;

  [[nodiscard]] std::vector<std::string> lines(const Rules& rules, Move move) const;
  /// Whether it has the letter and as many numbers as `move`.
  [[nodiscard]] bool resembles(const Spoken& move) const;
  /// The commonest come first.
  static std::vector<Typing> all(const Game& game, int first_cell);
};

/// What a program did in one turn.
struct Reading {
  enum class Kind : std::uint8_t {
    /// It may be on a marked cell.
    Move,
    Resigned,
    /// It named something that is no cell.
    NoCell,
    Crash,
    /// The screen has several readings, which is not held against the program.
    Unclear,
    Stall,
    Abandoned
  };

  Kind kind = Kind::Crash;
  Move move;
  /// For `NoCell` what it named, and for the kinds after that what happened.
  std::string remark;
};

/// The turn after one in which the program moved and then ended, although the game went on.
Reading reading_after_end(const Screen& last);

struct Dialect {
  Game game;
  Listener listener;
  /// The user has said how it words its moves.
  bool has_pattern = false;
  /// How it counts in its words, if they tell its moves.
  std::optional<Counting> words;
  /// If its pictures do.
  std::optional<Style> pictures;
  Typing typing;
  bool moves_first = false;
  /// The `last_line` with which it asks for a move.
  std::string prompt;
  /// The answers to its prompts before the game.
  std::vector<std::string> opening;

  /// `position` has its dead boards as they are.
  [[nodiscard]] Reading read(const Screen& screen, Boards position) const;
  /// The legal move that was read, if any.
  [[nodiscard]] std::optional<Move> legal_move(const Reading& reading, Boards position) const;
};

}  // namespace notakto::console
