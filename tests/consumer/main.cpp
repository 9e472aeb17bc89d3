// The example that opens <notakto/notakto.hpp>.
#include <notakto/notakto.hpp>

int main() {
  const auto player = notakto::PerfectPlayer::solve("3x3");
  const notakto::Position position = player.read("XX./.X./...");
  const bool only_a3 = player.winning_moves(position) == std::vector<notakto::Move>{{0, 3}};

  const auto my_bot = [&](const notakto::Position& p) { return player.winning_moves(p); };
  const bool proved = player.verify(my_bot).verdict == notakto::Verdict::Proved;
  const bool refuted = player.verify("ungolfed").verdict == notakto::Verdict::Refuted;
  return only_a3 && proved && refuted ? 0 : 1;
}
