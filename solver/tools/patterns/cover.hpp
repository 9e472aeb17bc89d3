// A table with no `?` is a set of lost positions such that, after each of them and any reply, one
// move leads back into the set. That is a set cover in which each choice adds to what needs cover.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/support/resources.hpp"

namespace notakto {

/// Lists of numbers, end to end.
class NumberLists {
 public:
  void push_back(std::span<const std::uint32_t> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    ends_.push_back(items_.size());
  }
  [[nodiscard]] std::uint32_t size() const { return ends_.size() - 1; }
  std::span<const std::uint32_t> operator[](std::size_t i) const {
    return {items_.data() + ends_[i], items_.data() + ends_[i + 1]};
  }
  /// For each number below `count`, the lists that hold it.
  [[nodiscard]] NumberLists inverse(std::size_t count) const;

 private:
  std::vector<std::uint32_t> items_;
  std::vector<std::uint32_t> ends_{0};
};

/// Turns and pictures are numbered apart.
struct CoverGraph {
  /// For each turn, the pictures that it can leave. There is at least one.
  NumberLists options;
  /// For each picture, the turns that need cover once it is chosen.
  NumberLists replies;
  /// The turns that need cover in any case.
  std::vector<std::uint32_t> roots;
  /// For each turn, a rank that rises as a game goes on.
  std::vector<int> depths;
};

using Cover = std::vector<std::uint32_t>;

/// Layer by layer, takes the picture that covers the most turns for its cost. Each round learns
/// its costs from the rounds before.
Cover greedy_cover(const CoverGraph& graph, int rounds, const Resources& resources);
/// A local search that keeps one picture too few, and weighs a turn more the longer it lacks cover.
Cover improve_cover(const CoverGraph& graph, Cover cover, std::uint64_t steps, std::uint64_t seed,
                    const Resources& resources);

}  // namespace notakto
