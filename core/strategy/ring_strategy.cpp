#include "core/strategy/ring_strategy.hpp"

#include <algorithm>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto {

RingStrategy::RingStrategy(RingTable table, const Game& game) : table_(std::move(table)) {
  if (game.boards() != 1 || !game.rules().same_lines(Rules::grid(3, 3))) {
    fail("{} is a table for one 3x3 board, not for {}", table_.name, game.name());
  }
  const LookupMatcher lookup(table_);
  for (RingBoard board = 0; board < kRingBoards; ++board) {
    moves_[table_.bit_order.decode(board).bits()] = table_.bit_order.decode(lookup(board));
  }
}

void RingStrategy::answer(const Turns& turns, Replies& replies) {
  std::ranges::transform(turns.positions.flat(), replies.moves.flat().begin(),
                         [&](CellSet board) { return moves_[board.bits()]; });
}

std::vector<RingMatch> RingStrategy::played_matches(CellSet board) const {
  std::vector<RingMatch> played;
  for_each_ring_match(table_, table_.bit_order.encode(board), [&](RingMatch match) {
    if (table_.play == RingTable::Play::LastMatch) played.clear();
    if (played.empty() || played.back().entry != match.entry || played.back().bit != match.bit) {
      played.push_back(match);
    }
  });
  return played;
}

std::string RingStrategy::explain(Boards position) const {
  const std::size_t list = table_.list_for(table_.bit_order.encode(position[0]));
  std::vector<std::string> parts;
  for (const RingMatch match : played_matches(position[0])) {
    parts.push_back(fmt::format("A{} by pattern {} at step {}",
                                table_.bit_order.decode(1U << match.bit).lowest(),
                                table_.lists[list][match.entry].text(), match.step));
  }
  return fmt::format("list '{}': {}", table_.list_name(list),
                     parts.empty() ? "no pattern matches" : join(parts, ", "));
}

}  // namespace notakto
