// Four ways to find a ring table's moves. Each takes a board in the table's bit order, and gives
// the cells that may be played in that order: one at most, unless the table plays any match.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/strategy/ring_table.hpp"
#include "core/support/vector_target.hpp"

namespace notakto {

struct RingMatch {
  std::size_t entry;
  int bit;
  int step;
};

/// The definition: for each pattern, each empty cell and each step. Calls `found` in that order.
template <typename Found>
void for_each_ring_match(const RingTable& table, RingBoard board, const Found& found) {
  const std::size_t list = table.list_for(board);
  if (list >= table.lists.size()) return;
  const int centre_bit = table.centre_bit();
  for (std::size_t index = 0; index < table.lists[list].size(); ++index) {
    const RingEntry entry = table.lists[list][index];
    for (int bit = 0; bit < 9; ++bit) {
      if (((board >> bit) & 1U) != 0) continue;
      const unsigned doubled = ring_of(board | 1U << bit, centre_bit) * 257U;
      for (int step = 0; step < 8; ++step) {
        if (((doubled >> step) & 255U) == entry.pattern && entry.allows(step)) {
          found(RingMatch{.entry = index, .bit = bit, .step = step});
        }
      }
    }
  }
}

RingBoard match_literally(const RingTable& table, RingBoard board);

/// Compares a ring with all eight turns of a pattern at once, in one 64-bit word.
class ScalarMatcher {
 public:
  explicit ScalarMatcher(const RingTable& table);
  RingBoard operator()(RingBoard board) const;

 private:
  struct Turned {
    std::uint64_t rings;  // one in each byte
    std::uint8_t marks;
  };

  int centre_bit_;
  bool by_centre_;
  bool last_only_;
  std::array<std::vector<Turned>, 10> lists_;  // last entry first
};

/// Compares all eight turns of a pattern with a vector of rings at once, by byte shuffles.
class VectorMatcher {
 public:
  struct Entry {
    using Nibbles = std::array<std::uint8_t, 16>;

    /// By the low and the high half of a ring: the turns that cover it, one in each bit.
    std::array<Nibbles, 2> covering;
    /// By the low and the high half of a set of turns: the union of their rings.
    std::array<Nibbles, 2> covered;
    /// The boards in which it may play on the ring, and the centre, as 16 * centre + ring's marks.
    /// Each is in every byte, to be loaded as it stands.
    Nibbles for_ring;
    Nibbles for_centre;
    // Most entries need only some of the work.
    bool has_high_turns;
    bool may_play_centre;
    /// An earlier entry may match in the same board, and must then give way.
    bool overrides;
  };

  struct Program {
    int centre_bit;
    bool last_only;
    std::vector<Entry> entries;
  };

  explicit VectorMatcher(const RingTable& table, VectorTarget target = best_target());
  void operator()(std::span<const RingBoard> boards, std::span<RingBoard> moves) const {
    match_(program_, boards, moves);
  }

 private:
  Program program_;
  void (*match_)(const Program&, std::span<const RingBoard>, std::span<RingBoard>);
};

/// All 512 answers, worked out once.
class LookupMatcher {
 public:
  explicit LookupMatcher(const RingTable& table);
  RingBoard operator()(RingBoard board) const { return moves_[board]; }
  void operator()(std::span<const RingBoard> boards, std::span<RingBoard> moves) const;

 private:
  std::array<RingBoard, kRingBoards> moves_{};
};

}  // namespace notakto
