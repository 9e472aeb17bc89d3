#pragma once

#include <algorithm>
#include <vector>

namespace notakto {

/// Sorts `items` and drops the repeats.
template <typename Item>
void sort_unique(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace notakto
