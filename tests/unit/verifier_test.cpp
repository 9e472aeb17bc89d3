#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <set>

#include "core/strategy/move_list.hpp"
#include "core/strategy/ring_strategy.hpp"
#include "reports/render/json.hpp"
#include "tests/unit/helpers.hpp"
#include "tests/unit/naive.hpp"

namespace notakto {
namespace {

using Counts = std::array<std::uint64_t, 3>;

Counts counts_of(const Coverage& coverage) {
  return {coverage.positions, coverage.won, coverage.thrown};
}

/// Plays every game to its end, with no care for repeats.
class NaiveWalk {
 public:
  NaiveWalk(Strategy& strategy, const Game& game, Claim claim)
      : strategy_(strategy), game_(game), claim_(claim), solver_(game) {
    const Position start = game.empty_position();
    if (claim != Claim::Wins || solver_.is_won(start)) own_turn(start, 0);
    depths_.clear();
    if (claim != Claim::Everywhere && (claim != Claim::Wins || !solver_.is_won(start)))
      their_turn(start, 0);
  }

  Counts counts{};
  int shortest_fault = 1000;

 private:
  void their_turn(const Position& position, int depth) {
    for (const Move move : game_.legal_moves(position))
      own_turn(game_.after(position, move), depth + 1);
  }

  void own_turn(const Position& position, int depth) {
    if (!game_.is_live(position)) return;
    const auto [known, is_new] = depths_.try_emplace(position, depth);
    if (!is_new && known->second <= depth) return;
    known->second = depth;
    const std::vector<Move> moves =
        moves_in(strategy_.ask(Turns(position, {}), game_.boards()).moves[0]);
    const int distance = solver_.distance(position);
    const bool won = solver_.is_won(position);
    bool thrown = won && moves.empty();
    bool slack = moves.empty() && distance > 1;
    for (const Move move : moves) {
      const Position after = game_.after(position, move);
      thrown |= won && solver_.is_won(after);
      slack |= solver_.distance(after) != distance - 1;
      if (claim_ != Claim::Everywhere) their_turn(after, depth + 1);
    }
    if (claim_ == Claim::Everywhere) their_turn(position, depth);
    if (is_new) counts = {counts[0] + 1, counts[1] + (won ? 1 : 0), counts[2] + (thrown ? 1 : 0)};
    if (thrown || (slack && claim_ == Claim::Optimal))
      shortest_fault = std::min(shortest_fault, depth);
  }

  Strategy& strategy_;
  const Game& game_;
  Claim claim_;
  NaiveSolver solver_;
  std::map<Position, int> depths_;
};

constexpr std::array kClaims{Claim::Wins, Claim::Reachable, Claim::Optimal, Claim::Everywhere};

void assert_agrees_with_naive_walk(Strategy& strategy, const Oracle& oracle, Claim claim) {
  const Game& game = oracle.game();
  const NaiveWalk naive(strategy, game, claim);
  for (const WalkMethod method :
       {WalkMethod::Plain, WalkMethod::PlainHashed, WalkMethod::Sharded, WalkMethod::Bits}) {
    const Verification result = verify(strategy, oracle, {.claim = claim, .method = method}, {});
    RC_ASSERT(counts_of(result.coverage) == naive.counts);
    RC_ASSERT(result.verdict == (naive.shortest_fault < 1000 ? Verdict::Refuted : Verdict::Proved));
    if (!result.counterexample) continue;
    RC_ASSERT(std::ssize(result.counterexample->moves) == naive.shortest_fault);
    Position replayed = game.empty_position();
    for (const Move move : result.counterexample->moves) {
      RC_ASSERT(game.legal_cells(move.board, replayed[move.board]).has(move.cell));
      replayed = game.after(replayed, move);
    }
    RC_ASSERT(replayed == result.counterexample->fault.position);
  }
}

/// Perfect but for a random move in a few positions.
class SlightlyWrong : public Strategy {
 public:
  SlightlyWrong(const Oracle& oracle, std::uint64_t seed) : oracle_(oracle), seed_(seed) {}

  void answer(const Turns& turns, Replies& replies) override {
    for (std::size_t i = 0; i < turns.size(); ++i) {
      const Boards position = turns.positions[i];
      Random random(seed_ + (position.front().bits() << 20U) + position.back().bits());
      std::vector<Move> moves = oracle_.winning_moves(position);
      if (moves.empty() || random.below(200) == 0) moves = oracle_.game().legal_moves(position);
      const Move move = moves[random.below(moves.size())];
      replies.moves[i][move.board] = CellSet::only(move.cell);
    }
  }

 private:
  const Oracle& oracle_;
  std::uint64_t seed_;
};

TEST(Verifier, RingStrategiesHaveTheKnownCounts) {
  struct Known {
    const char* name;
    Counts second_seat;
    std::uint64_t thrown_everywhere;
    Verdict reachable_and_optimal;
  };
  for (const Known& known : {Known{"rev-b", {54, 48, 0}, 68, Verdict::Proved},
                             {"rev-a", {54, 48, 0}, 48, Verdict::Proved},
                             {"ungolfed", {55, 48, 4}, 64, Verdict::Refuted}}) {
    const auto result_of = [&](Claim claim) {
      return verify_named(known.name, game_of("3x3"), {.claim = claim});
    };
    const Verification reachable = result_of(Claim::Reachable);
    EXPECT_EQ(counts_of(reachable.by_seat[0].coverage), (Counts{29, 29, 0}));
    EXPECT_EQ(counts_of(reachable.by_seat[1].coverage), known.second_seat);
    EXPECT_EQ(counts_of(result_of(Claim::Everywhere).coverage),
              (Counts{230, 157, known.thrown_everywhere}));
    EXPECT_EQ(result_of(Claim::Wins).verdict, Verdict::Proved);
    EXPECT_EQ(reachable.verdict, known.reachable_and_optimal);
    EXPECT_EQ(result_of(Claim::Optimal).verdict, known.reachable_and_optimal);
  }
}

TEST(Verifier, UngolfedThrowsTheKnownGame) {
  const Counterexample found = verify_named("ungolfed", game_of("3x3")).counterexample.value();
  EXPECT_EQ(to_text(found.moves), "A4 A1 A0");
  EXPECT_EQ(found.fault.played, (Move{0, 6}));
  EXPECT_EQ(to_text(found.winning_moves), "A3");
  EXPECT_EQ(to_text(found.opponent_moves()), "A4 A0");
  EXPECT_TRUE(found.plays_to_the_end);
}

TEST(Verifier, RefutesRevBWithoutItsOddStepRule) {
  const ScratchFolder folder;
  const std::string path = folder.write("t.toml", replaced(table_text("rev-b"), "\"7 odd\"", "7"));
  EXPECT_EQ(verify_named(path, game_of("3x3")).verdict, Verdict::Refuted);
}

TEST(Verifier, AgreesWithANaiveWalkOnRandomTables) {
  const auto oracle = oracle_of(game_of("3x3"), Need::Distances);
  check_property([&](std::uint64_t seed) {
    RingStrategy strategy(random_ring_table(seed, 4), oracle->game());
    for (const Claim claim : kClaims) assert_agrees_with_naive_walk(strategy, *oracle, claim);
  });
}

TEST(Verifier, AgreesWithANaiveWalkOnSeveralBoards) {
  check_property([&](std::uint64_t seed, bool kept) {
    const auto oracle =
        oracle_of(Game(Rules::parse("1x5:3"), 2, kept ? DeadBoards::Kept : DeadBoards::Filled),
                  Need::Distances);
    SlightlyWrong strategy(*oracle, seed);
    assert_agrees_with_naive_walk(strategy, *oracle, kClaims[scramble(seed) % 4]);
  });
}

TEST(Verifier, PairingWins4x4AsSecondPlayer) {
  const Game game = game_of("4x4");
  EXPECT_EQ(verify_named("pairing", game, {.claim = Claim::Wins, .seats = Seats::Second}).verdict,
            Verdict::Proved);
  EXPECT_EQ(verify_named("pairing", game, {.claim = Claim::Everywhere}).verdict, Verdict::Refuted);
  EXPECT_REFUSED(verify_named("pairing", game_of("5x5")), "4x4 and 8x8");
}

TEST(Verifier, NothingUnfinishedOrEmptyIsProved) {
  const Game game = game_of("3x3");
  for (const VerifyOptions& options :
       std::vector<VerifyOptions>{{.claim = Claim::Wins, .seats = Seats::Second},
                                  {.max_positions = 82},
                                  {.max_positions = 29},
                                  {.sample = Sample{.games = 100'000}},
                                  {.from = position_of(game, "XX./X.X/.XX")}}) {
    EXPECT_EQ(verify_named("rev-b", game, options).verdict, Verdict::Inconclusive);
  }
  EXPECT_EQ(verify_named("rev-b", game, {.max_positions = 83}).verdict, Verdict::Proved);
  EXPECT_EQ(
      verify_named("perfect", game, {.claim = Claim::Everywhere, .max_positions = 229}).verdict,
      Verdict::Inconclusive);
  EXPECT_EQ(
      verify_named("perfect", game, {.claim = Claim::Everywhere, .max_positions = 230}).verdict,
      Verdict::Proved);
  EXPECT_EQ(verify_named("pairing", game_of("4x4"), {.seats = Seats::First}).verdict,
            Verdict::Inconclusive);
  EXPECT_EQ(verify_named("random", game, {.max_positions = 1}).verdict, Verdict::Refuted);

  const auto oracle = oracle_of(game_of("4x4"));
  const auto perfect = strategy_named("perfect", oracle);
  EXPECT_THAT(verify(*perfect, *oracle, {}, {.max_memory = 50'000}).doubt.value().why.text(),
              testing::HasSubstr("memory limit"));
}

TEST(Verifier, ASampleRefutesOnABoardTooLargeToSolve) {
  const VerifyOptions options{.seats = Seats::Second, .sample = Sample{.games = 5, .seed = 7}};
  EXPECT_EQ(verify_named("random", game_of("8x8"), options).verdict, Verdict::Refuted);
  const Verification pairing = verify_named("pairing", game_of("8x8"), options);
  EXPECT_EQ(pairing.verdict, Verdict::Inconclusive);
  EXPECT_GT(pairing.coverage.unjudged, 0U);
}

TEST(Verifier, GivesTheSameResultOnAnyThreadCount) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  const Game game = game_of("3x3", 2);
  for (const VerifyOptions& options :
       std::vector<VerifyOptions>{{},
                                  {.claim = Claim::Everywhere},
                                  {.max_positions = 5000},
                                  {.sample = Sample{.games = 50, .seed = 3}}}) {
    std::set<std::string> results;
    for (const int threads : {1, 2, 7}) {
      tbb::task_arena(threads).execute([&] {
        results.insert(
            verification_json("random", Notation(game), verify_named("random", game, options), 0));
      });
    }
    EXPECT_EQ(results.size(), 1U);
  }
}

TEST(Verifier, PerfectHoldsEverywhereOn5x5Slow) {
  const Verification result = verify_named("perfect", game_of("5x5"), {.claim = Claim::Everywhere});
  EXPECT_EQ(result.verdict, Verdict::Proved);
  EXPECT_EQ(counts_of(result.coverage), (Counts{23'837'323, 23'837'323 - 6'834'783, 0}));
}

class MoveLists : public testing::Test {
 protected:
  Notation notation_{game_of("3x3")};

  std::string moves_at_centre(const std::string& text) {
    return to_text(moves_in(parse_move_list(text, "m.csv", notation_)
                                ->ask(Turns(Position{CellSet(16)}, {}), 1)
                                .moves[0]));
  }
};

TEST_F(MoveLists, ReadAsSpreadsheetsSaveThem) {
  for (const char* text :
       {"position,moves\n.../.X./...,A0 A1\n", ".../.X./...,A0,A1", "\"....X....\",\"A0,A1\"\r\n",
        "My agent, run 3\n\nPosition;Moves;\n;;\n.../.X./...;a0,a1;\n",
        "MOVES\tq\tPOSITION\r0 1\t0.5\t000010000\r",
        "sep=;\nposition;move\n    X    ;0\n    X    ;1\nXXX......;5\n",
        ",position,moves\n7,A4,A0 A1\n", "A4,A0\nposition,moves\nA4,A1\n",
        "id,position,moves\n# a, b, c\n#N/A,A4,A0\n2,A4,A1\n"}) {
    EXPECT_EQ(moves_at_centre(text), "A0 A1") << text;
  }
  EXPECT_EQ(moves_at_centre("position,moves\n.........,A4\n"), "");
}

TEST_F(MoveLists, BadRowsAreRefusedWithTheLine) {
  EXPECT_REFUSED(moves_at_centre("position,moves\n\n10000,A0\n"), "m.csv:3: position '10000'");
  EXPECT_REFUSED(moves_at_centre("position,moves\n10000,A0\n"), "leading zeros");
  EXPECT_REFUSED(moves_at_centre("position,moves\nA4,north\n"), "m.csv:2: 'north' is not a move");
  EXPECT_REFUSED(moves_at_centre("position,moves,q\nA4,A0,A1,0.5\n"),
                 "more fields than the header");
  EXPECT_REFUSED(moves_at_centre("A4,A0\nA4,resign\n"), "one of the two resigns");
  EXPECT_REFUSED(moves_at_centre("board,action\nA4,A0\n"), "'position' and 'moves'");
  EXPECT_REFUSED(moves_at_centre("# notakto-moves 2\nA4,A0\n"), "newer notakto");
  EXPECT_REFUSED(moves_at_centre("position,moves\n"), "lists no live position");
  EXPECT_REFUSED(moves_at_centre("position,moves\nA4,\nA0,\n"), "empty in every row");
  EXPECT_REFUSED(moves_at_centre("position,move,move\nA4,A0,A1\n"), "m.csv:1: the header names");
  EXPECT_REFUSED(moves_at_centre("position,moves,note\nA4,A0,\"best\nA4,A1,\n"),
                 "m.csv:2: a quote");
}

}  // namespace
}  // namespace notakto
