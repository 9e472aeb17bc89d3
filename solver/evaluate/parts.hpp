#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace notakto {

/// Some neighbouring items of a longer list.
struct Part {
  std::size_t number = 0;
  std::size_t first = 0;
  std::size_t size = 0;
  /// Turns true once an earlier part has failed.
  std::function<bool()> is_abandoned;
};

/// Cuts `items` into parts of `step`, whatever the number of threads.
struct Parts {
  std::size_t items = 0;
  std::size_t step = 2048;
  /// One part after another, on one thread.
  bool is_sequential = false;

  [[nodiscard]] std::size_t count() const { return (items + step - 1) / step; }
  [[nodiscard]] Part operator[](std::size_t number) const {
    return {
        .number = number, .first = number * step, .size = std::min(step, items - (number * step))};
  }
  /// Works on all threads. Of several exceptions, the earliest part's comes out.
  void for_each(const std::function<void(const Part&)>& work) const;
};

}  // namespace notakto
