// Strategies for one 3x3 board, as lists of patterns that they like to leave on its rim.
// docs/tables.md has the format; docs/internals/matcher.md shows the bits.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/game/notation.hpp"
#include "core/support/toml_value.hpp"

namespace notakto {

/// A board, or a choice of moves, in a table's own bit order.
using RingBoard = std::uint16_t;
constexpr unsigned kRingBoards = 512;

/// The turns of 45 degrees at which a pattern may match: bit j allows step j.
enum class Steps : std::uint8_t { All = 0xFF, Even = 0x55, Odd = 0xAA };

struct RingEntry {
  std::uint8_t pattern = 0;
  Steps steps = Steps::All;

  [[nodiscard]] bool allows(int step) const {
    return ((static_cast<unsigned>(steps) >> step) & 1U) != 0;
  }
  /// The rings that it matches, sorted and without repeats.
  [[nodiscard]] std::vector<std::uint8_t> rings() const;
  /// "37", or "7 odd".
  [[nodiscard]] std::string text() const;
  auto operator<=>(const RingEntry&) const = default;
};

struct RingTable {
  static constexpr std::size_t kMostEntriesInList = 256;

  enum class Select : std::uint8_t { ByCentre, ByMarks };
  enum class Play : std::uint8_t { LastMatch, AnyMatch };

  std::string name;
  BitOrder bit_order;
  Select select;
  Play play;
  std::vector<std::vector<RingEntry>> lists;

  static RingTable from_toml(const TomlValue& file, std::string default_name);
  /// `remark` opens the file as a comment.
  [[nodiscard]] std::string to_toml(std::string_view remark) const;

  [[nodiscard]] int centre_bit() const { return bit_order.bits()[4]; }
  /// Which list a board uses. A table may have too few, and then has no move.
  [[nodiscard]] std::size_t list_for(RingBoard board) const {
    return select == Select::ByCentre ? (board >> centre_bit()) & 1U : std::popcount(board);
  }
  /// "centre empty", or "3 marks".
  [[nodiscard]] std::string list_name(std::size_t list) const;
  [[nodiscard]] std::size_t entry_count() const;
};

/// Drops the centre's bit, and closes the gap.
constexpr std::uint8_t ring_of(unsigned board, int centre_bit) {
  const unsigned below = (1U << centre_bit) - 1;
  return (board & below) | ((board >> 1U) & ~below);
}

/// Opens the gap again, with the centre empty.
constexpr RingBoard board_of(unsigned ring, int centre_bit) {
  const unsigned below = (1U << centre_bit) - 1;
  return (ring & below) | ((ring & ~below) << 1U);
}

}  // namespace notakto
