#include "solver/verify/walk/board_states.hpp"

#include <algorithm>

#include "core/support/key_set.hpp"

namespace notakto {

BoardStates::BoardStates(const Game& game, int board, CellSet from)
    : marks_(game.board_states(board, from)),
      cells_(game.rules(board).cells()),
      after_(marks_.size() * cells_) {
  for (std::size_t state = 0; state < size(); ++state) {
    legal_.push_back(game.legal_cells(board, marks_[state]));
    for (const int cell : legal_.back()) {
      after_[(state * cells_) + cell] =
          std::ranges::lower_bound(marks_, game.normal(board, marks_[state].with(cell))) -
          marks_.begin();
    }
  }
  constexpr std::size_t kMostStatesInTable = 256;
  if (game.rules(board).cells() > 2 * kHalfCells || size() > kMostStatesInTable) return;
  const std::size_t words = words_for_bits(size());
  std::vector<std::uint64_t> children(size() * 2 * kChoices * words);
  std::span<std::uint64_t> rest(children);
  for (std::size_t state = 0; state < size(); ++state) {
    for (std::size_t choice = 0; choice < 2 * kChoices; ++choice, rest = rest.subspan(words))
      add_children(state, CellSet(choice < kChoices ? choice : (choice - kChoices) * kChoices),
                   rest.first(words));
  }
  children_ = std::move(children);
}

}  // namespace notakto
