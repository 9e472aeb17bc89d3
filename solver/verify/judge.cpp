#include "solver/verify/judge.hpp"

#include <algorithm>

namespace notakto {
namespace {

/// The first of `moves` that is not in `allowed(board)`.
template <typename Allowed>
std::optional<Move> first_outside(Boards moves, const Allowed& allowed) {
  for (int board = 0; board < std::ssize(moves); ++board) {
    const CellSet outside = moves[board] - allowed(board);
    if (!outside.empty()) return Move{.board = board, .cell = outside.lowest()};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Move> Judge::best_moves(Boards position) const {
  const int distance = oracle_.distance(position);
  std::vector<Move> moves = game_.legal_moves(position);
  std::erase_if(
      moves, [&](Move move) { return oracle_.distance(marked(position, move)) != distance - 1; });
  return moves;
}

std::optional<FaultyTurn> Judge::find_slack(Boards position, Boards moves, bool won) const {
  const int distance = oracle_.distance(position);
  const FaultKind kind = won ? FaultKind::SlowWin : FaultKind::EarlyLoss;
  if (!any_cell(moves) && distance > 1) return FaultyTurn{.kind = kind};
  for (const Move move : moves_in(moves)) {
    if (oracle_.distance(marked(position, move)) != distance - 1) {
      return FaultyTurn{.kind = kind, .played = move};
    }
  }
  return std::nullopt;
}

std::optional<FaultyTurn> Judge::find_fault(Boards position, Boards moves, Boards winning,
                                            const Failure* failure) const {
  const bool won = any_cell(winning);
  if (failure != nullptr) return FaultyTurn{.kind = failure->kind, .is_throw = won};
  if (const auto move =
          first_outside(moves, [&](int b) { return game_.legal_cells(position[b]); })) {
    return FaultyTurn{.kind = FaultKind::IllegalMove, .played = move, .is_throw = won};
  }
  if (won && !any_cell(moves)) return FaultyTurn{.kind = FaultKind::Resigned, .is_throw = true};
  if (const auto move = first_outside(moves, [&](int b) { return winning[b]; }); won && move) {
    return FaultyTurn{.kind = FaultKind::Blunder, .played = move, .is_throw = true};
  }
  if (claim_ == Claim::Optimal && oracle_.knows(position)) return find_slack(position, moves, won);
  return std::nullopt;
}

Judgement Judge::judge(const Turns& turns, const Replies& replies) const {
  const std::size_t boards = game_.boards();
  BoardBatch winning(game_.boards(), turns.size());
  oracle_.find_winning_moves(turns.positions, winning);
  const bool look_closely = claim_ == Claim::Optimal || !replies.failures.empty();
  const CellSet all_cells = game_.rules().all_cells();

  Judgement judgement;
  std::uint64_t won_count = 0;
  std::uint64_t silent_count = 0;
  for (std::size_t turn = 0; turn < replies.moves.size(); ++turn) {
    // Most turns are clean, and a few masks show it without a branch on the outcome.
    const Boards position = turns.positions[turn];
    const Boards moves = replies.moves[turn];
    const Boards wins = winning[turn];
    CellSet any_win;
    CellSet any_move;
    CellSet illegal;
    CellSet not_winning;
    for (std::size_t board = 0; board < boards; ++board) {
      any_win |= wins[board];
      any_move |= moves[board];
      not_winning |= moves[board] - wins[board];
      illegal |= moves[board] -
                 (boards == 1 ? all_cells - position[0] : game_.legal_cells(position[board]));
    }
    const std::uint64_t won = any_win.empty() ? 0 : 1;
    const std::uint64_t silent = any_move.empty() ? 1 : 0;
    won_count += won;
    silent_count += silent;
    if ((illegal.bits() | (won * (not_winning.bits() | silent))) == 0 && !look_closely) continue;
    if (auto fault = find_fault(position, moves, wins, replies.failure_at(turn))) {
      fault->turn = turn;
      judgement.coverage.thrown += fault->is_throw ? 1 : 0;
      judgement.faults.push_back(*fault);
    }
  }
  Coverage& coverage = judgement.coverage;
  coverage.positions = replies.moves.size();
  coverage.won = won_count;
  coverage.faults = judgement.faults.size();
  coverage.resignations = silent_count - replies.failures.size();
  for (std::size_t turn = 0; !oracle_.is_complete() && turn < replies.moves.size(); ++turn) {
    coverage.unjudged += oracle_.knows(turns.positions[turn]) ? 0 : 1;
  }
  return judgement;
}

Fault describe_fault(const Turns& turns, const Replies& replies, const FaultyTurn& faulty) {
  const Boards position = turns.positions[faulty.turn];
  Fault fault{
      .kind = faulty.kind, .position = {position.begin(), position.end()}, .played = faulty.played};
  if (!turns.recalls.empty()) fault.recall = turns.recalls[faulty.turn];
  if (const Failure* failure = replies.failure_at(faulty.turn)) {
    fault.reply = failure->reply;
    fault.reason = failure->reason;
  }
  return fault;
}

}  // namespace notakto
