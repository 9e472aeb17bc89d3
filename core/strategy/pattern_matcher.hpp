// Four ways to find a pattern table's moves in a live position. The table outlives a matcher.
// docs/internals/pattern-matcher.md compares them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game/block_frame.hpp"
#include "core/strategy/picture_tree.hpp"
#include "core/support/key_set.hpp"
#include "core/support/vector_target.hpp"

namespace notakto {

/// The definition: for each picture, each order of the boards, each orientation and each cell.
Position match_literally(const PatternTable& table, Boards position);

/// The moves of `otherwise = "safe"`.
void offer_safe_moves(const Game& game, Boards position, std::span<CellSet> moves);

/// One position at a time, on any number of boards.
class ScalarPatternMatcher {
 public:
  /// The numbers of the pictures that give the moves. They may repeat.
  using Fired = std::vector<std::uint32_t>;

  explicit ScalarPatternMatcher(const PatternTable& table);
  /// `moves` arrives empty.
  void operator()(Boards position, std::span<CellSet> moves, Fired* fired = nullptr) const;
  /// Which pictures give the moves, and in which orientation.
  [[nodiscard]] std::string explain(Boards position) const;

 private:
  /// A picture of several boards, as the orientations of each part.
  struct Parts {
    std::uint32_t number;
    std::vector<std::vector<BoardPicture>> turned;
  };

  [[nodiscard]] CellSet match_one_board(CellSet board, Fired* fired) const;
  void match_boards(Boards position, std::span<CellSet> moves, Fired* fired) const;
  [[nodiscard]] bool add_moves(const Parts& parts, Boards position, std::span<CellSet> moves) const;
  void add_exact_moves(Boards position, std::span<CellSet> moves, Fired* fired) const;

  const PatternTable& table_;
  // For one board.
  PictureTree rules_;
  PictureTree leave_;
  // For several. Pictures to leave that have no `?` are looked up by their class.
  std::vector<Parts> scanned_;
  KeySet exact_;
  std::vector<std::uint32_t> exact_numbers_;
};

/// One board: compares an orientation with a vector of boards at once.
class VectorPatternMatcher {
 public:
  struct Program {
    int cells = 0;
    std::vector<TurnedPicture> rules;
    std::vector<TurnedPicture> leave;
    /// In place of a long `leave`: a bit for each set of marks.
    std::vector<std::uint32_t> leave_bits;
    /// Empty if the table resigns.
    std::vector<CellSet> safe_lines;
  };

  /// Nothing for several boards, or for so many pictures that the scalar matcher's tree is quicker.
  static std::optional<VectorPatternMatcher> make(const PatternTable& table,
                                                  VectorTarget target = best_target());
  void operator()(Boards boards, std::span<CellSet> moves) const {
    match_(program_, boards, moves);
  }

 private:
  using Match = void (*)(const Program&, Boards, std::span<CellSet>);
  VectorPatternMatcher(Program program, VectorTarget target);

  Program program_;
  Match match_;
};

/// One board: a picture is a test of a block's outer cells, and one mask of its positions.
class BlockPatternMatcher {
 public:
  BlockPatternMatcher(const PatternTable& table, CellSet inner);
  void operator()(const PositionBlock& block, MovePlanes moves) const;

 private:
  const PatternTable& table_;
  PictureTree rules_;
  PictureTree leave_;
};

}  // namespace notakto
