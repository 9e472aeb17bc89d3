#include "solver/verify/second_look.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/game/notation.hpp"
#include "core/support/fail.hpp"
#include "solver/verify/ask.hpp"

namespace notakto {
namespace {

constexpr std::string_view kHiddenStateAdvice =
    "so it has undeclared memory or randomness. Declare the memory with --memory last-move or "
    "--memory token, and make each reply list every move that the bot may play";

/// A permutation of 0 to n - 1 that starts at the end and keeps no neighbours together.
class Scatter {
 public:
  explicit Scatter(std::uint64_t count)
      : count_(count), stride_(static_cast<std::uint64_t>(static_cast<double>(count) * 0.382) + 1) {
    while (std::gcd(stride_, count_) != 1) ++stride_;
  }

  [[nodiscard]] std::uint64_t at(std::uint64_t i) const {
    return count_ - 1 -
           static_cast<std::uint64_t>(__extension__ static_cast<unsigned __int128>(i) * stride_ %
                                      count_);
  }
  [[nodiscard]] std::uint64_t after(std::uint64_t item) const {
    return item >= stride_ ? item - stride_ : item + count_ - stride_;
  }

 private:
  std::uint64_t count_;
  std::uint64_t stride_;
};

}  // namespace

std::optional<Fault> confirm_fault(Strategy& strategy, const Judge& judge,
                                   std::span<const Fault> faults) {
  // A bot that draws its move at random errs only now and then, so each fault gets a few tries.
  constexpr std::size_t kMostFaults = 6;
  constexpr int kTries = 4;
  for (const Fault& fault : faults.first(std::min(faults.size(), kMostFaults))) {
    const Turns turn(fault.position, fault.recall);
    for (int tries = 0; tries < kTries; ++tries) {
      strategy.restart();
      const Replies replies = strategy.ask(turn, judge.game().boards());
      strategy.restart();
      if (!replies.stopped.empty()) return std::nullopt;
      const Judgement judgement = judge.judge(turn, replies);
      if (judgement.faults.empty()) continue;
      Fault confirmed = describe_fault(turn, replies, judgement.faults.front());
      confirmed.depth = fault.depth;
      confirmed.node = fault.node;
      return confirmed;
    }
  }
  return std::nullopt;
}

std::string unconfirmed_advice(const Game& game, const Fault& fault) {
  const std::string position = to_text(game.rules(), fault.position);
  if (fault.kind == FaultKind::Crash) {
    return fmt::format(
        "the bot stopped at {} ({}), but answers it in a fresh process. If it answers "
        "one request and exits, use --per-move",
        position, fault.reason);
  }
  return fmt::format("the bot erred at {}, but not when asked again in a fresh process, {}",
                     position, kHiddenStateAdvice);
}

std::optional<std::string> ask_again(Strategy& strategy, const Game& game,
                                     const Transcript& transcript, const Resources& resources) {
  if (transcript.size() == 0) return std::nullopt;
  const Scatter order(transcript.size());
  std::uint64_t asked = 0;
  std::optional<std::string> doubt;
  std::vector<StateCodec::Buffer> states;
  AskStages stages;
  stages.produce = [&](Turns& turns, std::size_t most) {
    // All are fetched first, so that the cache misses overlap.
    states.resize(std::min<std::uint64_t>(most, transcript.size() - asked));
    std::uint64_t turn = order.at(asked);
    for (StateCodec::Buffer& state : states)
      transcript.state(std::exchange(turn, order.after(turn)), state);
    for (const StateCodec::Buffer& state : states) transcript.codec().add_turn(state, turns);
    asked += states.size();
  };
  stages.inspect = [&](Round& round) {
    std::uint64_t turn = order.at(round.first);
    for (std::size_t i = 0; i < round.replies.moves.size(); ++i, turn = order.after(turn)) {
      if (!transcript.agrees(turn, round.replies, i)) round.judgement.faults.push_back({.turn = i});
    }
  };
  stages.merge = [&](const Round& round) {
    resources.progress("asking again", round.first + round.turns.size(), transcript.size());
    if (!round.judgement.faults.empty()) {
      doubt =
          fmt::format("the bot answered {} differently when asked again, {}",
                      to_text(game.rules(), round.turns.positions[round.judgement.faults[0].turn]),
                      kHiddenStateAdvice);
    } else if (!round.replies.stopped.empty()) {
      doubt = round.replies.stopped;
    }
    return !doubt;
  };
  strategy.restart();
  ask_in_order(strategy, game.boards(), transcript.size(), stages);
  strategy.restart();
  return doubt;
}

}  // namespace notakto
