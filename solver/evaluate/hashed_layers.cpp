#include <algorithm>
#include <utility>

#include "solver/evaluate/layers.hpp"
#include "solver/verify/walk/state_codec.hpp"

namespace notakto {
namespace {

class HashedLayers : public Layers {
 public:
  HashedLayers(const Game& game, Memory memory, Boards from)
      : game_(game), codec_(std::make_unique<StateCodec>(game, memory)), open_(codec_->words()) {
    StateCodec::Buffer buffer;
    layers_.emplace_back(codec_->words()).insert(codec_->pack(from, {}, buffer));
  }

  [[nodiscard]] std::size_t size(int depth) const override { return layers_[depth].size(); }

  void load(int depth, const Part& part, Turns& turns) const override {
    for (std::size_t i = 0; i < part.size; ++i)
      codec_->add_turn(layers_[depth][part.first + i], turns);
  }

  [[nodiscard]] double bytes() const override {
    std::size_t states = open_.size();
    for (const KeySet& layer : layers_) states += layer.size();
    return open_.bytes_for(static_cast<double>(states)) + codec_->token_bytes();
  }

  void add(const LayerSteps& steps) override {
    for_each_child(steps, [&](Key child) { open_.insert(child); });
  }
  [[nodiscard]] bool adds_in_parallel() const override { return false; }
  [[nodiscard]] std::size_t added() const override { return open_.size(); }
  void close_layer() override { layers_.push_back(std::exchange(open_, KeySet(codec_->words()))); }

  void look_into(int /*depth*/) override {}
  [[nodiscard]] std::vector<std::uint32_t> find(const LayerSteps& steps) const override {
    std::vector<std::uint32_t> numbers;
    for_each_child(
        steps, [&](Key child) { numbers.push_back(layers_[steps.depth + 1].find(child).value()); });
    return numbers;
  }

 private:
  template <typename Take>
  void for_each_child(const LayerSteps& steps, const Take& take) const {
    Position position(game_.boards());
    StateCodec::Buffer buffer;
    for (std::size_t i = 0; i < steps.part.size; ++i) {
      const Key state = layers_[steps.depth][steps.part.first + i];
      const std::uint32_t token = codec_->unpack(state, position).token;
      const Choice choice =
          steps.choices != nullptr ? (*steps.choices)[i] : Choice{.moves = steps.moves[i]};
      choice.for_each_move([&](Move move, std::size_t index) {
        if (!steps.moves[i][move.board].has(move.cell)) return;
        StateCodec::Extra extra;
        if (steps.choices == nullptr) extra = {.last = move, .token = token};
        if (!choice.tokens.empty()) extra.token = codec_->number_of(choice.tokens[index]);
        const CellSet before = position[move.board];
        const CellSet after = before.with(move.cell);
        position[move.board] = position.size() > 1 ? game_.normal(move.board, after) : after;
        take(codec_->pack(position, extra, buffer));
        position[move.board] = before;
      });
    }
  }

  const Game& game_;
  std::unique_ptr<StateCodec> codec_;
  std::vector<KeySet> layers_;
  KeySet open_;
};

}  // namespace

std::unique_ptr<Layers> make_hashed_layers(const Game& game, Memory memory, Boards from) {
  return std::make_unique<HashedLayers>(game, memory, from);
}

}  // namespace notakto
