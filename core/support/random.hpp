#pragma once

#include <cstdint>

#include "notakto/types.hpp"

namespace notakto {

/// Spreads every bit of `x` over the result (the finaliser of SplitMix64).
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
  return x ^ (x >> 31U);
}

/// Seeded numbers that are the same everywhere, which the standard distributions do not promise.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}
  constexpr std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15U); }
  constexpr std::uint64_t below(std::uint64_t bound) { return next() % bound; }
  /// `cells` must not be empty.
  constexpr int cell_of(CellSet cells) {
    auto cell = cells.begin();
    for (std::uint64_t skipped = below(cells.size()); skipped > 0; --skipped) ++cell;
    return *cell;
  }

 private:
  std::uint64_t state_;
};

}  // namespace notakto
