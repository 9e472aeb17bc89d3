#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/strategy/pattern_table.hpp"

namespace notakto {

/// One orientation of a picture of one board.
struct TurnedPicture : BoardPicture {
  std::uint32_t number = 0;
  /// For a block: what it says of the inner cells, which `marks` and `empty` then leave out.
  std::uint16_t inner_marks = 0;
  std::uint16_t inner_empty = 0;
};

/// Every orientation of the rules, or of the pictures to leave, in the table's order.
std::vector<TurnedPicture> turned_pictures(const PatternTable& table, bool rules);

/// Sorts pictures by what they say of one cell after another, so that a board meets few of them.
class PictureTree {
 public:
  explicit PictureTree(std::vector<TurnedPicture> pictures);

  [[nodiscard]] bool empty() const { return pictures_.empty(); }

  /// Visits every picture that fits `board`, or with `may_mark` fits it after one more mark. It
  /// visits some others too.
  template <typename Visit>
  void for_each_candidate(CellSet board, bool may_mark, const Visit& visit,
                          std::uint32_t at = 0) const {
    for (; nodes_[at].cell != kLeaf; at = nodes_[at].first + kAny) {
      const Node& node = nodes_[at];
      const bool is_marked = board.has(node.cell);
      for_each_candidate(board, may_mark, visit, node.first + (is_marked ? kMarked : kEmpty));
      if (may_mark && !is_marked) for_each_candidate(board, false, visit, node.first + kMarked);
    }
    for (const TurnedPicture& each :
         std::span(pictures_).subspan(nodes_[at].first, nodes_[at].size))
      visit(each);
  }

 private:
  static constexpr int kLeaf = -1;
  /// The order of a node's three children.
  enum Child : std::uint32_t { kEmpty, kMarked, kAny };

  struct Node {
    int cell = kLeaf;
    /// A leaf's first picture, or another node's first child.
    std::uint32_t first = 0;
    std::uint32_t size = 0;
  };

  void split(std::uint32_t at, CellSet used);

  std::vector<TurnedPicture> pictures_;
  std::vector<Node> nodes_;
};

}  // namespace notakto
