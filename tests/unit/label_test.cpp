#include <set>

#include "core/game/plain_spelling.hpp"
#include "notakto/notakto.hpp"
#include "reports/labels/label_lines.hpp"
#include "reports/render/json.hpp"
#include "reports/render/text_answers.hpp"
#include "solver/label/selection.hpp"
#include "solver/verify/walk/positions.hpp"
#include "tests/unit/helpers.hpp"
#include "tests/unit/naive.hpp"

namespace notakto {
namespace {

std::vector<Position> selected(const Game& game, DatasetOptions options,
                               DatasetPart wanted = DatasetPart::Training) {
  if (options.from.empty()) options.from = game.empty_position();
  const Resources resources;
  std::vector<Position> positions;
  Selection(game, options, resources).for_each("", [&](const BoardBatch& batch, DatasetPart part) {
    for (std::size_t i = 0; part == wanted && i < batch.size(); ++i)
      positions.emplace_back(batch[i].begin(), batch[i].end());
  });
  return positions;
}

Game game_of_random_lines(Random& random) {
  const int boards = 1 + static_cast<int>(random.below(3));
  const int cells = 2 + static_cast<int>(random.below(9 / boards));
  std::vector<CellSet> lines(1 + random.below(6));
  for (CellSet& line : lines) line = CellSet(1 + random.below((1U << cells) - 1));
  return Game(Rules::custom("random", cells, lines), boards);
}

TEST(Selection, HoldsEachLivePositionOnceInAnyOrder) {
  check_property([](std::uint64_t seed) {
    Random random(seed);
    const Game game = game_of_random_lines(random);
    Position from = game.after(game.empty_position(), {});
    if (random.below(2) == 0 || !game.is_live(from)) from = game.empty_position();
    BoardBatch live(game.boards());
    LivePositions(game, from).next(live, 1'000'000);
    std::multiset<Position> expected;
    for (std::size_t i = 0; i < live.size(); ++i) expected.emplace(live[i].begin(), live[i].end());
    for (const DatasetOptions& options :
         {DatasetOptions{.from = from},
          DatasetOptions{.from = from, .sample = 1'000'000, .seed = seed},
          DatasetOptions{.from = from, .sample = 1'000'000, .balanced = true}}) {
      const std::vector<Position> positions = selected(game, options);
      RC_ASSERT(std::multiset(positions.begin(), positions.end()) == expected);
    }
  });
}

TEST(Selection, CountsPositionsThatAreTooManyOrTooRareToTry) {
  const auto count = [](const std::string& name) {
    return PositionSpace::make(game_of(name), Position(1), PositionSpace::Strata::One, {})
        ->sizes()[0];
  };
  EXPECT_EQ(count("6x6"), 55'867'091'087U);
  EXPECT_EQ(count("1x64:2"), 27'777'890'035'288U);  // the 66th Fibonacci number
  const std::vector<Position> drawn = selected(game_of("3x3", 26), {.sample = 50});
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 50U);
}

TEST(Selection, DrawsEvenly) {
  const Game game = game_of("2x3");
  std::map<Position, int> times;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    for (const Position& position : selected(game, {.sample = 5, .seed = seed})) ++times[position];
  }
  ASSERT_EQ(times.size(), 25U);
  double chi_squared = 0;
  for (const auto& [position, count] : times)
    chi_squared += (count - 200.0) * (count - 200.0) / 200;
  EXPECT_LT(chi_squared, 52);  // passed once in a thousand times
}

TEST(Selection, BalancesAsFarAsThereArePositions) {
  std::map<int, int> by_marks;
  for (const Position& position :
       selected(game_of("4x4"), {.sample = 1 + 16 + (11 * 20), .balanced = true}))
    ++by_marks[position[0].size()];
  EXPECT_EQ(by_marks[0], 1);
  EXPECT_EQ(by_marks[1], 16);
  for (int marks = 2; marks <= 11; ++marks) EXPECT_NEAR(by_marks[marks], 21, 1);
}

TEST(Selection, KeepsSymmetryClassesTogether) {
  EXPECT_EQ(selected(game_of("3x3"), {.one_per_class = true}).size(), 46U);
  EXPECT_EQ(selected(game_of("3x3", 2), {.one_per_class = true}).size(), (47U * 48 / 2) - 1);
  const Game game = game_of("4x4");
  const std::vector<Position> test = selected(game, {.test_share = 0.2}, DatasetPart::Test);
  EXPECT_NEAR(static_cast<double>(test.size()) / 38'154, 0.2, 0.05);
  const SymmetryGroup group = find_symmetries(OpenGame::after(game.rules(), CellSet()));
  ASSERT_EQ(group.order, 32);
  for (const Permutation& symmetry : group.generators) {
    EXPECT_TRUE(std::ranges::all_of(test, [&](const Position& position) {
      return std::ranges::binary_search(test, Position{symmetry(position[0])});
    }));
  }
}

TEST(Batches, AgreeWithThePlainSolver) {
  const PerfectPlayer player = PerfectPlayer::solve("2x3", 2);
  const Game game = game_of("2x3", 2);
  NaiveSolver naive(game);
  constexpr std::size_t kCount = std::size_t{64} * 64;
  std::vector<CellSet> batch;
  for (std::uint64_t i = 0; i < kCount; ++i)
    batch.insert(batch.end(), {CellSet(i % 64), CellSet(i / 64)});
  std::array<bool, kCount> won{};
  std::array<bool, kCount> over{};
  std::vector<int> distances(kCount);
  std::vector<CellSet> winning(batch.size());
  player.find_won(batch, won);
  player.find_over(batch, over);
  player.find_distances(batch, distances);
  player.find_winning_moves(batch, winning);
  for (std::size_t i = 0; i < kCount; ++i) {
    const Position position = game.normal(Boards(batch).subspan(2 * i, 2));
    ASSERT_EQ(
        std::tuple(won[i], over[i], distances[i], moves_in(Boards(winning).subspan(2 * i, 2))),
        std::tuple(naive.is_won(position), !game.is_live(position), naive.distance(position),
                   naive.winning_moves(position)));
  }
  EXPECT_REFUSED(player.find_won(Boards(batch).first(4), won), "goes with 2 items");
}

TEST(Batches, PlayNoMoveIfOneIsIllegal) {
  const PerfectPlayer player = PerfectPlayer::solve("3x3");
  std::vector batch{CellSet(0), CellSet(1), CellSet(7)};
  EXPECT_REFUSED(player.play_each(batch, std::vector<std::int64_t>{4, 0, 0}), "in row 1");
  player.play_each(batch, std::vector<std::int64_t>{3, 1, -1});
  EXPECT_THAT(batch, testing::ElementsAre(CellSet(8), CellSet(3), CellSet(7)));
  EXPECT_TRUE(player.is_over(player.play({CellSet(3)}, {0, 2})));
  EXPECT_REFUSED(player.play({CellSet(3)}, {0, 1}), "already marked");
  EXPECT_EQ(player.distance(Position(1)), NaiveSolver(game_of("3x3")).distance(Position(1)));
}

TEST(LabelLines, AreThoseOfThePlainRenderers) {
  std::vector<int> reversed(64);
  std::iota(reversed.rbegin(), reversed.rend(), 0);
  const std::array notations{Notation(game_of("3x4", 3)),
                             Notation(game_of("8x8"), BitOrder(reversed, 64))};
  check_property([&](std::uint64_t seed) {
    Random random(seed);
    const Notation& notation = notations[random.below(2)];
    const Game& game = notation.game();
    const auto some_cells = [&] {
      Position cells = game.empty_position();
      for (int i = 0; i < 2; ++i)
        cells[random.below(cells.size())] |=
            CellSet::only(random.cell_of(game.rules().all_cells()));
      return cells;
    };
    Labels labels(game.boards());
    labels.positions.push_back(some_cells());
    labels.winning_moves.push_back(random.below(2) == 0 ? some_cells() : game.empty_position());
    const std::vector<Move> winning = moves_in(labels.winning_moves[0]);
    RC_ASSERT(label_json_lines(notation, labels) ==
              analysis_json(notation, Boards(labels.positions[0]), winning));
    RC_ASSERT(label_text_lines(notation, labels, Style(true)) ==
              analysis_text(notation, Boards(labels.positions[0]), winning, Style(true)));

    std::string text = to_text(game.rules(), labels.positions[0]);
    Position read = game.empty_position();
    RC_ASSERT(read_plain_spelling(game, text, read) && read == notation.read_position(text));
    text[random.below(text.size())] = "X./+x?"[random.below(6)];
    if (read_plain_spelling(game, text, read)) RC_ASSERT(read == notation.read_position(text));
  });
}

}  // namespace
}  // namespace notakto
