// Uses what the headers of release e8a6eb3 added. Never change it to make it build or pass.
#include <array>
#include <cmath>
#include <notakto/notakto.hpp>

namespace {

using notakto::CellSet;
using notakto::PerfectPlayer;

bool labels_batches(const PerfectPlayer& player) {
  std::vector<CellSet> batch = player.sample(2, 1);
  batch = {player.read("XX./.X./...")[0], player.read("XXX/.../...")[0]};
  std::array<bool, 2> over{};
  std::array<bool, 2> won{};
  std::array<CellSet, 2> legal{};
  std::array<CellSet, 2> winning{};
  std::array<int, 2> distances{};
  player.solve_distances();
  player.find_over(batch, over);
  player.find_won(batch, won);
  player.find_legal_moves(batch, legal);
  player.find_winning_moves(batch, winning);
  player.find_distances(batch, distances);
  const notakto::Position before{batch[0]};
  player.play_each(batch, std::array<std::int64_t, 2>{3, 0});
  return !over[0] && over[1] && won[0] && legal[0].size() == 6 && winning[0].has(3) &&
         distances[0] == player.distance(before) && !player.is_over(before) &&
         batch[0] == player.play(before, {0, 3})[0];
}

bool judges_policies(const PerfectPlayer& player) {
  const notakto::PolicyFunction policy = [&](notakto::PositionBatch boards,
                                             std::span<double> weights) {
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] = boards[i / 9].has(static_cast<int>(i % 9)) ? 0 : 1;
  };
  const notakto::Control control{.is_cancelled = [] { return false; },
                                 .progress = [](std::string_view, std::uint64_t, std::uint64_t) {}};
  const notakto::Answer answer =
      player.verify_policy(policy, {.first_fault = true, .strict = true, .control = control});
  const notakto::WinRates exact = player.evaluate_policy(policy, {.error_rate = 0.5});
  const notakto::WinRates sample = player.evaluate(
      "perfect", {.seats = notakto::Seats::First, .max_positions = 99, .sample = 50, .seed = 3});
  const auto winning = [&](const notakto::Position& position) {
    return player.winning_moves(position);
  };
  return answer.verdict == notakto::Verdict::Refuted && exact.why_sampled.empty() &&
         exact.exploitability > 0.5 && exact.first && exact.first->is_won &&
         exact.first->erring.chance > 0 &&
         std::abs((exact.first->kept_by_move[0].value_or(0) * 9) - 1) < 1e-9 && sample.first &&
         !sample.second && sample.first->random.high == 1 && !sample.why_sampled.empty() &&
         player.evaluate(winning).exploitability == 0 &&
         player.verify(winning).basis == notakto::Basis::Assumed &&
         player.verify("rev-b").basis == notakto::Basis::Checked;
}

}  // namespace

int main() {
  const auto player = PerfectPlayer::solve("3x3", 1, "", notakto::Control{});
  return labels_batches(player) && judges_policies(player) ? 0 : 1;
}
