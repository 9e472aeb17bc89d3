#pragma once

#include <optional>

#include "solver/tools/patterns/cover.hpp"
#include "solver/tools/patterns/pattern_arena.hpp"

namespace notakto {

/// Puts a claim as a cover, and a cover as a table. It is not for `optimal`, where a picture may be
/// right after one position and wrong after another.
class CoverTable {
 public:
  CoverTable(PatternArena& arena, PatternTable::Otherwise otherwise);

  [[nodiscard]] const CoverGraph& graph() const { return graph_; }
  [[nodiscard]] PatternTable table(const Cover& cover) const;

 private:
  using Id = PatternArena::Id;

  [[nodiscard]] Position safe_moves(Id turn) const;
  /// Whether `otherwise` wins from here to the end, with no picture.
  bool needs_no_picture(Id turn);
  /// The won turns that arise whatever the pictures are.
  std::vector<Id> first_won_turns();

  PatternArena& arena_;
  PatternTable::Otherwise otherwise_;
  std::vector<std::optional<bool>> needs_no_picture_;
  std::vector<Id> pictures_;
  CoverGraph graph_;
};

}  // namespace notakto
