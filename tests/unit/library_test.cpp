#include "notakto/notakto.hpp"
#include "tests/unit/helpers.hpp"

namespace notakto {
namespace {

TEST(Library, ProbesASavedSolution) {
  const PerfectPlayer saved = PerfectPlayer::open(source_path("tests/data/v1/4x4.table"));
  const PerfectPlayer solved = PerfectPlayer::solve("4x4");
  EXPECT_EQ(saved.cells(), 16);
  EXPECT_EQ(saved.winning_moves(saved.read("A5")), solved.winning_moves(solved.read("A5")));
  EXPECT_EQ(saved.write(saved.read("A5")), "..../.X../..../....");
  EXPECT_EQ(saved.verify("perfect", {.claim = Claim::Everywhere}).positions, 38'154U);
}

TEST(Library, RefusesPositionsThatItDoesNotKnow) {
  const PerfectPlayer player = PerfectPlayer::solve("3x3", 2, "A4");
  EXPECT_REFUSED(player.winning_moves(Position(2)), "only the positions that extend");
  EXPECT_REFUSED(player.winning_moves(Position(1)), "1 board");
  EXPECT_REFUSED(player.legal_moves(Position{CellSet(512), CellSet()}), "off the board");
  EXPECT_EQ(player.legal_moves(player.read("A4 B0 B1 B2")).size(), 8U);
}

TEST(Library, JudgesFunctions) {
  const PerfectPlayer player = PerfectPlayer::solve("3x3");
  const Answer off_board =
      player.verify([](const Position&) { return std::vector<Move>{{0, 99}}; });
  EXPECT_EQ(off_board.counterexample.value().fault, FaultKind::IllegalMove);
  std::size_t calls = 0;
  const Answer fickle = player.verify([&](const Position& position) {
    const std::vector<Move> moves = player.winning_moves(position);
    return moves.empty() ? moves : std::vector{moves[calls++ % moves.size()]};
  });
  EXPECT_EQ(fickle.verdict, Verdict::Inconclusive);
  EXPECT_THAT(fickle.reason, testing::HasSubstr("undeclared memory or randomness"));
}

}  // namespace
}  // namespace notakto
