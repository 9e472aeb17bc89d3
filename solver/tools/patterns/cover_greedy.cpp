#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <queue>

#include "solver/tools/patterns/cover.hpp"

namespace notakto {
namespace {

class GreedyCover {
 public:
  explicit GreedyCover(const CoverGraph& graph)
      : graph_(graph),
        covers_(graph.options.inverse(graph.replies.size())),
        cost_(graph.replies.size()),
        use_(graph.replies.size()),
        need_(graph.options.size()) {
    for (std::uint32_t turn = 0; turn < graph.options.size(); ++turn)
      layers_[graph.depths[turn]].push_back(turn);
    for (std::uint32_t picture = 0; picture < cost_.size(); ++picture)
      cost_[picture] = std::sqrt(1.0 + static_cast<double>(graph.replies[picture].size()));
  }

  Cover run() {
    needers_.assign(graph_.options.size(), 0);
    is_covered_.assign(graph_.options.size(), false);
    for (const std::uint32_t root : graph_.roots) ++needers_[root];
    Cover cover;
    for (const auto& [depth, turns] : layers_) cover_layer(turns, cover);
    return cover;
  }

  /// A picture costs 1, and a share in what its replies cost. The more pictures have needed a turn
  /// lately, and the more turns a picture can serve, the smaller each share.
  void learn(const Cover& cover) {
    constexpr double kKept = 0.8;
    for (double& use : use_) use *= kKept;
    for (const std::uint32_t picture : cover) use_[picture] += 1 - kKept;
    for (std::size_t turn = 0; turn < need_.size(); ++turn)
      need_[turn] = (kKept * need_[turn]) + ((1 - kKept) * needers_[turn]);
    std::vector<double> turn_cost(need_.size());
    std::vector<double> sharers(cost_.size(), -1);
    for (auto layer = layers_.end(); layer != layers_.begin();) {
      --layer;
      for (const std::uint32_t turn : layer->second) {
        turn_cost[turn] = HUGE_VAL;
        for (const std::uint32_t picture : graph_.options[turn]) {
          if (sharers[picture] < 0) sharers[picture] = price(picture, turn_cost);
          const double others = sharers[picture] - std::min(1.0, need_[turn]);
          turn_cost[turn] = std::min(turn_cost[turn], cost_[picture] / (1 + others));
        }
      }
    }
  }

 private:
  /// Sets the picture's cost, and returns how many turns are likely to share it.
  double price(std::uint32_t picture, const std::vector<double>& turn_cost) {
    cost_[picture] = 1;
    for (const std::uint32_t reply : graph_.replies[picture])
      cost_[picture] += turn_cost[reply] / (1 + std::max(0.0, need_[reply] - use_[picture]));
    double sharers = 0;
    for (const std::uint32_t turn : covers_[picture]) sharers += std::min(1.0, need_[turn]);
    return sharers;
  }

  [[nodiscard]] bool lacks_cover(std::uint32_t turn) const {
    return needers_[turn] != 0 && !is_covered_[turn];
  }

  [[nodiscard]] double worth(std::uint32_t picture) const {
    double turns = 0;
    for (const std::uint32_t turn : covers_[picture]) turns += lacks_cover(turn) ? 1 : 0;
    return turns / cost_[picture];
  }

  void cover_layer(std::span<const std::uint32_t> turns, Cover& cover) {
    std::vector<bool> is_queued(cost_.size());
    std::priority_queue<std::pair<double, std::uint32_t>> queue;
    for (const std::uint32_t turn : turns) {
      if (!lacks_cover(turn)) continue;
      for (const std::uint32_t picture : graph_.options[turn]) {
        if (!is_queued[picture]) queue.emplace(worth(picture), picture);
        is_queued[picture] = true;
      }
    }
    // A picture's worth only falls, so it need be looked at again only when it comes to the top.
    while (!queue.empty()) {
      const auto [former, picture] = queue.top();
      queue.pop();
      if (const double now = worth(picture); now < former) {
        if (now > 0) queue.emplace(now, picture);
        continue;
      }
      cover.push_back(picture);
      for (const std::uint32_t turn : covers_[picture]) is_covered_[turn] = true;
      for (const std::uint32_t reply : graph_.replies[picture]) ++needers_[reply];
    }
  }

  const CoverGraph& graph_;
  NumberLists covers_;
  std::map<int, std::vector<std::uint32_t>> layers_;
  std::vector<double> cost_;
  /// Averages over the last rounds: whether a picture was chosen, and how many needed a turn.
  std::vector<double> use_;
  std::vector<double> need_;
  std::vector<std::uint32_t> needers_;
  std::vector<bool> is_covered_;
};

}  // namespace

NumberLists NumberLists::inverse(std::size_t count) const {
  NumberLists result;
  result.ends_.assign(count + 1, 0);
  for (const std::uint32_t item : items_) ++result.ends_[item + 1];
  std::partial_sum(result.ends_.begin(), result.ends_.end(), result.ends_.begin());
  result.items_.resize(items_.size());
  std::vector<std::uint32_t> next = result.ends_;
  for (std::uint32_t list = 0; list < size(); ++list) {
    for (const std::uint32_t item : (*this)[list]) result.items_[next[item]++] = list;
  }
  return result;
}

Cover greedy_cover(const CoverGraph& graph, int rounds, const Resources& resources) {
  GreedyCover greedy(graph);
  Cover best = greedy.run();
  Cover last = best;
  for (int round = 1; round < rounds && !resources.is_cancelled(); ++round) {
    greedy.learn(last);
    last = greedy.run();
    if (last.size() < best.size()) best = last;
    resources.progress("fewest pictures so far", best.size(), 0);
  }
  return best;
}

}  // namespace notakto
