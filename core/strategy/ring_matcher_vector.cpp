#include <algorithm>
#include <utility>

#include "core/strategy/ring_matcher.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/strategy/ring_matcher_vector.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace notakto::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A ring fits a byte, so the matching runs on twice as many lanes as the boards come in.
constexpr hn::ScalableTag<std::uint8_t> kRings;
constexpr hn::Repartition<RingBoard, decltype(kRings)> kBoards;
using Rings = hn::Vec<decltype(kRings)>;
using WideBoards = hn::Vec<decltype(kBoards)>;
constexpr std::size_t kLanes = hn::MaxLanes(kRings);

/// The low bytes of two vectors of boards, interleaved; `widen` undoes it.
HWY_INLINE Rings narrow(WideBoards even, WideBoards odd) {
  return hn::OddEven(hn::BitCast(kRings, hn::ShiftLeft<8>(odd)), hn::BitCast(kRings, even));
}

HWY_INLINE WideBoards widen(Rings bytes, bool odd) {
  const WideBoards pairs = hn::BitCast(kBoards, bytes);
  return odd ? hn::ShiftRight<8>(pairs) : hn::And(pairs, hn::Set(kBoards, 0xFF));
}

HWY_INLINE Rings highest_bit(Rings bits) {
  bits |= hn::ShiftRight<1>(bits);
  bits |= hn::ShiftRight<2>(bits);
  bits |= hn::ShiftRight<4>(bits);
  return hn::AndNot(hn::ShiftRight<1>(bits), bits);
}

HWY_INLINE WideBoards rings_of(WideBoards boards, WideBoards below_centre) {
  return hn::And(boards, below_centre) | hn::AndNot(below_centre, hn::ShiftRight<1>(boards));
}

HWY_INLINE Rings spread(const VectorMatcher::Entry::Nibbles& bytes) {
  return hn::LoadDup128(kRings, bytes.data());
}

/// One vector of boards, on its way through the entries.
class RingLanes {
 public:
  HWY_INLINE RingLanes(const RingBoard* boards, int centre_bit) {
    const WideBoards below = hn::Set(kBoards, (1U << centre_bit) - 1);
    const WideBoards even = hn::LoadU(kBoards, boards);
    const WideBoards odd = hn::LoadU(kBoards, boards + (kLanes / 2));
    const Rings ring = narrow(rings_of(even, below), rings_of(odd, below));
    const Rings centre = hn::Set(kRings, 1) & narrow(hn::ShiftRightSame(even, centre_bit),
                                                     hn::ShiftRightSame(odd, centre_bit));
    sort_ = hn::PopulationCount(ring) | hn::ShiftLeft<4>(centre);
    ring_ = ring;
    low_half_ = ring & hn::Set(kRings, 15);
    high_half_ = hn::ShiftRight<4>(ring);
  }

  // With one mark more than the ring, what the covering turns add are the moves. With as many, a
  // covering turn is the ring itself, and the move is the centre.
  HWY_INLINE void match(const VectorMatcher::Entry& entry) {
    const Rings none = hn::Zero(kRings);
    const Rings turns = hn::TableLookupBytes(spread(entry.covering[0]), low_half_) &
                        hn::TableLookupBytes(spread(entry.covering[1]), high_half_);
    const Rings covers =
        entry.has_high_turns
            ? hn::TableLookupBytes(spread(entry.covered[0]), turns & hn::Set(kRings, 15)) |
                  hn::TableLookupBytes(spread(entry.covered[1]), hn::ShiftRight<4>(turns))
            : hn::TableLookupBytes(spread(entry.covered[0]), turns);
    const Rings on_ring = hn::IfThenElseZero(hn::Eq(sort_, spread(entry.for_ring)), covers);
    if (entry.overrides) {
      ring_moves_ = hn::IfThenElseZero(hn::Eq(on_ring, none), ring_moves_);
      centre_move_ = hn::IfThenElseZero(hn::Eq(on_ring, none), centre_move_);
    }
    ring_moves_ |= on_ring;
    if (!entry.may_play_centre) return;
    const Rings on_centre = hn::IfThenElseZero(hn::Eq(sort_, spread(entry.for_centre)), turns);
    if (entry.overrides) ring_moves_ = hn::IfThenElseZero(hn::Eq(on_centre, none), ring_moves_);
    centre_move_ |= on_centre;
  }

  HWY_INLINE void store(RingBoard* moves, int centre_bit, bool last_only) const {
    const WideBoards below = hn::Set(kBoards, (1U << centre_bit) - 1);
    const Rings all = hn::AndNot(ring_, ring_moves_);
    const Rings played = last_only ? highest_bit(all) : all;
    const Rings centre = hn::Min(centre_move_, hn::Set(kRings, 1));
    for (const bool is_odd : {false, true}) {
      const WideBoards on_ring = widen(played, is_odd);
      hn::StoreU((on_ring + hn::AndNot(below, on_ring)) |
                     hn::ShiftLeftSame(widen(centre, is_odd), centre_bit),
                 kBoards, moves + (is_odd ? kLanes / 2 : 0));
    }
  }

 private:
  Rings ring_;
  Rings low_half_;
  Rings high_half_;
  Rings sort_;
  Rings ring_moves_ = hn::Zero(kRings);
  Rings centre_move_ = hn::Zero(kRings);
};

/// Two vectors go through the entries together, and share their loads and branches.
constexpr std::size_t kBatch = 2 * kLanes;

HWY_NOINLINE void match_batches(const VectorMatcher::Program& program, const RingBoard* boards,
                                RingBoard* moves, std::size_t count) {
  const int centre_bit = program.centre_bit;
  const bool last_only = program.last_only;
  const std::span entries(program.entries);
  for (std::size_t first = 0; first < count; first += kBatch) {
    RingLanes one(boards + first, centre_bit);
    RingLanes other(boards + first + kLanes, centre_bit);
    for (const VectorMatcher::Entry& entry : entries) {
      one.match(entry);
      other.match(entry);
    }
    one.store(moves + first, centre_bit, last_only);
    other.store(moves + first + kLanes, centre_bit, last_only);
  }
}

}  // namespace

void match_rings(const VectorMatcher::Program& program, std::span<const RingBoard> boards,
                 std::span<RingBoard> moves) {
  const std::size_t done = boards.size() / kBatch * kBatch;
  match_batches(program, boards.data(), moves.data(), done);
  if (done == boards.size()) return;
  std::array<RingBoard, kBatch> padded{};
  std::ranges::copy(boards.subspan(done), padded.begin());
  match_batches(program, padded.data(), padded.data(), kBatch);
  std::copy_n(padded.begin(), boards.size() - done, &moves[done]);
}

}  // namespace notakto::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace notakto {
namespace {

VectorMatcher::Entry compile(const RingTable& table, std::size_t list, RingEntry entry,
                             std::span<const VectorMatcher::Entry> earlier) {
  constexpr std::uint8_t kNoBoard = 0xFF;
  const auto sort_of = [&](int marks, int centre) -> std::uint8_t {
    const int chosen = table.select == RingTable::Select::ByCentre ? centre : marks + centre;
    return marks >= 0 && std::cmp_equal(chosen, list) ? (16 * centre) + marks : kNoBoard;
  };
  const int marks = std::popcount(entry.pattern);
  const std::vector<std::uint8_t> rings = entry.rings();
  VectorMatcher::Entry compiled{};
  compiled.for_ring.fill(std::min(sort_of(marks - 1, 0), sort_of(marks - 1, 1)));
  compiled.for_centre.fill(sort_of(marks, 0));
  compiled.has_high_turns = rings.size() > 4;
  compiled.may_play_centre = sort_of(marks, 0) != kNoBoard;
  compiled.overrides = table.play == RingTable::Play::LastMatch &&
                       std::ranges::any_of(earlier, [&](const VectorMatcher::Entry& other) {
                         return other.for_ring == compiled.for_ring ||
                                other.for_centre == compiled.for_ring ||
                                (compiled.may_play_centre && other.for_ring == compiled.for_centre);
                       });
  for (unsigned turn = 0; turn < rings.size(); ++turn) {
    for (unsigned nibble = 0; nibble < 16; ++nibble) {
      for (const unsigned half : {0U, 1U}) {
        if ((nibble << (4 * half) & ~rings[turn]) == 0)
          compiled.covering[half][nibble] |= 1U << turn;
      }
      if ((nibble >> (turn % 4) & 1U) != 0) compiled.covered[turn / 4][nibble] |= rings[turn];
    }
  }
  return compiled;
}

}  // namespace

VectorMatcher::VectorMatcher(const RingTable& table, VectorTarget target)
    : program_{.centre_bit = table.centre_bit(),
               .last_only = table.play == RingTable::Play::LastMatch,
               .entries = {}},
      match_(NOTAKTO_COPY_FOR(target, match_rings)) {
  for (std::size_t list = 0; list < table.lists.size(); ++list) {
    for (const RingEntry entry : table.lists[list])
      program_.entries.push_back(compile(table, list, entry, program_.entries));
  }
}

}  // namespace notakto
#endif
