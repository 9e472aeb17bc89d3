#pragma once

#include <algorithm>

#include "core/support/message.hpp"
#include "solver/verify/walk/successors.hpp"
#include "solver/verify/walk/walk.hpp"

namespace notakto {

/// How a state was first reached: from which of the other side's states, and by which move.
struct Arrival {
  std::uint32_t parent = 0;
  /// 0 at the start.
  std::uint16_t move = 0;
};

/// A breadth-first walk that numbers each side's states in the order first met. `Nodes` holds them:
/// it has `size()`, `[node]`, `arrival(node)` and `bytes()`.
template <typename Nodes>
class LayeredWalk : public Walk {
 public:
  template <typename... Args>
  explicit LayeredWalk(const WalkTask& task, const Args&... args)
      : Walk(task),
        own_(codec(), args...),
        theirs_(codec(), args...),
        depth_(task.seat == Seat::First ? 0 : 1) {}

  bool step() override {
    const std::size_t theirs_first = std::exchange(theirs_done_, theirs_.size());
    if (theirs_first != theirs_done_ && depth_ > deepest_wanted()) stop_at_first_fault();
    if (!stopped()) follow_opponent(theirs_first);
    layer_first_ = std::exchange(layer_end_, own_.size());
    if (stopped() || layer_first_ == layer_end_ || !may_go_to(depth_)) return false;
    std::size_t next = layer_first_;
    const auto produce = [&](Turns& turns, std::size_t most) {
      while (next < layer_end_ && turns.size() < most) codec().add_turn(own_[next++], turns);
      return next < layer_end_;
    };
    ask(layer_end_ - layer_first_, produce,
        [&](const Round& round) { take_replies(layer_first_ + round.first, round.replies); });
    if (!stopped()) finish_layer(layer_first_);
    if (stopped()) return false;
    depth_ += 2;
    return true;
  }

  [[nodiscard]] int depth() const override { return depth_; }

  [[nodiscard]] Path path_to(Boards /*position*/, std::uint64_t turn) const override {
    Path path;
    Position position(game().boards());
    bool is_own = true;
    for (std::uint64_t node = turn;; is_own = !is_own) {
      const Nodes& nodes = is_own ? own_ : theirs_;
      const std::optional<Move> move = unpack_move(nodes.arrival(node).move);
      if (!move) break;
      const bool gave_token = !is_own && codec().memory() == Memory::Token;
      path.moves.push_back(*move);
      path.tokens.push_back(gave_token ? codec().token(codec().unpack(nodes[node], position).token)
                                       : "");
      node = nodes.arrival(node).parent;
    }
    std::ranges::reverse(path.moves);
    std::ranges::reverse(path.tokens);
    return path;
  }

 protected:
  /// Adds the states after the opponent's moves from its nodes from `first` on.
  virtual void follow_opponent(std::size_t first) = 0;
  /// Gets the replies at the strategy's nodes from `first` on. By the end of `finish_layer`, the
  /// states after them must be added.
  virtual void take_replies(std::size_t first, const Replies& replies) = 0;
  virtual void finish_layer(std::size_t /*first*/) {}

  Nodes& own() { return own_; }
  Nodes& theirs() { return theirs_; }
  Nodes& first_mover() { return task().seat == Seat::First ? own_ : theirs_; }
  [[nodiscard]] double own_bytes() const override { return own_.bytes() + theirs_.bytes(); }

 private:
  [[nodiscard]] int depth_of(Boards /*position*/) const override { return depth_; }

  void report_progress() const override {
    task().resources.progress(fmt::format("verifying move {}", depth_ + 1),
                              coverage().positions - layer_first_, layer_end_ - layer_first_);
  }

  Nodes own_;
  Nodes theirs_;
  int depth_;
  std::size_t theirs_done_ = 0;
  std::size_t layer_first_ = 0;
  std::size_t layer_end_ = 0;
};

}  // namespace notakto
