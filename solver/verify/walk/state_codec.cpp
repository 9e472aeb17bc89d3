#include "solver/verify/walk/state_codec.hpp"

namespace notakto {

StateCodec::StateCodec(const Game& game, Memory memory)
    : memory_(memory),
      boards_(game.boards()),
      cells_(game.most_cells()),
      bits_((boards_ * cells_) + (memory != Memory::None ? kMoveBits : 0) +
            (memory == Memory::Token ? kTokenBits : 0)) {
  number_of(Recall().token);
}

StateCodec::Extra StateCodec::unpack(Key key, std::span<CellSet> position) const {
  KeyReader reader(key);
  for (CellSet& board : position) board = CellSet(reader.take(cells_));
  Extra extra;
  if (memory_ != Memory::None) extra.last = unpack_move(reader.take(kMoveBits));
  if (memory_ == Memory::Token) extra.token = reader.take(kTokenBits);
  return extra;
}

void StateCodec::add_turn(Key key, Turns& turns) const {
  std::array<CellSet, kMaxBoards> boards;
  const std::span<CellSet> position = std::span(boards).first(boards_);
  const Extra extra = unpack(key, position);
  turns.positions.push_back(position);
  if (memory_ != Memory::None)
    turns.recalls.push_back({.last = extra.last, .token = token(extra.token)});
}

std::uint32_t StateCodec::number_of(const std::string& token) {
  const std::scoped_lock lock(token_mutex_);
  if (const auto found = token_numbers_.find(token); found != token_numbers_.end()) {
    return found->second;
  }
  constexpr double kOverheadBytes = 100;
  token_bytes_ += kOverheadBytes + static_cast<double>(token.size());
  const auto number = static_cast<std::uint32_t>(tokens_.size());
  token_numbers_.emplace(tokens_.emplace_back(token), number);
  return number;
}

std::string StateCodec::token(std::uint32_t number) const {
  const std::scoped_lock lock(token_mutex_);
  return tokens_[number];
}

}  // namespace notakto
