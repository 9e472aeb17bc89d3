#include "solver/verify/walk/transcript.hpp"

#include <algorithm>

namespace notakto {

Transcript::Transcript(const Game& game, std::shared_ptr<StateCodec> codec)
    : codec_(std::move(codec)),
      cells_(game.most_cells()),
      words_per_turn_(words_for_bits(codec_->bits() + (std::size_t{cells_} * game.boards()))) {}

double Transcript::bytes() const {
  return bytes_for(static_cast<double>(size_)) +
         static_cast<double>(token_moves_.size() * 2 * sizeof(NumberedMove));
}

void Transcript::pack(const Turns& turns, const Replies& replies, Piece& piece) const {
  const std::size_t first = piece.words.size() / words_per_turn_;
  const std::size_t count = replies.moves.size();
  piece.words.resize((first + count) * words_per_turn_);
  if (words_per_turn_ == 1 && codec_->bits() == cells_) {
    const Boards boards = turns.positions.flat();
    const Boards moves = replies.moves.flat();
    const unsigned shift = cells_;
    for (std::size_t i = 0; i < count; ++i)
      piece.words[first + i] = boards[i].bits() | moves[i].bits() << shift;
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    KeyWriter writer(std::span(piece.words).subspan((first + i) * words_per_turn_));
    codec_->put(turns.positions[i], codec_->extra_of(turns, i), writer);
    for (const CellSet cells : replies.moves[i]) writer.put(cells.bits(), cells_);
  }
  for (const TokenMove& item : replies.token_moves) {
    piece.token_moves.push_back(
        {.turn = first + item.turn, .move = item.move, .token = codec_->number_of(item.token)});
  }
}

void Transcript::append(const Piece& piece) {
  for (const NumberedMove& item : piece.token_moves) token_moves_.emplace_back(item).turn += size_;
  size_ += piece.words.size() / words_per_turn_;
  const std::size_t page_words = kPageTurns * words_per_turn_;
  for (Key rest = piece.words; !rest.empty();) {
    if (pages_.empty() || pages_.back().size() == page_words)
      pages_.emplace_back().reserve(page_words);
    std::vector<std::uint64_t>& page = pages_.back();
    const Key part = rest.first(std::min(rest.size(), page_words - page.size()));
    page.insert(page.end(), part.begin(), part.end());
    rest = rest.subspan(part.size());
  }
}

std::vector<std::uint64_t> Transcript::turns_within(Boards within) const {
  Position outside(within.begin(), within.end());
  for (CellSet& board : outside) board = CellSet::first(static_cast<int>(cells_)) - board;
  StateCodec::Buffer buffer;
  const Key forbidden = codec_->pack(outside, {}, buffer);
  std::vector<std::uint64_t> turns;
  for (std::uint64_t turn = 0; turn < size_; ++turn) {
    const Key words = record(turn);
    std::uint64_t stray = 0;
    for (std::size_t i = 0; i < forbidden.size(); ++i) stray |= words[i] & forbidden[i];
    if (stray == 0) turns.push_back(turn);
  }
  return turns;
}

void Transcript::read_reply(std::uint64_t turn, Replies& replies, std::size_t index) const {
  KeyReader reader(record(turn), codec_->bits());
  for (CellSet& cells : replies.moves[index]) cells = CellSet(reader.take(cells_));
  for (const NumberedMove& item : token_moves(turn)) {
    replies.token_moves.push_back(
        {.turn = index, .move = item.move, .token = codec_->token(item.token)});
  }
}

std::span<const Transcript::NumberedMove> Transcript::token_moves(std::uint64_t turn) const {
  const auto found = std::ranges::equal_range(token_moves_, turn, {}, &NumberedMove::turn);
  return {found.begin(), found.end()};
}

bool Transcript::agrees(std::uint64_t turn, const Replies& replies, std::size_t index) const {
  KeyReader reader(record(turn), codec_->bits());
  for (const CellSet cells : replies.moves[index]) {
    if (cells.bits() != reader.take(cells_)) return false;
  }
  if (!replies.bad_replies.empty() && replies.bad_reply_at(index) != nullptr) return false;
  const auto same_item = [&](const NumberedMove& recorded, const TokenMove& item) {
    return recorded.move == item.move && codec_->token(recorded.token) == item.token;
  };
  return codec_->memory() != Memory::Token ||
         std::ranges::equal(token_moves(turn), replies.token_moves_at(index), same_item);
}

}  // namespace notakto
