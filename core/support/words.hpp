// The binary formats (saved solutions, checkpoints) are sequences of little-endian 64-bit words.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/support/fail.hpp"

namespace notakto {

static_assert(std::endian::native == std::endian::little, "files are mapped without conversion");

using Words = std::vector<std::uint64_t>;

/// XXH3, 64 bits. Seeding with a chunk's number catches one that is whole but misplaced.
std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);
inline std::uint64_t checksum(std::span<const std::uint64_t> words, std::uint64_t seed = 0) {
  return checksum(std::as_bytes(words), seed);
}

/// Appends the length of `list`, then its items.
template <typename List>
void put_list(Words& words, const List& list) {
  words.push_back(list.size());
  words.insert(words.end(), list.begin(), list.end());
}

class WordReader {
 public:
  explicit WordReader(std::span<const std::uint64_t> words) : rest_(words) {}

  std::span<const std::uint64_t> take(std::uint64_t count) {
    if (count > rest_.size()) fail("it is cut short");
    const auto taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }
  std::uint64_t next() { return take(1).front(); }
  std::span<const std::uint64_t> list() { return take(next()); }

 private:
  std::span<const std::uint64_t> rest_;
};

}  // namespace notakto
