#include "solver/oracle/sum_oracle.hpp"

#include <cmath>

namespace notakto {

SumOracle::SumOracle(const Game& game, Boards from, const Resources& resources)
    : Oracle(game, resources),
      solver_(game.rules(), Forms::Keep::Outcomes, game.boards(), resources) {
  solver_.require_room_for(from);
}

void SumOracle::search_winning_moves(Boards position, std::span<CellSet> moves) const {
  const std::scoped_lock lock(mutex_);
  const Forms& forms = solver_.forms();
  for (std::size_t board = 0; board < position.size(); ++board) {
    const Sum others =
        Sum(forms, position.first(board)).with(Sum(forms, position.subspan(board + 1)));
    for (const int cell : game().legal_cells(position[board])) {
      if (solver_.is_lost(others.with(forms.of(position[board].with(cell))))) {
        moves[board] = moves[board].with(cell);
      }
    }
  }
}

SumCounts SumOracle::count_positions(Boards from) const {
  const std::scoped_lock lock(mutex_);
  return count_sums(game(), from, solver_);
}

void SumOracle::tabulate() const {
  constexpr double kMostEntries = 1U << 23U;
  const Forms& forms = solver_.forms();
  const std::size_t states = std::size_t{1} << game().rules().cells();
  const double rows = std::pow(forms.size(), game().boards() - 1);
  const double entries = rows * static_cast<double>(states);
  if (entries > kMostEntries || !resources().allows(8 * entries)) return;
  const std::scoped_lock lock(mutex_);
  std::vector<std::uint16_t> table;
  std::vector<std::uint8_t> lost_with(forms.size());
  for (std::size_t row = 0; row < static_cast<std::size_t>(rows); ++row) {
    Sum others;
    for (std::size_t rest = row; rest != 0; rest /= forms.size())
      others = others.with(rest % forms.size());
    for (std::size_t form = 0; form < forms.size(); ++form) {
      lost_with[form] = solver_.is_lost(others.with(form)) ? 1 : 0;
    }
    for (std::size_t bits = 0; bits < states; ++bits) {
      unsigned winning = 0;
      for (const int cell : game().legal_cells(CellSet(bits))) {
        winning |= unsigned{lost_with[forms.of(CellSet(bits).with(cell))]} << cell;
      }
      table.push_back(winning);
    }
  }
  table_ = std::move(table);
}

void SumOracle::find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const {
  constexpr std::size_t kWorthATable = 128;
  const bool many = positions.size() >= kWorthATable;
  if (many) std::call_once(tabulated_, [&] { tabulate(); });
  if (!many || table_.empty()) {
    for (std::size_t i = 0; i < positions.size(); ++i) search_winning_moves(positions[i], moves[i]);
    return;
  }
  const Forms& forms = solver_.forms();
  const std::size_t base = forms.size();
  const std::size_t boards = game().boards();
  const int cells = game().rules().cells();
  std::array<std::size_t, kMaxBoards> later{};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    // The other boards' forms are the digits of the row: the earlier boards' lowest, and the
    // later boards' above them.
    const Boards position = positions[i];
    const std::span<CellSet> out = moves[i];
    for (std::size_t board = boards - 1; board > 0; --board) {
      later[board - 1] = (later[board] * base) + forms.of(position[board]);
    }
    for (std::size_t board = 0, earlier = 0, scale = 1; board < boards; ++board, scale *= base) {
      out[board] =
          CellSet(table_[(earlier + later[board] * scale) << cells | position[board].bits()]);
      earlier += forms.of(position[board]) * scale;
    }
  }
}

}  // namespace notakto
