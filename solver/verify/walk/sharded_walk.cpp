#include <tbb/parallel_for.h>

#include <array>
#include <deque>

#include "core/support/random.hpp"
#include "solver/verify/walk/layered_walk.hpp"
#include "solver/verify/walk/walks.hpp"

namespace notakto {
namespace {

constexpr std::size_t kShards = 64;

/// The states that some parents lead to, in order, and which of them each shard must look at.
struct Candidates {
  static constexpr std::uint32_t kKnown = ~std::uint32_t{0};

  struct Item {
    Arrival arrival;
    std::uint8_t shard;
  };

  std::vector<Item> items;
  std::array<std::vector<std::uint64_t>, kShards> keys;
  /// For each of `keys`, its number in the shard if it is new there.
  std::array<std::vector<std::uint32_t>, kShards> numbers;

  void clear() {
    items.clear();
    for (auto& list : keys) list.clear();
  }

  void add(Key state, Arrival arrival) {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : state) mixed = (mixed ^ word) * 0xD6E8FEB86659FD93U;
    const auto shard = static_cast<std::uint8_t>(mixed / (~std::uint64_t{0} / kShards + 1));
    items.push_back({.arrival = arrival, .shard = shard});
    for (const std::uint64_t word : state) keys[shard].push_back(word);
  }
};

/// Each shard takes its candidates in their order, so a state goes to its first arrival however the
/// threads run.
class ShardedNodes {
 public:
  explicit ShardedNodes(const StateCodec& codec)
      : width_(codec.words()), shards_(kShards, KeySet(width_)) {}

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  Key operator[](std::size_t node) const {
    return shards_[nodes_[node].shard][nodes_[node].number];
  }
  [[nodiscard]] Arrival arrival(std::size_t node) const {
    return {.parent = nodes_[node].parent, .move = nodes_[node].move};
  }
  [[nodiscard]] double bytes() const {
    const auto count = static_cast<double>(size());
    return shards_.front().bytes_for(count) + (count * sizeof(Node));
  }

  void add(std::span<Candidates> lists) {
    tbb::parallel_for(std::size_t{0}, kShards, [&](std::size_t shard) {
      for (Candidates& list : lists) {
        list.numbers[shard].clear();
        for (Key rest = list.keys[shard]; !rest.empty(); rest = rest.subspan(width_)) {
          const auto [number, is_new] = shards_[shard].insert(rest.first(width_));
          list.numbers[shard].push_back(is_new ? number : Candidates::kKnown);
        }
      }
    });
    for (const Candidates& list : lists) {
      std::array<std::uint32_t, kShards> taken{};
      for (const auto& [arrival, shard] : list.items) {
        const std::uint32_t number = list.numbers[shard][taken[shard]++];
        if (number != Candidates::kKnown)
          nodes_.push_back(
              {.parent = arrival.parent, .number = number, .move = arrival.move, .shard = shard});
      }
    }
  }

 private:
  struct Node {
    std::uint32_t parent;
    std::uint32_t number;
    std::uint16_t move;
    std::uint8_t shard;
  };

  std::size_t width_;
  std::vector<KeySet> shards_;
  std::deque<Node> nodes_;
};

class ShardedWalk : public LayeredWalk<ShardedNodes> {
 public:
  explicit ShardedWalk(const WalkTask& task)
      : LayeredWalk(task), replies_(game().boards(), 0), lists_(kListsInWave) {
    StateCodec::Buffer buffer;
    lists_[0].add(codec().pack(task.from, {}, buffer), {});
    first_mover().add(std::span(lists_).first(1));
  }

 private:
  static constexpr std::size_t kListsInWave = 64;

  /// A wave's candidates are not counted against the memory limit, so they must stay few.
  [[nodiscard]] std::size_t parents_in_list() const {
    constexpr std::size_t kWaveBytes = 16U << 20U;
    constexpr std::size_t kMostParents = 512;
    const std::size_t moves = game().cells();
    const std::size_t each = sizeof(Candidates::Item) + sizeof(std::uint32_t) +
                             (codec().words() * sizeof(std::uint64_t));
    return std::clamp<std::size_t>(kWaveBytes / (kListsInWave * moves * each), 1, kMostParents);
  }

  void follow_opponent(std::size_t first) override {
    follow(first, theirs().size(), own(), [&](Successors& successors, std::size_t node) {
      successors.list_opponent(theirs()[node]);
    });
  }

  void take_replies(std::size_t /*first*/, const Replies& replies) override {
    for (const TokenMove& item : replies.token_moves)
      replies_.token_moves.emplace_back(item).turn += replies_.moves.size();
    for (std::size_t turn = 0; turn < replies.moves.size(); ++turn)
      replies_.moves.push_back(replies.moves[turn]);
  }

  void finish_layer(std::size_t first) override {
    follow(first, own().size(), theirs(), [&](Successors& successors, std::size_t node) {
      successors.list_strategy(own()[node], replies_.moves[node - first],
                               replies_.token_moves_at(node - first));
    });
    replies_ = Replies(game().boards(), 0);
  }

  [[nodiscard]] double own_bytes() const override {
    const std::size_t held = (replies_.moves.flat().size() * sizeof(CellSet)) +
                             (replies_.token_moves.size() * sizeof(TokenMove));
    return LayeredWalk::own_bytes() + static_cast<double>(held);
  }

  template <typename List>
  void follow(std::size_t first, std::size_t end, ShardedNodes& to, const List& list_choices) {
    const std::size_t parents = parents_in_list();
    for (; first < end && may_go_on(); first += parents * kListsInWave) {
      const std::size_t lists = std::min(kListsInWave, (end - first + parents - 1) / parents);
      tbb::parallel_for(std::size_t{0}, lists, [&](std::size_t i) {
        Successors successors(game(), codec());
        lists_[i].clear();
        const std::size_t begin = first + (i * parents);
        for (std::size_t node = begin; node < std::min(end, begin + parents); ++node) {
          list_choices(successors, node);
          for (const Successors::Choice& choice : successors.choices()) {
            lists_[i].add(
                successors.state_after(choice),
                {.parent = static_cast<std::uint32_t>(node), .move = pack_move(choice.move)});
          }
        }
      });
      to.add(std::span(lists_).first(lists));
    }
  }

  /// Those of the layer so far.
  Replies replies_;
  std::vector<Candidates> lists_;
};

}  // namespace

std::unique_ptr<Walk> make_sharded_walk(const WalkTask& task) {
  return std::make_unique<ShardedWalk>(task);
}

}  // namespace notakto
