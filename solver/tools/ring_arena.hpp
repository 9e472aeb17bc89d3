// What the searches over ring tables share: one claim on 3x3, in a form that takes a microsecond to
// check. Whatever they find goes through the ordinary verifier before it is written.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "core/strategy/ring_table.hpp"
#include "solver/engine/oracle.hpp"
#include "solver/model/tool_results.hpp"

namespace notakto {

/// For each board in the table's bit order, the cells where one entry matches.
using EntryMoves = std::array<RingBoard, kRingBoards>;

class RingArena {
 public:
  /// The boards in which the strategy gets to move, nearest to the start first.
  struct Reach {
    std::vector<RingBoard> boards;
    std::bitset<kRingBoards> contains;
    /// The strategy's previous board on the way to each; a start is its own.
    std::array<RingBoard, kRingBoards> previous;
  };

  /// `frame` gives the bit order and the choice of list. `oracle` is for one 3x3 board.
  RingArena(const RingTable& frame, const Oracle& oracle, const TableGoal& goal);

  /// One entry for each different set of rings that an entry can match.
  [[nodiscard]] const std::vector<RingEntry>& entries() const { return entries_; }
  /// Whatever list the entry is in.
  [[nodiscard]] const EntryMoves& moves_of(RingEntry entry) const;
  [[nodiscard]] std::size_t list_for(RingBoard board) const { return frame_.list_for(board); }
  /// The lists that a table needs so that it can move wherever it has to.
  [[nodiscard]] std::size_t list_count() const;

  [[nodiscard]] bool forbids(RingBoard board, RingBoard moves) const {
    return (moves & ~allowed_[board]) != 0;
  }
  [[nodiscard]] bool must_move(RingBoard board) const { return must_move_[board]; }

  /// Follows `answer(board)` against every opponent, until `visit(board, moves)` returns false.
  template <typename Answer, typename Visit>
  void walk(Reach& reach, const Answer& answer, const Visit& visit) const {
    reach.boards = starts_;
    reach.contains.reset();
    for (const RingBoard start : starts_) {
      reach.contains.set(start);
      reach.previous[start] = start;
    }
    for (std::size_t i = 0; i < reach.boards.size(); ++i) {
      const RingBoard board = reach.boards[i];
      const RingBoard moves = answer(board);
      if (!visit(board, moves)) return;
      for (const int move : CellSet(moves & safe_[board])) {
        const unsigned left = board | 1U << move;
        for (const int reply : CellSet(safe_[left])) {
          const unsigned next = left | 1U << reply;
          if (reach.contains[next]) continue;
          reach.contains.set(next);
          reach.previous[next] = board;
          reach.boards.push_back(next);
        }
      }
    }
  }

 private:
  void list_entries(bool whole_steps);

  RingTable frame_;
  std::vector<RingBoard> starts_;
  EntryMoves allowed_{};
  EntryMoves safe_{};
  std::bitset<kRingBoards> must_move_;
  std::vector<RingEntry> entries_;
  std::vector<EntryMoves> entry_moves_;
  std::array<std::array<std::uint8_t, 256>, 3> entry_numbers_{};  // by steps, then by pattern
};

}  // namespace notakto
