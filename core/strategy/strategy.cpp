#include "core/strategy/strategy.hpp"

#include <algorithm>
#include <array>

namespace notakto {

std::string_view name_of(Memory memory) {
  return std::array{"none", "last-move", "token"}[static_cast<std::size_t>(memory)];
}

const Failure* Replies::failure_at(std::size_t turn) const {
  const auto found = std::ranges::lower_bound(failures, turn, {}, &Failure::turn);
  return found != failures.end() && found->turn == turn ? &*found : nullptr;
}

std::span<const TokenMove> Replies::token_moves_at(std::size_t turn) const {
  const auto found = std::ranges::equal_range(token_moves, turn, {}, &TokenMove::turn);
  return {found.begin(), found.end()};
}

}  // namespace notakto
