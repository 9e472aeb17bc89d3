#include "core/strategy/picture_tree.hpp"

#include <algorithm>

namespace notakto {

std::vector<TurnedPicture> turned_pictures(const PatternTable& table, bool rules) {
  const std::size_t first = rules ? 0 : table.rules.size();
  const std::size_t end = rules ? table.rules.size() : table.size();
  std::vector<TurnedPicture> all;
  all.reserve((end - first) * table.turnings->most());
  for (std::size_t number = first; number < end; ++number) {
    for (const BoardPicture& part : table.orientations_of(0, table.picture(number)[0]))
      all.push_back({part, static_cast<std::uint32_t>(number)});
  }
  return all;
}

PictureTree::PictureTree(std::vector<TurnedPicture> pictures)
    : pictures_(std::move(pictures)),
      nodes_{{.size = static_cast<std::uint32_t>(pictures_.size())}} {
  split(0, CellSet());
}

void PictureTree::split(std::uint32_t at, CellSet used) {
  constexpr std::size_t kMostInLeaf = 24;
  constexpr std::size_t kSample = 16;
  const std::span<TurnedPicture> own =
      std::span(pictures_).subspan(nodes_[at].first, nodes_[at].size);
  if (own.size() <= kMostInLeaf) return;

  // The best cell is the one that tells the most pairs of a sample apart.
  std::array<int, kMaxCells> marked{};
  std::array<int, kMaxCells> unmarked{};
  for (std::size_t i = 0; i < kSample; ++i) {
    const TurnedPicture& picture = own[i * own.size() / kSample];
    for (const int cell : picture.marks - used) ++marked[cell];
    for (const int cell : picture.empty - used) ++unmarked[cell];
  }
  std::ranges::transform(marked, unmarked, marked.begin(), std::multiplies());
  const int cell = static_cast<int>(std::ranges::max_element(marked) - marked.begin());
  if (marked[cell] == 0) return;

  const auto first_child = static_cast<std::uint32_t>(nodes_.size());
  auto begin = own.begin();
  for (const Child child : {kEmpty, kMarked, kAny}) {
    const auto end = std::partition(begin, own.end(), [&](const TurnedPicture& picture) {
      return child == kAny || (child == kEmpty ? picture.empty : picture.marks).has(cell);
    });
    nodes_.push_back({.first = nodes_[at].first + static_cast<std::uint32_t>(begin - own.begin()),
                      .size = static_cast<std::uint32_t>(end - begin)});
    begin = end;
  }
  nodes_[at] = {.cell = cell, .first = first_child};
  for (const Child child : {kEmpty, kMarked, kAny}) split(first_child + child, used.with(cell));
}

}  // namespace notakto
