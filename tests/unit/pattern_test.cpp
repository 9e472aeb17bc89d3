#include "core/strategy/pattern_matcher.hpp"
#include "core/strategy/pattern_strategy.hpp"
#include "solver/tools/patterns/pattern_arena.hpp"
#include "solver/tools/patterns/pattern_tools.hpp"
#include "solver/tools/table_bench.hpp"
#include "tests/unit/helpers.hpp"

namespace notakto {
namespace {

constexpr std::array kPatternSymmetries{PatternSymmetry::None, PatternSymmetry::Board,
                                        PatternSymmetry::Lines};

/// Its pictures are near these positions, so that they often match.
PatternTable random_pattern_table(const Game& game, PatternSymmetry symmetry,
                                  const BoardBatch& near, std::size_t size, Random& random) {
  PatternTable table = PatternTable::blank("random", game, symmetry);
  table.otherwise = static_cast<PatternTable::Otherwise>(random.below(2));
  while (table.size() < size) {
    const Boards position = near[random.below(near.size())];
    const std::vector<Move> legal = game.legal_moves(position);
    const auto any_move = [&] { return legal[random.below(legal.size())]; };
    const bool is_rule = random.below(3) == 0;
    Picture picture =
        picture_of(game, is_rule ? table.seen(position) : table.seen(marked(position, any_move())));
    const std::uint64_t wild_in_8 = random.below(4);
    for (int index = 0; index < game.cells(); ++index) {
      const Move place = game.move_at(index);
      if (random.below(8) < wild_in_8) picture[place.board].set(place.cell, '?');
    }
    for (std::uint64_t stars = is_rule ? 1 + random.below(2) : 0; stars > 0; --stars) {
      const Move move = any_move();
      picture[move.board].set(move.cell, '*');
    }
    (is_rule ? table.rules : table.leave).push_back(picture);
  }
  return std::get<PatternTable>(parse_table(table.to_toml(""), "again"));
}

void expect_block_as_scalar(const PatternTable& table, CellSet near, Random& random) {
  const Rules& rules = table.game.rules();
  CellSet inner;
  for (int i = 0; i < kInnerCells; ++i) inner = inner.with(random.cell_of(rules.all_cells()));
  if (random.below(2) == 0) inner = lowest_cells(rules.all_cells(), kInnerCells);
  const BlockFrame frame(rules, inner);
  const Block live = frame.live(near - inner);
  std::vector<Block> planes(rules.cells());
  BlockPatternMatcher(table, inner)({.frame = frame, .outer_marks = near - inner, .live = live},
                                    planes);
  const ScalarPatternMatcher scalar(table);
  int wrong = 0;
  live.for_each_bit([&](unsigned bit) {
    std::array<CellSet, 1> moves;
    scalar(std::array{(near - inner) | frame.marks_at(bit)}, moves);
    for (const int cell : rules.all_cells())
      wrong += planes[cell].test(bit) != moves[0].has(cell) ? 1 : 0;
  });
  EXPECT_EQ(wrong, 0);
}

/// Returns in how many positions a picture fired.
int expect_matchers_as_literal(const PatternTable& table, const BoardBatch& positions) {
  const ScalarPatternMatcher scalar(table);
  BoardBatch expected(table.game.boards());
  int firings = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Position literal = match_literally(table, positions[i]);
    expected.push_back(literal);
    Position moves = table.game.empty_position();
    ScalarPatternMatcher::Fired fired;
    scalar(positions[i], moves, &fired);
    EXPECT_EQ(moves, literal) << to_text(table.game, positions[i]);
    if (fired.empty() || ++firings > 3) continue;
    const std::string explanation = scalar.explain(positions[i]);
    for (const Move move : moves_in(moves))
      EXPECT_NE(explanation.find(to_text(move) + " by "), std::string::npos);
  }
  for (const VectorTarget target : supported_targets()) {
    const auto vector = VectorPatternMatcher::make(table, target);
    if (!vector) continue;
    std::vector<CellSet> moves(positions.size());
    (*vector)(positions.flat(), moves);
    EXPECT_TRUE(std::ranges::equal(moves, expected.flat())) << name_of(target);
  }
  return firings;
}

TEST(PatternMatchers, AgreeWithTheLiteralReadingUnderEverySymmetry) {
  Random random(1);
  for (const char* name : {"2x2", "3x3", "3x4", "4x4", "1x9:3", "5x5", "5x5:3", "4x7:4", "8x8:5",
                           "queens:5", "3x3+3x3", "2x2+2x2+2x2", "2x3+3x3+2x3"}) {
    const Game game = game_of(name);
    for (const PatternSymmetry symmetry : kPatternSymmetries) {
      int firings = 0;
      for (const std::size_t size : {0, 2, 7, 60}) {
        const BoardBatch positions = positions_from_games(game, 77, random.next());
        const PatternTable table = random_pattern_table(game, symmetry, positions, size, random);
        SCOPED_TRACE(table.to_toml(""));
        firings += expect_matchers_as_literal(table, positions);
        if (game.boards() == 1) expect_block_as_scalar(table, positions[0][0], random);
      }
      EXPECT_GT(firings, 20) << name;
    }
  }
}

// The searches play one position for its class, and the verifier plays them all.
TEST(PatternTools, JudgeAsTheVerifierDoesAndMendAnyTable) {
  Random random(2);
  for (const char* name : {"3x3", "2x4:3", "2x2+2x2"}) {
    const Game game = game_of(name);
    const auto oracle = oracle_of(game, Need::Distances);
    const BoardBatch positions = positions_from_games(game, 50, 1);
    for (const PatternSymmetry symmetry : kPatternSymmetries) {
      for (const Claim claim : {Claim::Wins, Claim::Reachable, Claim::Optimal, Claim::Everywhere}) {
        const auto holds = [&](const PatternTable& table) {
          return verify(*make_pattern_strategy(table, game), *oracle, {.claim = claim}, {})
                     .verdict == Verdict::Proved;
        };
        const PatternTable table = random_pattern_table(game, symmetry, positions, 5, random);
        SCOPED_TRACE(table.to_toml(name_of(claim)));
        const TableGoal goal{.claim = claim, .budget = 60};
        const PatternSearch mended = repair_patterns(table, *oracle, goal, {});
        EXPECT_EQ(mended.edits.empty(), holds(table));
        EXPECT_TRUE(holds(*mended.table));
        const PatternSearch shrunk = shrink_patterns(*mended.table, *oracle, goal, {});
        EXPECT_TRUE(holds(*shrunk.table));
        EXPECT_LE(shrunk.table->size(), mended.table->size());
      }
    }
  }
}

TEST(PatternTools, FindProvesItsFirstTableWhenCancelledAtOnce) {
  const auto oracle = oracle_of(game_of("4x4"));
  const PatternSearch search =
      find_patterns(*oracle, {.claim = Claim::Reachable}, {.is_cancelled = [] { return true; }});
  EXPECT_TRUE(search.was_stopped);
  EXPECT_EQ(verify(*make_pattern_strategy(*search.table, oracle->game()), *oracle, {}, {}).verdict,
            Verdict::Proved);
}

}  // namespace
}  // namespace notakto
