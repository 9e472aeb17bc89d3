// A state is the marks of all the boards, side by side in one integer. One table has a bit for each
// such integer, and serves one layer at a time: first to gather it, later to number it.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>

#include "core/support/cloned.hpp"
#include "core/support/file.hpp"
#include "solver/evaluate/layers.hpp"

namespace notakto {
namespace {

/// 32 neighbouring integers.
struct Stretch {
  std::uint32_t present;
  /// The number of the first that is present.
  std::uint32_t first;
};

/// The most moves that any one has. A loop that always runs so often never mispredicts its end.
int most_moves(Boards moves) {
  int most = 0;
  for (const CellSet cells : moves) most = std::max(most, cells.size());
  return most;
}

/// Most children have been met already, and reading is far cheaper than a locked write.
void enter(Stretch& stretch, std::uint32_t bits) {
  const std::atomic_ref present(stretch.present);
  if ((bits & ~present.load(std::memory_order_relaxed)) != 0)
    present.fetch_or(bits, std::memory_order_relaxed);
}

std::uint32_t number_in(const Stretch* table, std::uint32_t state) {
  const Stretch stretch = table[state / 32];
  return stretch.first + std::popcount(stretch.present & ((1U << (state % 32)) - 1));
}

/// On one board a child is its parent with one more bit. So a move takes all the states of a
/// stretch to one other, or to the same, and they are entered together.
NOTAKTO_CLONED void enter_children(const std::uint32_t* states, Boards moves, Stretch* table) {
  constexpr int kCellsWithinStretch = 5;
  for (std::size_t i = 0; i < moves.size();) {
    const std::uint32_t stretch = states[i] / 32;
    std::array<std::uint32_t, 32> playing{};
    CellSet played;
    for (; i < moves.size() && states[i] / 32 == stretch; ++i) {
      const std::uint32_t cells = moves[i].bits();
      for (unsigned cell = 0; cell < playing.size(); ++cell)
        playing[cell] |= ((cells >> cell) & 1U) << (states[i] % 32);
      played |= moves[i];
    }
    std::uint32_t within = 0;
    for (int cell = 0; cell < kCellsWithinStretch; ++cell) within |= playing[cell] << (1U << cell);
    enter(table[stretch], within);
    for (const int cell : played - CellSet::first(kCellsWithinStretch))
      enter(table[stretch | (1U << (cell - kCellsWithinStretch))], playing[cell]);
  }
}

/// `numbers` has room for one more than there are.
NOTAKTO_CLONED void number_children(const std::uint32_t* states, Boards moves, const Stretch* table,
                                    std::uint32_t* numbers) {
  const int rounds = most_moves(moves);
  for (const CellSet cells : moves) {
    const std::uint32_t state = *states++;
    std::uint32_t rest = cells.bits();
    for (int round = 0; round < rounds; ++round, rest &= rest - 1) {
      *numbers = number_in(table, state | (rest & -rest));
      numbers += static_cast<int>(rest != 0);
    }
  }
}

NOTAKTO_CLONED std::size_t count_children(Boards moves) {
  std::size_t count = 0;
  for (const CellSet cells : moves) count += cells.size();
  return count;
}

NOTAKTO_CLONED std::size_t count_present(std::span<const Stretch> table) {
  std::size_t count = 0;
  for (const Stretch& stretch : table) count += std::popcount(stretch.present);
  return count;
}

class DenseLayers : public Layers {
 public:
  DenseLayers(const Game& game, Boards from)
      : game_(game),
        storage_(Mapping::zeroed(static_cast<std::size_t>(dense_layer_bytes(game)))),
        table_(storage_.as<Stretch>()),
        layers_{{state_of(from)}} {}

  [[nodiscard]] std::size_t size(int depth) const override { return layers_[depth].size(); }

  void load(int depth, const Part& part, Turns& turns) const override {
    turns.positions.resize(part.size);
    CellSet* marks = turns.positions.flat().data();
    const int boards = game_.boards();
    const auto states = std::span(layers_[depth]).subspan(part.first, part.size);
    for (int board = 0; board < boards; ++board) {
      const CellSet all = game_.rules(board).all_cells();
      const int shift = shift_of(board);
      for (std::size_t i = 0; i < states.size(); ++i)
        marks[(i * boards) + board] = CellSet(states[i] >> shift) & all;
    }
  }

  [[nodiscard]] double bytes() const override {
    std::size_t bytes = table_.size_bytes();
    for (const auto& layer : layers_) bytes += layer.size() * sizeof(std::uint32_t);
    return static_cast<double>(bytes);
  }

  void add(const LayerSteps& steps) override {
    if (game_.boards() == 1) {
      enter_children(states_of(steps), steps.moves.flat(), table_.data());
    } else {
      for_each_child(steps,
                     [&](std::uint32_t child) { enter(table_[child / 32], 1U << (child % 32)); });
    }
  }
  [[nodiscard]] bool adds_in_parallel() const override { return true; }
  [[nodiscard]] std::size_t added() const override { return 0; }

  void close_layer() override {
    std::vector<std::uint32_t>& layer = layers_.emplace_back();
    layer.reserve(count_present(table_));
    for (std::size_t i = 0; i < table_.size(); ++i) {
      if (table_[i].present == 0) continue;
      for (const int bit : CellSet(std::exchange(table_[i].present, 0)))
        layer.push_back((i * 32) + bit);
    }
  }

  void look_into(int depth) override {
    for (const std::uint32_t state : layers_[numbered_]) table_[state / 32].present = 0;
    numbered_ = depth;
    for (std::size_t number = size(depth); number-- > 0;) {
      const std::uint32_t state = layers_[depth][number];
      table_[state / 32].present |= 1U << (state % 32);
      table_[state / 32].first = number;
    }
  }

  [[nodiscard]] std::vector<std::uint32_t> find(const LayerSteps& steps) const override {
    std::vector<std::uint32_t> numbers(count_children(steps.moves.flat()) + 1);
    std::uint32_t* next = numbers.data();
    if (game_.boards() == 1) {
      number_children(states_of(steps), steps.moves.flat(), table_.data(), next);
    } else {
      for_each_child(steps,
                     [&](std::uint32_t child) { *next++ = number_in(table_.data(), child); });
    }
    numbers.pop_back();
    return numbers;
  }

 private:
  [[nodiscard]] int shift_of(int board) const { return game_.index_of({.board = board}); }

  [[nodiscard]] std::uint32_t state_of(Boards position) const {
    std::uint32_t state = 0;
    for (int board = 0; board < game_.boards(); ++board)
      state |= position[board].bits() << shift_of(board);
    return state;
  }

  [[nodiscard]] const std::uint32_t* states_of(const LayerSteps& steps) const {
    return &layers_[steps.depth][steps.part.first];
  }

  template <typename Take>
  void for_each_child(const LayerSteps& steps, const Take& take) const {
    const std::uint32_t* states = states_of(steps);
    for (std::size_t i = 0; i < steps.part.size; ++i) {
      for (int board = 0; board < game_.boards(); ++board) {
        const CellSet marks = steps.positions[i][board];
        for (const int cell : steps.moves[i][board])
          take(states[i] | (game_.normal(board, marks.with(cell)).bits() << shift_of(board)));
      }
    }
  }

  const Game& game_;
  Mapping storage_;
  std::span<Stretch> table_;
  /// Each in rising order.
  std::vector<std::vector<std::uint32_t>> layers_;
  int numbered_ = 0;
};

}  // namespace

double dense_layer_bytes(const Game& game) {
  return std::ldexp(sizeof(Stretch), std::max(0, game.cells() - 5));
}

std::unique_ptr<Layers> make_dense_layers(const Game& game, Boards from) {
  return std::make_unique<DenseLayers>(game, from);
}

}  // namespace notakto
