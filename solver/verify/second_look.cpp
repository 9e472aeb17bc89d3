#include "solver/verify/second_look.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

#include "solver/verify/real_game.hpp"

namespace notakto {
namespace {

using Clock = std::chrono::steady_clock;

/// Visits 0 to n - 1 again and again, starting at the end and keeping no neighbours together. It
/// goes window by window, so that the transcript is read from the cache.
class Scatter {
 public:
  explicit Scatter(std::uint64_t count) : count_(count) { open_window(count); }

  std::uint64_t next() {
    if (left_ == 0) open_window(first_ == 0 ? count_ : first_);
    --left_;
    return first_ +
           std::exchange(place_, place_ >= stride_ ? place_ - stride_ : place_ + size_ - stride_);
  }

 private:
  void open_window(std::uint64_t end) {
    constexpr std::uint64_t kWindow = 1U << 16U;
    left_ = size_ = std::min(end, kWindow);
    first_ = end - size_;
    place_ = size_ - 1;
    stride_ = (size_ * 382 / 1000) + 1;
    while (std::gcd(stride_, size_) != 1) ++stride_;
  }

  std::uint64_t count_;
  std::uint64_t first_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t stride_ = 0;
  std::uint64_t place_ = 0;
  std::uint64_t left_ = 0;
};

Witness witness_at(const Round& round, std::size_t turn, int boards) {
  Witness witness{.turn = Turns(boards), .reply = reply_at(round.replies, turn)};
  witness.turn.push_back(round.turns, turn);
  return witness;
}

void ask_round(const Walk& walk, std::uint64_t total, SecondLook& look) {
  const WalkTask& task = walk.task();
  const Transcript& transcript = *walk.transcript();
  const int boards = task.judge.game().boards();

  Scatter order(transcript.size());
  std::uint64_t asked = 0;
  AskStages stages;
  stages.produce = [&](Round& round, std::size_t most) {
    round.numbers.resize(std::min<std::uint64_t>(most, total - asked));
    for (std::uint64_t& turn : round.numbers) transcript.add_turn(turn = order.next(), round.turns);
    asked += round.numbers.size();
  };
  stages.inspect = [&](Round& round) {
    if (!round.replies.may_resign.empty())
      round.judgement = task.judge.judge(round.turns, round.replies);
    for (std::size_t i = 0; i < round.replies.moves.size(); ++i) {
      if (!transcript.agrees(round.numbers[i], round.replies, i))
        round.judgement.faults.push_back({.turn = i});
    }
  };
  stages.merge = [&](const Round& round) {
    task.resources.progress("asking again", round.first + round.turns.size(), total);
    if (!round.judgement.faults.empty()) {
      // Of several differences, one that is a fault tells most.
      const Judgement judgement = task.judge.judge(round.turns, round.replies);
      look.witness = witness_at(
          round, (judgement.faults.empty() ? round.judgement : judgement).faults[0].turn, boards);
    } else if (const std::optional<Halt>& halt = round.replies.halt) {
      look.doubt = doubt_from(*halt);
      if (halt->kind == Halt::Kind::Stalled) {
        const std::size_t turn = round.replies.moves.size();
        const Boards position = round.turns.positions[turn];
        look.stalled = Stall{.moves = walk.path_to(position, round.numbers[turn]).moves,
                             .position = {position.begin(), position.end()}};
      }
    } else if (task.resources.is_cancelled()) {
      look.doubt = cancellation();
    }
    return !look.doubt && !look.witness;
  };
  ask_in_order(task.strategy, boards, total, stages, task.resources);
}

}  // namespace

SecondLook ask_again(const Walk& walk) {
  constexpr std::uint64_t kMostAskings = 1024;
  constexpr std::uint64_t kMostRequests = 250'000;
  // The first few askings catch the most, and so are worth more time.
  constexpr std::uint64_t kFewAskings = 16;
  constexpr std::chrono::seconds kPatienceForFew(6);
  constexpr std::chrono::seconds kPatience(1);
  SecondLook look;
  const std::uint64_t turns = walk.transcript()->size();
  if (turns == 0) return look;
  Strategy& strategy = walk.task().strategy;
  const Clock::time_point began = Clock::now();
  for (std::uint64_t askings = 1; true;) {
    ask_round(walk, turns * askings, look);
    askings *= 2;
    if (look.doubt || look.witness) return look;
    if (askings == kMostAskings || 2 * askings * turns > kMostRequests) return look;
    if (Clock::now() - began > (askings < kFewAskings ? kPatienceForFew : kPatience)) return look;
    strategy.restart();
  }
}

}  // namespace notakto
