#include <algorithm>
#include <mutex>
#include <utility>

#include "core/support/fail.hpp"
#include "notakto/notakto.hpp"
#include "solver/oracle/solution.hpp"
#include "solver/verify/catalog.hpp"
#include "solver/verify/verify.hpp"

namespace notakto {
namespace {

class FunctionStrategy : public Strategy {
 public:
  FunctionStrategy(const StrategyFunction& function, const Game& game)
      : function_(function), game_(game) {}

  void answer(const Turns& turns, Replies& replies) override {
    const std::scoped_lock lock(mutex_);
    const auto is_on_board = [&](Move move) {
      return move.board >= 0 && move.board < game_.boards() && move.cell >= 0 &&
             move.cell < game_.rules().cells();
    };
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
      const std::vector<Move> moves =
          function_({turns.positions[turn].begin(), turns.positions[turn].end()});
      if (!std::ranges::all_of(moves, is_on_board)) {
        replies.failures.push_back({.turn = turn, .reason = "a move is off the board"});
        continue;
      }
      for (const Move move : moves) replies.moves[turn][move.board] |= CellSet::only(move.cell);
    }
  }

  [[nodiscard]] bool is_opaque() const override { return true; }
  [[nodiscard]] bool may_read_dead_boards() const override { return true; }
  [[nodiscard]] std::vector<std::string> assumptions() const override {
    return {"The function depends only on the position, and returns every move that it may play."};
  }

 private:
  const StrategyFunction& function_;
  const Game& game_;
  std::mutex mutex_;
};

}  // namespace

struct PerfectPlayer::Knowledge {
  std::shared_ptr<const Oracle> oracle;
  Position from;

  [[nodiscard]] const Game& game() const { return oracle->game(); }

  void require_known(const Position& position) const {
    game().require_live(position);
    if (!std::ranges::equal(game().normal(position), from, &CellSet::covers)) {
      fail("only the positions that extend {} are solved", to_text(game().rules(), from));
    }
  }

  [[nodiscard]] Answer answer(Strategy& strategy, const Question& question) const {
    const Position& start = question.from.empty() ? from : question.from;
    require_known(start);
    const Verification result = notakto::verify(strategy, *oracle,
                                                {.claim = question.claim,
                                                 .seats = question.seats,
                                                 .from = start,
                                                 .max_positions = question.max_positions},
                                                {});
    Answer answer{.verdict = result.verdict,
                  .reason = result.reason,
                  .assumptions = result.assumptions,
                  .positions = result.coverage.positions,
                  .won = result.coverage.won,
                  .thrown = result.coverage.thrown};
    if (const auto& found = result.counterexample) {
      answer.counterexample = Answer::Refutation{.fault = found->fault.kind,
                                                 .moves = found->moves,
                                                 .position = found->fault.position,
                                                 .played = found->fault.played,
                                                 .winning_moves = found->winning_moves};
    }
    return answer;
  }
};

PerfectPlayer::PerfectPlayer(std::shared_ptr<const Knowledge> knowledge)
    : knowledge_(std::move(knowledge)) {}

PerfectPlayer PerfectPlayer::solve(std::string_view game, int boards, std::string_view from) {
  const Game whole(Rules::parse(game), boards);
  const Position start = from.empty() ? whole.empty_position()
                                      : whole.normal(Notation(whole).read_live_position(from));
  return PerfectPlayer(
      std::make_shared<Knowledge>(Knowledge{make_oracle(whole, start, {}), start}));
}

PerfectPlayer PerfectPlayer::open(const std::filesystem::path& saved_solution) {
  const std::shared_ptr<const Solution> table = Solution::open(saved_solution);
  const Position start{table->from()};
  return PerfectPlayer(std::make_shared<Knowledge>(
      Knowledge{make_oracle(Game(table->rules()), start, {}, table), start}));
}

int PerfectPlayer::boards() const { return knowledge_->game().boards(); }

int PerfectPlayer::cells() const { return knowledge_->game().rules().cells(); }

Position PerfectPlayer::read(std::string_view text) const {
  return Notation(knowledge_->game()).read_position(text);
}

std::string PerfectPlayer::write(const Position& position) const {
  knowledge_->game().require_shape(position);
  return to_text(knowledge_->game().rules(), position);
}

std::vector<Move> PerfectPlayer::legal_moves(const Position& position) const {
  knowledge_->game().require_shape(position);
  return knowledge_->game().legal_moves(position);
}

std::vector<Move> PerfectPlayer::winning_moves(const Position& position) const {
  knowledge_->require_known(position);
  return knowledge_->oracle->winning_moves(position);
}

Answer PerfectPlayer::verify(const std::string& strategy, const Question& question) const {
  return knowledge_->answer(
      *load_strategy(strategy, Notation(knowledge_->game()), [&] { return knowledge_->oracle; }),
      question);
}

Answer PerfectPlayer::verify(const StrategyFunction& strategy, const Question& question) const {
  FunctionStrategy wrapped(strategy, knowledge_->game());
  return knowledge_->answer(wrapped, question);
}

}  // namespace notakto
