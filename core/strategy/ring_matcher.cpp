#include "core/strategy/ring_matcher.hpp"

#include <numeric>

namespace notakto {
namespace {

constexpr std::uint64_t kEveryByte = 0x0101010101010101;

/// 0xFF in each byte of `word` that is zero, and 0 in the others.
constexpr std::uint64_t zero_bytes(std::uint64_t word) {
  constexpr std::uint64_t kLow = kEveryByte * 0x7F;
  return (~(((word & kLow) + kLow) | word | kLow) >> 7U) * 0xFF;
}

constexpr std::uint8_t union_of_bytes(std::uint64_t word) {
  word |= word >> 32U;
  word |= word >> 16U;
  return word | word >> 8U;
}

constexpr auto kMarksInRing = [] {
  std::array<std::uint8_t, 256> marks{};
  for (unsigned ring = 0; ring < marks.size(); ++ring) marks[ring] = std::popcount(ring);
  return marks;
}();

}  // namespace

RingBoard match_literally(const RingTable& table, RingBoard board) {
  const bool last_only = table.play == RingTable::Play::LastMatch;
  unsigned moves = 0;
  for_each_ring_match(table, board,
                      [&](RingMatch match) { moves = (last_only ? 0 : moves) | 1U << match.bit; });
  return moves;
}

ScalarMatcher::ScalarMatcher(const RingTable& table)
    : centre_bit_(table.centre_bit()),
      by_centre_(table.select == RingTable::Select::ByCentre),
      last_only_(table.play == RingTable::Play::LastMatch) {
  for (std::size_t list = 0; list < table.lists.size(); ++list) {
    for (auto entry = table.lists[list].rbegin(); entry != table.lists[list].rend(); ++entry) {
      const std::vector<std::uint8_t> rings = entry->rings();
      std::uint64_t packed = 0;
      for (std::size_t i = 0; i < 8; ++i) packed = packed << 8U | rings[i % rings.size()];
      lists_[list].push_back({.rings = packed, .marks = kMarksInRing[entry->pattern]});
    }
  }
}

// A turned pattern that covers the ring and has one mark more gives that mark as a move. One that
// equals the ring gives the centre.
RingBoard ScalarMatcher::operator()(RingBoard board) const {
  const unsigned centre = (board >> centre_bit_) & 1U;
  const std::uint8_t ring = ring_of(board, centre_bit_);
  const unsigned marks = kMarksInRing[ring];
  const std::uint64_t copies = ring * kEveryByte;
  unsigned moves = 0;
  for (const Turned& entry : lists_[by_centre_ ? centre : marks + centre]) {
    const std::uint64_t covering = zero_bytes(copies & ~entry.rings);
    if (entry.marks == marks + 1) {
      moves |= board_of(union_of_bytes(covering & entry.rings & ~copies), centre_bit_);
    } else if (entry.marks == marks && covering != 0) {
      moves |= (centre ^ 1U) << centre_bit_;
    }
    if (last_only_ && moves != 0) return std::bit_floor(moves);
  }
  return moves;
}

LookupMatcher::LookupMatcher(const RingTable& table) {
  std::array<RingBoard, kRingBoards> boards{};
  std::iota(boards.begin(), boards.end(), RingBoard{0});
  VectorMatcher{table}(boards, moves_);
}

void LookupMatcher::operator()(std::span<const RingBoard> boards,
                               std::span<RingBoard> moves) const {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < boards.size(); ++i) moves[i] = moves_[boards[i]];
}

}  // namespace notakto
