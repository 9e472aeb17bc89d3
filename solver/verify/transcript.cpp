#include "solver/verify/transcript.hpp"

#include <algorithm>

namespace notakto {

Transcript::Transcript(const Game& game, std::shared_ptr<StateCodec> codec)
    : codec_(std::move(codec)),
      moves_codec_(game, Memory::None),
      words_per_turn_(codec_->words() + moves_codec_.words()) {}

double Transcript::bytes() const {
  return static_cast<double>((words_.size() * sizeof(std::uint64_t)) +
                             (token_moves_.size() * 2 * sizeof(NumberedMove)));
}

void Transcript::record(const Turns& turns, const Replies& replies) {
  StateCodec::Buffer buffer;
  const auto append = [&](Key key) {
    for (const std::uint64_t word : key) words_.push_back(word);
  };
  for (std::size_t i = 0; i < replies.moves.size(); ++i) {
    StateCodec::Extra extra;
    if (!turns.recalls.empty()) {
      extra = {.last = turns.recalls[i].last, .token = codec_->number_of(turns.recalls[i].token)};
    }
    append(codec_->pack(turns.positions[i], extra, buffer));
    append(moves_codec_.pack(replies.moves[i], {}, buffer));
  }
  for (const TokenMove& item : replies.token_moves) {
    token_moves_.push_back(
        {.turn = size_ + item.turn, .move = item.move, .token = codec_->number_of(item.token)});
  }
  size_ += replies.moves.size();
}

Key Transcript::read(std::uint64_t first_word, std::size_t words,
                     StateCodec::Buffer& buffer) const {
  for (std::size_t i = 0; i < words; ++i) buffer[i] = words_[first_word + i];
  return Key(buffer).first(words);
}

Key Transcript::state(std::uint64_t turn, StateCodec::Buffer& buffer) const {
  return read(turn * words_per_turn_, codec_->words(), buffer);
}

void Transcript::read_moves(std::uint64_t turn, std::span<CellSet> moves) const {
  StateCodec::Buffer buffer;
  moves_codec_.unpack(
      read((turn * words_per_turn_) + codec_->words(), moves_codec_.words(), buffer), moves);
}

std::span<const Transcript::NumberedMove> Transcript::token_moves(std::uint64_t turn) const {
  const auto found = std::ranges::equal_range(token_moves_, turn, {}, &NumberedMove::turn);
  return {found.begin(), found.end()};
}

bool Transcript::agrees(std::uint64_t turn, const Replies& replies, std::size_t index) const {
  StateCodec::Buffer now;
  StateCodec::Buffer before;
  const auto same_item = [&](const NumberedMove& recorded, const TokenMove& item) {
    return recorded.move == item.move && codec_->token(recorded.token) == item.token;
  };
  return replies.failure_at(index) == nullptr &&
         std::ranges::equal(
             moves_codec_.pack(replies.moves[index], {}, now),
             read((turn * words_per_turn_) + codec_->words(), moves_codec_.words(), before)) &&
         std::ranges::equal(token_moves(turn), replies.token_moves_at(index), same_item);
}

}  // namespace notakto
