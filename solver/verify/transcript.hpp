#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "solver/verify/state_codec.hpp"

namespace notakto {

/// Every turn of a walk and its answer, packed: for asking again, and for certificates.
class Transcript {
 public:
  struct NumberedMove {
    std::uint64_t turn;
    Move move;
    std::uint32_t token;
  };

  Transcript(const Game& game, std::shared_ptr<StateCodec> codec);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] double bytes() const;
  [[nodiscard]] const StateCodec& codec() const { return *codec_; }

  void record(const Turns& turns, const Replies& replies);

  /// The state, as the codec packs it.
  Key state(std::uint64_t turn, StateCodec::Buffer& buffer) const;
  void read_moves(std::uint64_t turn, std::span<CellSet> moves) const;
  [[nodiscard]] std::span<const NumberedMove> token_moves(std::uint64_t turn) const;
  /// Whether `replies` says at `index` what was recorded for `turn`.
  [[nodiscard]] bool agrees(std::uint64_t turn, const Replies& replies, std::size_t index) const;

 private:
  Key read(std::uint64_t first_word, std::size_t words, StateCodec::Buffer& buffer) const;

  std::shared_ptr<StateCodec> codec_;
  StateCodec moves_codec_;
  std::size_t words_per_turn_;
  std::uint64_t size_ = 0;
  std::deque<std::uint64_t> words_;  // grows without ever holding two copies
  std::vector<NumberedMove> token_moves_;
};

}  // namespace notakto
