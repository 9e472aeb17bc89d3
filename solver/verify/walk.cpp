#include "solver/verify/walk.hpp"

#include <algorithm>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "solver/verify/positions.hpp"

namespace notakto {
namespace {

class EverywhereWalk : public Walk {
 public:
  EverywhereWalk(Strategy& strategy, const Judge& judge, Boards from, const WalkLimits& limits,
                 const Resources& resources)
      : Walk(strategy, judge, limits, resources), positions_(judge.game(), from) {
    if (!limits.keep_transcript) return;
    const auto turns = static_cast<double>(std::min(positions_.expected(), limits.max_positions));
    resources.require(turns * 2 * sizeof(std::uint64_t) * static_cast<double>(codec().words()),
                      "keeping every answer");
  }

  void run() override {
    const auto produce = [&](Turns& turns, std::size_t most) {
      positions_.next(turns.positions, most);
      return !positions_.at_end();
    };
    ask(positions_.expected(), produce, [](const Round&) {});
  }

  void trace(Counterexample& counterexample) const override {
    counterexample.moves = positions_.moves_to(counterexample.fault.position);
    counterexample.tokens.resize(counterexample.moves.size());
  }

 private:
  [[nodiscard]] int depth_of(Boards position) const override {
    return positions_.depth_of(position);
  }
  [[nodiscard]] std::uint64_t expected_positions() const override { return positions_.expected(); }

  LivePositions positions_;
};

}  // namespace

Walk::Walk(Strategy& strategy, const Judge& judge, const WalkLimits& limits,
           const Resources& resources)
    : strategy_(strategy),
      judge_(judge),
      limits_(limits),
      resources_(resources),
      codec_(std::make_shared<StateCodec>(judge.game(), strategy.memory())),
      transcript_(limits.keep_transcript ? std::make_shared<Transcript>(judge.game(), codec_)
                                         : nullptr) {}

void Walk::ask(std::uint64_t expected, const std::function<bool(Turns&, std::size_t)>& produce,
               const std::function<void(const Round&)>& follow) {
  std::uint64_t allowed = limits_.max_positions - coverage_.positions;
  bool more = true;
  AskStages stages;
  stages.produce = [&](Turns& turns, std::size_t most) {
    if (!more || allowed == 0) return;
    more = produce(turns, std::min<std::uint64_t>(most, allowed));
    allowed -= turns.size();
  };
  stages.inspect = [&](Round& round) {
    round.judgement = judge_.judge(round.turns, round.replies);
  };
  stages.merge = [&](const Round& round) {
    note_faults(round);
    coverage_ += round.judgement.coverage;
    if (transcript_) transcript_->record(round.turns, round.replies);
    follow(round);
    const std::uint64_t total = expected_positions();
    resources_.progress("verifying", coverage_.positions, total > coverage_.positions ? total : 0);
    stopped_ = round.replies.stopped;
    return stopped_.empty() && check_memory();
  };
  ask_in_order(strategy_, game().boards(), expected, stages);
  if (more && stopped_.empty()) stopped_ = "the walk stopped at the limit of --max-positions";
}

bool Walk::check_memory() {
  if (resources_.allows(bytes() + codec_->token_bytes() +
                        (transcript_ ? transcript_->bytes() : 0))) {
    return true;
  }
  stopped_ =
      fmt::format("the walk outgrew the memory limit of {}; raise --max-memory, or try --sample",
                  size_text(static_cast<double>(resources_.max_memory)));
  return false;
}

void Walk::note_faults(const Round& round) {
  for (const FaultyTurn& faulty : round.judgement.faults) {
    const int depth = depth_of(round.turns.positions[faulty.turn]);
    if (faulty.is_throw) {
      std::vector<std::uint64_t>& throws = coverage_.throws_by_move;
      throws.resize(std::max<std::size_t>(throws.size(), depth + 1));
      ++throws[depth];
    }
    if (faults_were_dropped_ && depth > faults_[kKeptFaults - 1].depth) continue;
    Fault& fault = faults_.emplace_back(describe_fault(round.turns, round.replies, faulty));
    fault.depth = depth;
    fault.node = static_cast<std::uint32_t>(coverage_.positions + faulty.turn);
    if (faults_.size() == 2 * kKeptFaults) keep_shortest_faults();
  }
}

void Walk::keep_shortest_faults() {
  std::ranges::sort(faults_, &Fault::precedes);
  faults_were_dropped_ |= faults_.size() > kKeptFaults;
  faults_.resize(std::min(faults_.size(), kKeptFaults));
}

const std::vector<Fault>& Walk::faults() {
  keep_shortest_faults();
  return faults_;
}

std::unique_ptr<Walk> walk_everywhere(Strategy& strategy, const Judge& judge, Boards from,
                                      const WalkLimits& limits, const Resources& resources) {
  return std::make_unique<EverywhereWalk>(strategy, judge, from, limits, resources);
}

}  // namespace notakto
