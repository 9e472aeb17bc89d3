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
constexpr std::size_t kBatch = hn::MaxLanes(kRings);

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

HWY_INLINE Rings look_up(const VectorMatcher::Entry::Nibbles& table, Rings nibbles) {
  return hn::TableLookupBytes(hn::LoadDup128(kRings, table.data()), nibbles);
}

template <bool LastOnly>
void match_batch(const VectorMatcher::Program& program, const RingBoard* boards, RingBoard* moves) {
  const WideBoards below = hn::Set(kBoards, (1U << program.centre_bit) - 1);
  const WideBoards even = hn::LoadU(kBoards, boards);
  const WideBoards odd = hn::LoadU(kBoards, boards + (kBatch / 2));
  const Rings one = hn::Set(kRings, 1);
  const Rings ring = narrow(rings_of(even, below), rings_of(odd, below));
  const Rings centre = one & narrow(hn::ShiftRightSame(even, program.centre_bit),
                                    hn::ShiftRightSame(odd, program.centre_bit));
  const Rings sort = hn::PopulationCount(ring) | hn::ShiftLeft<4>(centre);
  const Rings low_half = ring & hn::Set(kRings, 15);
  const Rings high_half = hn::ShiftRight<4>(ring);
  const Rings none = hn::Zero(kRings);

  Rings ring_moves = none;
  Rings centre_move = none;
  for (const VectorMatcher::Entry& entry : program.entries) {
    // With one mark more than the ring, what the covering turns add are the moves. With as many,
    // a covering turn is the ring itself, and the move is the centre.
    const Rings turns =
        look_up(entry.covering[0], low_half) & look_up(entry.covering[1], high_half);
    const Rings covers = look_up(entry.covered[0], turns & hn::Set(kRings, 15)) |
                         look_up(entry.covered[1], hn::ShiftRight<4>(turns));
    const Rings on_ring = hn::IfThenElseZero(hn::Eq(sort, hn::Set(kRings, entry.for_ring)), covers);
    const Rings on_centre =
        hn::IfThenElseZero(hn::Eq(sort, hn::Set(kRings, entry.for_centre)), turns);
    if (LastOnly) {
      ring_moves = hn::IfThenElseZero(hn::Eq(on_ring | on_centre, none), ring_moves);
      centre_move = hn::IfThenElseZero(hn::Eq(on_ring, none), centre_move);
    }
    ring_moves |= on_ring;
    centre_move |= on_centre;
  }
  ring_moves = hn::AndNot(ring, ring_moves);
  centre_move = hn::IfThenZeroElse(hn::Eq(centre_move, none), one);
  if (LastOnly) ring_moves = highest_bit(ring_moves);

  for (const bool is_odd : {false, true}) {
    const WideBoards on_ring = widen(ring_moves, is_odd);
    hn::StoreU(hn::And(on_ring, below) | hn::ShiftLeft<1>(hn::AndNot(below, on_ring)) |
                   hn::ShiftLeftSame(widen(centre_move, is_odd), program.centre_bit),
               kBoards, moves + (is_odd ? kBatch / 2 : 0));
  }
}

}  // namespace

void match_rings(const VectorMatcher::Program& program, std::span<const RingBoard> boards,
                 std::span<RingBoard> moves) {
  const auto match = program.last_only ? match_batch<true> : match_batch<false>;
  std::size_t done = 0;
  for (; done + kBatch <= boards.size(); done += kBatch) {
    match(program, &boards[done], &moves[done]);
  }
  if (done == boards.size()) return;
  std::array<RingBoard, kBatch> padded{};
  std::ranges::copy(boards.subspan(done), padded.begin());
  match(program, padded.data(), padded.data());
  std::copy_n(padded.begin(), boards.size() - done, &moves[done]);
}

}  // namespace notakto::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace notakto {
namespace {

VectorMatcher::Entry compile(const RingTable& table, std::size_t list, RingEntry entry) {
  constexpr std::uint8_t kNoBoard = 0xFF;
  const auto sort_of = [&](int marks, int centre) -> std::uint8_t {
    const int chosen = table.select == RingTable::Select::ByCentre ? centre : marks + centre;
    return marks >= 0 && std::cmp_equal(chosen, list) ? (16 * centre) + marks : kNoBoard;
  };
  const int marks = std::popcount(entry.pattern);
  VectorMatcher::Entry compiled{.covering = {},
                                .covered = {},
                                .for_ring = std::min(sort_of(marks - 1, 0), sort_of(marks - 1, 1)),
                                .for_centre = sort_of(marks, 0)};
  const std::vector<std::uint8_t> rings = entry.rings();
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
      program_.entries.push_back(compile(table, list, entry));
  }
}

}  // namespace notakto
#endif
