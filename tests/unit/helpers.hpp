#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "core/game/notation.hpp"
#include "core/support/fail.hpp"
#include "core/support/file.hpp"
#include "core/support/random.hpp"
#include "solver/api/internal/catalog.hpp"
#include "solver/api/internal/oracles.hpp"
#include "solver/verify/induction.hpp"
#include "solver/verify/verify.hpp"

#define EXPECT_REFUSED(statement, words) \
  EXPECT_THAT([&] { (void)(statement); }, testing::ThrowsMessage<Error>(testing::HasSubstr(words)))

namespace notakto {

inline std::ostream& operator<<(std::ostream& out, CellSet cells) { return out << cells.bits(); }

inline std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(NOTAKTO_SOURCE_DIR) / relative;
}

inline std::string contents(const std::filesystem::path& path) {
  return read_file(path, 1U << 30U);
}

class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directories(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  [[nodiscard]] std::string write(const std::string& name, const std::string& text) const {
    std::ofstream(path_ / name, std::ios::binary) << text;
    return path_ / name;
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / fmt::format("notakto-test-{}", ::getpid());
};

/// RapidCheck with a fixed seed, unless RC_PARAMS gives another.
template <typename Property>
void check_property(const Property& property) {
  ::setenv("RC_PARAMS", "seed=1 max_success=60", 0);
  EXPECT_TRUE(rc::check(property));
}

inline Game game_of(const std::string& name, int boards = 1) {
  return Game::parse(name, {.copies = boards});
}

inline Position position_of(const Game& game, const std::string& text) {
  return Notation(game).read_position(text);
}

inline RingTable ring_table(const std::string& name) {
  return std::get<RingTable>(parse_table(table_text(name), name));
}

inline QuotientTable published_quotient() {
  return std::get<QuotientTable>(parse_table(table_text("quotient"), "quotient"));
}

inline std::shared_ptr<const Oracle> oracle_of(const Game& game, Need need = Need::Outcomes) {
  return make_oracle({.game = game, .from = game.empty_position(), .need = need, .resources = {}});
}

inline std::shared_ptr<const Oracle> oracle_for(const Game& game, const VerifyOptions& options) {
  static const Resources kResources;
  return Oracles(game, kResources, nullptr).get(options, need_of(options.claim));
}

inline std::unique_ptr<Strategy> strategy_named(const std::string& name,
                                                const std::shared_ptr<const Oracle>& oracle) {
  return load_contender(name, Notation(oracle->game()), [&] { return std::shared_ptr(oracle); })
      .strategy;
}

inline Verification verify_named(const std::string& name, const Game& game,
                                 const VerifyOptions& options = {}) {
  const auto oracle = oracle_for(game, options);
  return verify(*strategy_named(name, oracle), *oracle, options, {});
}

inline Verification verify_any_boards(const QuotientTable& table,
                                      const VerifyOptions& options = {}) {
  const auto make = [](const Game& game, Boards from, Need need) {
    return make_oracle({.game = game, .from = from, .need = need, .resources = {}});
  };
  return verify_any_boards(table, DeadBoards::Filled, options, make, {});
}

inline std::string replaced(std::string text, const std::string& old_part,
                            const std::string& new_part) {
  return text.replace(text.find(old_part), old_part.size(), new_part);
}

/// A built-in table with a few random edits, so that many are nearly right.
inline RingTable random_ring_table(std::uint64_t seed, int most_edits) {
  Random random(seed);
  RingTable table = ring_table(random.below(2) == 0 ? "rev-b" : "rev-a");
  if (random.below(3) == 0) table.play = RingTable::Play::AnyMatch;
  for (std::uint64_t edits = random.below(most_edits + 1); edits > 0; --edits) {
    auto& list = table.lists[random.below(table.lists.size())];
    const auto place = list.begin() + static_cast<int>(random.below(list.size() + 1));
    if (place != list.end() && random.below(2) == 0) {
      list.erase(place);
    } else {
      const std::array steps{Steps::All, Steps::Odd, Steps::Even};
      list.insert(place, {static_cast<std::uint8_t>(random.below(256)), steps[random.below(3)]});
    }
  }
  return table;
}

}  // namespace notakto
