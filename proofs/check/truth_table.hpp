// A block of a saved solution is a truth table: one bit for each way to mark up to 12 cells.
// Bit j of an entry's index says whether cell j is marked. Cells 0 to 5 pick the bit in a word, and
// cells 6 to 11 pick the word.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace check {

constexpr std::size_t kTableWords = 64;
using TruthTable = std::array<std::uint64_t, kTableWords>;

/// The bits of a word in which cell 0, 1, ... 5 is marked.
constexpr std::array<std::uint64_t, 6> kMarked{0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC,
                                               0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00,
                                               0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};

/// Sets every entry that has all the marks of `pattern`.
inline void set_supersets(TruthTable& table, std::size_t pattern) {
  std::uint64_t bits = ~std::uint64_t{0};
  for (std::size_t cell = 0; cell < 6; ++cell) {
    if ((pattern >> cell & 1U) != 0) bits &= kMarked[cell];
  }
  const std::size_t high = pattern / 64;
  for (std::size_t word = high; word < kTableWords; word = (word + 1) | high) table[word] |= bits;
}

/// Sets every entry from which marking `cell` leads to one that is set in `children`.
inline void set_parents(TruthTable& table, const TruthTable& children, std::size_t cell) {
  if (cell < 6) {
    for (std::size_t word = 0; word < kTableWords; ++word)
      table[word] |= (children[word] & kMarked[cell]) >> (1U << cell);
  } else {
    const std::size_t step = 1U << (cell - 6);
    for (std::size_t word = step; word < kTableWords; word = (word + 1) | step)
      table[word - step] |= children[word];
  }
}

/// Lets two cells change roles: each entry with `low` marked and `high` empty trades places with
/// the one that has them the other way round.
inline void swap_cells(TruthTable& table, std::size_t low, std::size_t high) {
  if (high < 6) {
    const std::uint64_t movers = kMarked[low] & ~kMarked[high];
    const std::size_t distance = (1U << high) - (1U << low);
    for (std::uint64_t& word : table) {
      const std::uint64_t change = (word ^ (word >> distance)) & movers;
      word ^= change | (change << distance);
    }
    return;
  }
  const std::size_t step = 1U << (high - 6);
  if (low < 6) {
    for (std::size_t word = step; word < kTableWords; word = (word + 1) | step) {
      const std::uint64_t change =
          (table[word - step] ^ (table[word] << (1U << low))) & kMarked[low];
      table[word - step] ^= change;
      table[word] ^= change >> (1U << low);
    }
    return;
  }
  const std::size_t both = step | (1U << (low - 6));
  for (std::size_t word = both; word < kTableWords; word = (word + 1) | both)
    std::swap(table[word - step], table[word - both + step]);
}

}  // namespace check
