#include "solver/engine/sums/sum_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/game/board_count.hpp"

namespace notakto {

SumOracle::SumOracle(const Game& game, Boards from, Forms::Keep keep, const Resources& resources)
    : Oracle(game),
      resources_(resources),
      keep_(keep),
      solver_(Forms(game.kinds(), keep), game.boards(), resources) {
  const std::vector<Rules> kinds = game.kinds();
  for (int board = 0; board < game.boards(); ++board) {
    const auto is_own = [&](const Rules& kind) { return kind.same_lines(game.rules(board)); };
    forms_.push_back(solver_.forms().of_kind(std::ranges::find_if(kinds, is_own) - kinds.begin()));
  }
  solver_.prepare_for(sum_of(from));
}

Sum SumOracle::sum_of(Boards position, int left_out) const {
  Sum sum;
  for (int board = 0; board < std::ssize(position); ++board) {
    if (board != left_out) sum = sum.with(form_of(board, position[board]));
  }
  return sum;
}

Value SumOracle::value(Boards position) const {
  if (keep_ != Forms::Keep::Distances) return Oracle::value(position);
  const std::scoped_lock lock(mutex_);
  return Value::at_distance(solver_.distance(sum_of(position)));
}

void SumOracle::find_best_moves(const BoardBatch& positions, BoardBatch& moves) const {
  find_moves(best_, positions, moves);
}

void SumOracle::find_winning_moves(const BoardBatch& positions, BoardBatch& moves) const {
  find_moves(winning_, positions, moves);
}

CellSet SumOracle::choose(Kind kind, int board, CellSet marks, const Sum& others) const {
  const int best =
      kind == Kind::Best ? solver_.distance(others.with(form_of(board, marks))) - 1 : 0;
  CellSet chosen;
  for (const int cell : game().legal_cells(board, marks)) {
    const Sum after = others.with(form_of(board, marks.with(cell)));
    if (kind == Kind::Best ? solver_.distance(after) == best : solver_.is_lost(after))
      chosen = chosen.with(cell);
  }
  return chosen;
}

void SumOracle::search_moves(Kind kind, Boards position, std::span<CellSet> moves) const {
  const std::scoped_lock lock(mutex_);
  for (int board = 0; board < std::ssize(position); ++board)
    moves[board] = choose(kind, board, position[board], sum_of(position, board));
}

void SumOracle::add_counts(Boards from, GameSummary& summary) const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::map<Form, std::uint64_t>> states_by_form(from.size());
  std::uint64_t all = 1;
  std::uint64_t all_dead = 1;
  for (int board = 0; board < std::ssize(from); ++board) {
    const std::vector<CellSet> states = game().board_states(board, from[board]);
    if (__builtin_mul_overflow(all, states.size(), &all)) {
      summary.notes.emplace_back("The counts are left out: there are more than 2^64 positions.");
      return;
    }
    for (const CellSet state : states) ++states_by_form[board][form_of(board, state)];
    all_dead *= std::ranges::count_if(
        states, [&](CellSet state) { return game().rules(board).is_dead(state); });
  }
  summary.live = all - all_dead;
  if (constexpr double kMostSums = 1e6; solver_.sums_below(sum_of(from)) > kMostSums) {
    summary.notes.emplace_back("The count of lost positions is left out: it would take too long.");
    return;
  }
  std::map<Sum, std::uint64_t> positions{{Sum(), 1}};
  for (const auto& board : states_by_form) {
    std::map<Sum, std::uint64_t> longer;
    for (const auto& [sum, count] : positions) {
      for (const auto& [form, states] : board) longer[sum.with(form)] += count * states;
    }
    positions = std::move(longer);
  }
  std::uint64_t lost = 0;
  for (const auto& [sum, count] : positions) lost += solver_.is_lost(sum) ? count : 0;
  summary.lost = lost;
}

void SumOracle::tabulate_board(Kind kind, int board, std::span<const int> value_with,
                               std::uint16_t* entry) const {
  const std::span<const Form> own = forms_[board];
  for (std::size_t bits = 0; bits < own.size(); ++bits) {
    const CellSet marks(bits);
    const int wanted = kind == Kind::Best ? value_with[own[bits]] - 1 : 1;
    CellSet chosen;
    for (const int cell : game().legal_cells(board, marks)) {
      if (value_with[own[marks.with(cell).bits()]] == wanted) chosen = chosen.with(cell);
    }
    entry[bits] = chosen.bits();
  }
}

std::vector<std::uint16_t> SumOracle::tabulate(Kind kind) const {
  constexpr double kMostEntries = 1U << 23U;
  const Forms& forms = solver_.forms();
  const std::size_t states = forms.of_all().size();
  const double rows = std::pow(forms.size(), game().boards() - 1);
  const double entries = rows * static_cast<double>(states);
  if (entries > kMostEntries || !resources_.allows(8 * entries)) return {};
  const std::scoped_lock lock(mutex_);
  std::vector<std::uint16_t> cells(static_cast<std::size_t>(entries));
  std::vector<int> value_with(forms.size());
  for (std::size_t row = 0; row < static_cast<std::size_t>(rows); ++row) {
    Sum others;
    for (std::size_t rest = row; rest != 0; rest /= forms.size())
      others = others.with(rest % forms.size());
    for (std::size_t form = 0; form < forms.size(); ++form) {
      const Sum sum = others.with(form);
      value_with[form] =
          kind == Kind::Best ? solver_.distance(sum) : static_cast<int>(solver_.is_lost(sum));
    }
    for (int board = 0; board < game().boards(); ++board) {
      if (game().kind_of(board) != board) continue;
      std::uint16_t* entry =
          &cells[(row * states) + (forms_[board].data() - forms.of_all().data())];
      tabulate_board(kind, board, value_with, entry);
    }
  }
  return cells;
}

void SumOracle::find_moves(Lookup& lookup, const BoardBatch& positions, BoardBatch& moves) const {
  constexpr std::size_t kWorthALookup = 128;
  const bool many = (lookup.asked += positions.size()) >= kWorthALookup;
  if (many) std::call_once(lookup.made, [&] { lookup.cells = tabulate(lookup.kind); });
  if (!many || lookup.cells.empty()) {
    for (std::size_t i = 0; i < positions.size(); ++i)
      search_moves(lookup.kind, positions[i], moves[i]);
    return;
  }
  with_board_count(game().boards(), [&](auto boards) {
    const std::span<const Form> forms = solver_.forms().of_all();
    const std::size_t base = solver_.forms().size();
    const std::uint16_t* table = lookup.cells.data();
    std::array<std::size_t, kMaxBoards> first_state{};
    for (std::size_t board = 0; board < boards; ++board)
      first_state[board] = forms_[board].data() - forms.data();
    const Boards marks = positions.flat();
    CellSet* out = moves.flat().data();
    std::array<std::size_t, kMaxBoards> state{};
    std::array<std::size_t, kMaxBoards> form{};
    std::array<std::size_t, kMaxBoards> later{};
    for (std::size_t first = 0; first < marks.size(); first += boards) {
      // The other boards' forms are the digits of the row: the earlier boards' lowest, and the
      // later boards' above them.
      for (std::size_t board = 0; board < boards; ++board) {
        state[board] = first_state[board] + marks[first + board].bits();
        form[board] = forms[state[board]];
      }
      for (std::size_t board = boards - 1; board > 0; --board)
        later[board - 1] = (later[board] * base) + form[board];
      for (std::size_t board = 0, earlier = 0, scale = 1; board < boards; ++board, scale *= base) {
        const std::size_t row = earlier + (later[board] * scale);
        out[first + board] = CellSet(table[(row * forms.size()) + state[board]]);
        earlier += form[board] * scale;
      }
    }
  });
}

}  // namespace notakto
