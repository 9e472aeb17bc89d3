#include <numeric>

#include "core/strategy/ring_strategy.hpp"
#include "core/support/csv.hpp"
#include "solver/tools/ring_arena.hpp"
#include "solver/tools/table_tools.hpp"
#include "tests/unit/helpers.hpp"

namespace notakto {
namespace {

bool matchers_agree(const RingTable& table) {
  // One board short of all, so that the vector matcher's tail is used too.
  std::vector<RingBoard> boards(kRingBoards - 1);
  std::iota(boards.begin(), boards.end(), 0);
  std::vector<RingBoard> expected(boards.size());
  std::ranges::transform(boards, expected.begin(),
                         [&](RingBoard board) { return match_literally(table, board); });
  const auto agrees = [&](const auto& matcher) {
    return std::ranges::equal(expected, boards, {}, {}, std::cref(matcher));
  };
  std::vector<RingBoard> looked_up(boards.size());
  LookupMatcher{table}(boards, looked_up);
  return agrees(ScalarMatcher(table)) && agrees(LookupMatcher(table)) && looked_up == expected &&
         std::ranges::all_of(supported_targets(), [&](VectorTarget target) {
           std::vector<RingBoard> moves(boards.size());
           VectorMatcher(table, target)(boards, moves);
           return moves == expected;
         });
}

TEST(RingMatchers, GiveAll512AnswersOfTheOriginals) {
  const std::array tables{ring_table("rev-b"), ring_table("rev-a"), ring_table("ungolfed")};
  int rows = 0;
  read_csv(contents(source_path("tests/data/ring-answers.csv")), ',', [&](const CsvRow& row) {
    if (row.line == 1) return;
    ++rows;
    const auto board = static_cast<RingBoard>(std::stoi(row.fields[0]));
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const RingBoard move = match_literally(tables[i], board);
      EXPECT_EQ(move == 0 ? "" : std::to_string(board | move), row.fields[i + 1]) << board;
      EXPECT_EQ(LookupMatcher(tables[i])(board), move);
    }
  });
  EXPECT_EQ(rows, 512);
  EXPECT_TRUE(std::ranges::all_of(tables, matchers_agree));
}

TEST(RingMatchers, AgreeOnRandomTablesWithTheCentreAnywhere) {
  check_property([](std::uint64_t seed) {
    RingTable table = random_ring_table(seed, 40);
    const int centre = static_cast<int>(scramble(seed) % 9);
    std::vector<int> bits{0, 1, 2, 7, centre, 3, 6, 5, 4};
    for (std::size_t cell = 0; cell < bits.size(); ++cell)
      bits[cell] += cell != 4 && bits[cell] >= centre ? 1 : 0;
    table.bit_order = BitOrder(bits, 9);
    RC_ASSERT(matchers_agree(table));
    RC_ASSERT(std::get<RingTable>(parse_table(table.to_toml("x"), "x")).lists == table.lists);
  });
}

TEST(RingMatchers, SelfPlayFollowsTheKnownGame) {
  for (const char* name : {"rev-a", "ungolfed"}) {
    std::vector<int> game{0};
    while (const RingBoard move = match_literally(ring_table(name), game.back()))
      game.push_back(game.back() | move);
    EXPECT_THAT(game, testing::ElementsAre(0, 256, 384, 400, 404, 436, 444));
  }
}

TEST(RingTable, BadFilesAreRefusedWithThePlace) {
  const auto edited = [](const std::string& from, const std::string& to) {
    return parse_table(replaced(table_text("rev-b"), from, to), "t.toml");
  };
  EXPECT_REFUSED(edited("119]", "256]"), "t.toml:24:19: a pattern must be from 0 to 255");
  EXPECT_REFUSED(edited("\"7 odd\"", "\"7 od\""), "t.toml:26:14: '7 od' is not an entry");
  EXPECT_REFUSED(edited("[7, 6, 5,", "[6, 7, 5,"), "round the rim");
  EXPECT_REFUSED(edited("select = \"centre\"", "select = \"edge\""), "must be \"marks\" or");
  EXPECT_REFUSED(edited("[0, 17, 51, 85, 119],", ""), "needs 2 lists");
  EXPECT_REFUSED(edited("play =", "plays ="), "unknown key 'plays'");
  EXPECT_REFUSED(RingStrategy(ring_table("rev-b"), game_of("4x4")), "one 3x3 board");
  EXPECT_REFUSED(RingStrategy(ring_table("rev-b"), game_of("3x3", 2)), "one 3x3 board");
}

class TableTools : public testing::Test {
 protected:
  std::shared_ptr<const Oracle> oracle_ = oracle_of(game_of("3x3"), Need::Distances);

  bool holds(const RingTable& table, Claim claim) {
    RingStrategy strategy(table, oracle_->game());
    return verify(strategy, *oracle_, {.claim = claim}, {}).verdict == Verdict::Proved;
  }

  bool one_edit_mends(const RingTable& table) {
    const RingArena arena(table, *oracle_, {.claim = Claim::Reachable});
    for (std::size_t list = 0; list < table.lists.size(); ++list) {
      for (int place = 0; place <= std::ssize(table.lists[list]); ++place) {
        for (const RingEntry entry : arena.entries()) {
          RingTable edited = table;
          std::vector<RingEntry>& entries = edited.lists[list];
          entries.insert(entries.begin() + place, entry);
          if (holds(edited, Claim::Reachable)) return true;
          if (place + 1 == std::ssize(entries)) continue;
          entries.erase(entries.begin() + place +
                        1);  // a replacement, or by a useless entry a removal
          if (holds(edited, Claim::Reachable)) return true;
        }
      }
    }
    return false;
  }
};

TEST_F(TableTools, AuditFindsWhatEachEntryIsFor) {
  const TableAudit audit = audit_table(ring_table("rev-b"), *oracle_);
  ASSERT_EQ(audit.entries.size(), 11U);
  EXPECT_EQ(audit.holds.size(), 3U);
  EXPECT_EQ(audit.entries[0].fires_in, std::vector{CellSet()});
  EXPECT_EQ(audit.entries[0].breaks.size(), 3U);
  ASSERT_EQ(audit.entries[5].breaks.size(), 1U);  // pattern 1 only delays a loss
  EXPECT_EQ(audit.entries[5].breaks[0].claim, Claim::Optimal);
}

TEST_F(TableTools, RepairMendsUngolfedWithOneEdit) {
  const TableSearch search =
      repair_table(ring_table("ungolfed"), *oracle_, {.claim = Claim::Reachable, .budget = 1000});
  EXPECT_THAT(search.edits, testing::ElementsAre("in the list '3 marks', add 7 odd at the end"));
  EXPECT_TRUE(holds(search.table.value(), Claim::Reachable));
  EXPECT_TRUE(repair_table(ring_table("rev-b"), *oracle_, {.claim = Claim::Optimal, .budget = 1000})
                  .edits.empty());
  EXPECT_TRUE(
      repair_table(ring_table("rev-b"), *oracle_, {.claim = Claim::Everywhere, .budget = 10})
          .ran_out);
}

TEST_F(TableTools, RepairNeedsNoMoreEditsThanBruteForceSlow) {
  int with_two = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    RingTable table = random_ring_table(seed, 3);
    const TableSearch search = repair_table(
        table, *oracle_, {.claim = Claim::Reachable, .budget = TableSearch::kDefaultBudget});
    ASSERT_TRUE(holds(search.table.value(), Claim::Reachable)) << seed;
    EXPECT_EQ(search.edits.size(), search.least) << seed;
    if (search.least < 2) continue;
    ++with_two;
    EXPECT_FALSE(one_edit_mends(table)) << seed;
  }
  EXPECT_GT(with_two, 0);
}

TEST_F(TableTools, ShrinkFindsTheKnownSizes) {
  for (const auto& [claim, size] : {std::pair{Claim::Optimal, 10U}, {Claim::Reachable, 7U}}) {
    const RingTable table = shrink_table(ring_table("rev-b"), *oracle_,
                                         {.claim = claim, .budget = TableSearch::kDefaultBudget})
                                .table.value();
    EXPECT_EQ(table.entry_count(), size);
    EXPECT_TRUE(holds(table, claim));
  }
  EXPECT_TRUE(
      shrink_table(ring_table("rev-b"), *oracle_, {.claim = Claim::Optimal, .budget = 5}).ran_out);
}

}  // namespace
}  // namespace notakto
