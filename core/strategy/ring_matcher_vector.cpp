#include <algorithm>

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

void match_batch(const VectorMatcher::Program& program, const RingBoard* boards, RingBoard* moves) {
  const WideBoards below = hn::Set(kBoards, (1U << program.centre_bit) - 1);
  const WideBoards even = hn::LoadU(kBoards, boards);
  const WideBoards odd = hn::LoadU(kBoards, boards + (kBatch / 2));
  const Rings one = hn::Set(kRings, 1);
  const Rings ring = narrow(rings_of(even, below), rings_of(odd, below));
  const Rings centre = one & narrow(hn::ShiftRightSame(even, program.centre_bit),
                                    hn::ShiftRightSame(odd, program.centre_bit));
  const Rings marks = hn::PopulationCount(ring);
  const Rings list = program.by_centre ? centre : marks + centre;

  Rings ring_moves = hn::Zero(kRings);
  Rings centre_move = hn::Zero(kRings);
  for (const VectorMatcher::Entry& entry : program.entries) {
    // The union of the turned patterns that cover the ring. With one mark more, what it adds are
    // the moves; with as many, it is the ring itself, and the move is the centre.
    Rings covers = hn::Zero(kRings);
    for (const std::uint8_t turned : entry.rings) {
      const Rings pattern = hn::Set(kRings, turned);
      covers |= hn::IfThenElseZero(hn::Eq(pattern | ring, pattern), pattern);
    }
    const auto in_list = hn::Eq(list, hn::Set(kRings, entry.list));
    const Rings pattern_marks = hn::Set(kRings, entry.marks);
    const Rings on_ring = hn::IfThenElseZero(hn::And(in_list, hn::Eq(marks + one, pattern_marks)),
                                             hn::AndNot(ring, covers));
    const Rings on_centre = hn::IfThenElseZero(
        hn::And(hn::And(in_list, hn::Eq(marks, pattern_marks)), hn::Eq(covers, ring)),
        centre ^ one);
    if (program.last_only) {
      const auto no_match = hn::Eq(on_ring | on_centre, hn::Zero(kRings));
      ring_moves = hn::IfThenElseZero(no_match, ring_moves);
      centre_move = hn::IfThenElseZero(no_match, centre_move);
    }
    ring_moves |= on_ring;
    centre_move |= on_centre;
  }
  if (program.last_only) ring_moves = highest_bit(ring_moves);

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
  std::size_t done = 0;
  for (; done + kBatch <= boards.size(); done += kBatch) {
    match_batch(program, &boards[done], &moves[done]);
  }
  if (done == boards.size()) return;
  std::array<RingBoard, kBatch> padded{};
  std::ranges::copy(boards.subspan(done), padded.begin());
  match_batch(program, padded.data(), padded.data());
  std::copy_n(padded.begin(), boards.size() - done, &moves[done]);
}

}  // namespace notakto::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace notakto {

VectorMatcher::VectorMatcher(const RingTable& table, VectorTarget target)
    : program_{.centre_bit = table.centre_bit(),
               .by_centre = table.select == RingTable::Select::ByCentre,
               .last_only = table.play == RingTable::Play::LastMatch,
               .entries = {}},
      match_(NOTAKTO_COPY_FOR(target, match_rings)) {
  for (std::size_t list = 0; list < table.lists.size(); ++list) {
    for (const RingEntry entry : table.lists[list]) {
      program_.entries.push_back({.list = static_cast<std::uint8_t>(list),
                                  .marks = static_cast<std::uint8_t>(std::popcount(entry.pattern)),
                                  .rings = entry.rings()});
    }
  }
}

}  // namespace notakto
#endif
