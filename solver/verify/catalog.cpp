#include "solver/verify/catalog.hpp"

#include <algorithm>
#include <filesystem>

#include "core/strategy/built_in_tables.hpp"
#include "core/strategy/move_list.hpp"
#include "core/strategy/ring_strategy.hpp"
#include "core/strategy/simple_strategies.hpp"
#include "core/support/fail.hpp"
#include "core/support/file.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

/// Every winning move and, with none, every legal move.
class PerfectStrategy : public Strategy {
 public:
  explicit PerfectStrategy(std::shared_ptr<const Oracle> oracle) : oracle_(std::move(oracle)) {
    if (!oracle_->is_complete()) {
      fail("perfect needs the solution of {}, which is too large here", oracle_->game().name());
    }
  }

  void answer(const Turns& turns, Replies& replies) override {
    oracle_->find_winning_moves(turns.positions, replies.moves);
    const Game& game = oracle_->game();
    if (game.boards() == 1) {
      // The one board is live, so no lines need checking.
      const CellSet all = game.rules().all_cells();
      std::ranges::transform(replies.moves.flat(), turns.positions.flat(),
                             replies.moves.flat().begin(), [all](CellSet winning, CellSet marks) {
                               return winning |
                                      CellSet((all - marks).bits() * (winning.empty() ? 1 : 0));
                             });
      return;
    }
    for (std::size_t i = 0; i < turns.size(); ++i)
      offer_all_if_none(game, turns.positions[i], replies.moves[i]);
  }

  [[nodiscard]] std::string explain(Boards position) const override {
    return oracle_->is_won(position) ? "every winning move"
                                     : "the position is lost, so every legal move";
  }

 private:
  std::shared_ptr<const Oracle> oracle_;
};

const BuiltInTable* find_built_in(std::string_view name) {
  const auto tables = built_in_tables();
  const auto found = std::ranges::find(tables, lower_case(name), &BuiltInTable::name);
  return found == tables.end() ? nullptr : &*found;
}

bool names_table(const std::string& name) {
  return find_built_in(name) != nullptr || lower_case(name).ends_with(".toml");
}

}  // namespace

Table parse_table(std::string_view toml, const std::string& file_name) {
  const TomlValue file = TomlValue::parse(toml, file_name);
  std::string name = printable(std::filesystem::path(file_name).stem().string());
  if (file.find("kind") == nullptr && file.find("lines") != nullptr) {
    file.reject("this is a game, not a strategy; pass it with --game");
  }
  if (file.at("kind").choice({"ring", "quotient"}) == 0)
    return RingTable::from_toml(file, std::move(name));
  return QuotientTable::from_toml(file, std::move(name));
}

std::string table_text(const std::string& name) {
  if (const BuiltInTable* table = find_built_in(name)) return std::string(table->toml);
  if (!names_table(name))
    fail("{} is not a table: give rev-b, rev-a, ungolfed, quotient or a .toml file", quote(name));
  return read_text_file(name, TomlValue::kLargestFile);
}

std::optional<Table> load_table(const std::string& name) {
  if (!names_table(name)) return std::nullopt;
  return parse_table(table_text(name), name);
}

std::unique_ptr<Strategy> load_strategy(
    const std::string& name, const Notation& notation,
    const std::function<std::shared_ptr<const Oracle>()>& oracle) {
  const Game& game = notation.game();
  if (std::optional<Table> table = load_table(name)) {
    if (auto* ring = std::get_if<RingTable>(&*table))
      return std::make_unique<RingStrategy>(std::move(*ring), game);
    return std::make_unique<QuotientStrategy>(std::get<QuotientTable>(std::move(*table)), game);
  }
  const std::string word = lower_case(name);
  if (word == "perfect") return std::make_unique<PerfectStrategy>(oracle());
  if (word == "random") return make_random_strategy(game);
  if (word == "pairing") return make_pairing_strategy(game);
  if (word.ends_with(".csv") || word.ends_with(".tsv") || word.ends_with(".txt")) {
    return load_move_list(name, notation);
  }
  fail(
      "{} is not a strategy: give rev-b, rev-a, ungolfed, quotient, perfect, random, pairing, a "
      ".toml table or a .csv move list; for a program, use --exec",
      quote(name));
}

}  // namespace notakto
