#include "solver/verify/plain_run.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <map>
#include <set>

#include "core/game/notation.hpp"
#include "core/support/message.hpp"
#include "core/support/random.hpp"
#include "solver/verify/real_game.hpp"

namespace notakto {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kStarts = 4;

bool is_turn_of(Seat seat, std::size_t moves_made) {
  return (moves_made % 2 == 0) == (seat == Seat::First);
}

/// One start of the bot.
class Start {
 public:
  Start(const PlainRunTask& task, std::size_t number, std::atomic<Clock::time_point>& end)
      : task_(task),
        number_(number),
        bot_(task.strategy.unchanged(number + 1 + (task.is_long ? kStarts : 0))),
        random_(number),
        end_(end),
        turns_left_(task.most_turns / kStarts) {}

  /// The first start is the long one. A slow bot gets fewer games.
  PlainRun run(Clock::time_point deadline) && {
    if (!bot_) return {};
    const bool restarts_itself = task_.strategy.disclosure().plays_whole_games;
    const std::size_t many = restarts_itself ? 16 : 100;
    const std::size_t usual = number_ != 0 ? 4 : many;
    const std::size_t most = task_.is_long ? 1000 : usual;
    const std::size_t fewest = number_ < 2 ? 1 : 0;
    for (std::size_t i = 0; i < most && (i < fewest || Clock::now() < deadline); ++i) {
      if (turns_left_ == 0 || is_abandoned()) break;
      PlainGame& game =
          run_.games.emplace_back(play(task_.seats[(number_ + i) % task_.seats.size()]));
      game.is_fresh = i == 0 || (restarts_itself && bot_->earlier_games().empty());
      // A program with chance out of sight cannot be walked, so its shortest fault is found here.
      if ((game.fault && !restarts_itself) || run_.doubt) break;
    }
    // A line too many would have shifted its answers, and shows only at its end.
    if (!run_.doubt && !is_abandoned()) bot_->restart();
    return std::move(run_);
  }

 private:
  [[nodiscard]] bool is_abandoned() const {
    return Clock::now() > end_.load() || task_.resources.is_cancelled();
  }

  Move any_of(const std::vector<Move>& moves) { return moves[random_.below(moves.size())]; }

  /// The moves after which the game goes on.
  [[nodiscard]] std::vector<Move> continuations(const Position& position) const {
    const Game& game = task_.judge.game();
    std::vector<Move> moves = game.legal_moves(position);
    std::erase_if(moves, [&](Move move) { return !game.is_live(game.after(position, move)); });
    return moves;
  }

  PlainGame play(Seat seat) {
    PlainGame played{.seat = seat};
    RealGame game(*bot_, task_.judge, task_.from);
    while (task_.judge.game().is_live(game.position()) && turns_left_ != 0) {
      const std::vector<Move> moves = is_turn_of(seat, game.moves().size())
                                          ? ask(game, played)
                                          : continuations(game.position());
      if (moves.empty()) break;
      game.play(played.moves.emplace_back(any_of(moves)));
    }
    return played;
  }

  /// No move ends the game.
  std::vector<Move> ask(RealGame& game, PlainGame& played) {
    --turns_left_;
    Turns turn = game.turn();
    turn.is_abandoned = [this] { return is_abandoned(); };
    game.ask(turn);
    if (const std::optional<Halt>& halt = game.reply().halt) {
      if (halt->kind == Halt::Kind::Abandoned) return {};
      run_.doubt = doubt_from(*halt);
      if (halt->kind == Halt::Kind::Stalled)
        run_.stalled = Stall{.moves = game.moves(), .position = game.position()};
      end_ = Clock::time_point::min();
      return {};
    }
    played.replies.push_back(game.reply());
    if (!game.fault() || task_.ignores_faults) return game.legal_offers();
    std::vector<std::vector<Move>> earlier_games = bot_->earlier_games();
    Counterexample& found = played.fault.emplace(game.conclude());
    found.earlier_games = std::move(earlier_games);
    // A fault must not wait long for a slow move elsewhere.
    end_ = std::min(end_.load(), Clock::now() + std::chrono::milliseconds(500));
    if (task_.judge.claim() != Claim::Everywhere) found.seat = played.seat;
    if (const Disclosure told = bot_->disclosure(); told.is_watched && !told.plays_whole_games)
      found.start_seed = number_ + 1;
    return {};
  }

  const PlainRunTask& task_;
  std::size_t number_;
  std::unique_ptr<Strategy> bot_;
  Random random_;
  /// When all the starts give up.
  std::atomic<Clock::time_point>& end_;
  std::uint64_t turns_left_;
  PlainRun run_;
};

/// A real game, followed through the answers that the strategy lists. Its tokens are its own, and
/// several may go with one move.
struct Follower {
  const PlainGame* game;
  Position position;
  std::set<std::string> tokens{Recall().token};
};

bool may_resign(const Replies& replies, std::size_t turn) {
  return !any_cell(replies.moves[turn]) || replies.may_resign_at(turn);
}

/// Whether all of `real` is among the answers to `turns`.
bool is_listed(const Replies& real, const Replies& listed, const std::vector<std::size_t>& turns) {
  Position unlisted(real.moves[0].begin(), real.moves[0].end());
  bool lacks_resigning = may_resign(real, 0);
  for (const std::size_t turn : turns) {
    if (listed.bad_reply_at(turn) != nullptr) return true;  // a fault, whatever else it may do
    lacks_resigning &= !may_resign(listed, turn);
    for (std::size_t board = 0; board < unlisted.size(); ++board)
      unlisted[board] = unlisted[board] - listed.moves[turn][board];
  }
  return !any_cell(unlisted) && !lacks_resigning && real.bad_replies.empty();
}

/// The tokens that the answers to `turns` give with the move that `game` made at `depth`.
std::set<std::string> tokens_after(const PlainGame& game, std::size_t depth, const Replies& listed,
                                   const std::vector<std::size_t>& turns) {
  std::set<std::string> tokens;
  for (const std::size_t turn : turns) {
    for (const TokenMove& item : listed.token_moves_at(turn)) {
      if (depth < game.moves.size() && item.move == game.moves[depth]) tokens.insert(item.token);
    }
  }
  return tokens;
}

/// Compares the turns that `depth` moves lead to, and moves the followers' tokens on.
SecondLook compare_at(std::size_t depth, std::span<Follower> followers, Strategy& strategy,
                      int boards) {
  Turns turns(boards);
  std::map<std::pair<Position, Recall>, std::size_t> numbers;
  std::vector<std::vector<std::size_t>> turns_of;
  for (const Follower& follower : followers) {
    std::vector<std::size_t>& own = turns_of.emplace_back();
    for (const std::string& token : follower.tokens) {
      Recall recall{.token = token};
      if (depth > 0 && strategy.memory() != Memory::None)
        recall.last = follower.game->moves[depth - 1];
      const auto [entry, is_new] = numbers.try_emplace({follower.position, recall}, turns.size());
      if (is_new) turns.push_back(Turns(follower.position, recall), 0);
      own.push_back(entry->second);
    }
  }
  const Replies listed = strategy.ask(turns, boards);
  if (listed.halt) return {.doubt = doubt_from(*listed.halt)};
  for (std::size_t i = 0; i < followers.size(); ++i) {
    const PlainGame& game = *followers[i].game;
    const Replies& real = game.replies[depth / 2];
    if (!is_listed(real, listed, turns_of[i])) {
      Witness witness{.turn = Turns(boards), .reply = real};
      witness.turn.push_back(turns, turns_of[i].front());
      return {.witness = std::move(witness)};
    }
    if (strategy.memory() == Memory::Token)
      followers[i].tokens = tokens_after(game, depth, listed, turns_of[i]);
  }
  return {};
}

}  // namespace

PlainRun play_unchanged(const PlainRunTask& task) {
  if (task.seats.empty()) return {};
  const Clock::time_point deadline =
      Clock::now() + std::chrono::milliseconds(task.is_long ? 5000 : 1500);
  std::array<PlainRun, kStarts> runs;
  std::atomic<Clock::time_point> end = Clock::time_point::max();
  // Two threads begin in different seats. The long start comes last, so that it cannot use up the
  // time of the others.
  constexpr std::array<std::size_t, kStarts> kOrder{1, 3, 2, 0};
  tbb::parallel_for(std::size_t{0}, kStarts, [&](std::size_t i) {
    const std::size_t number = kOrder[i];
    runs[number] = Start(task, number, end).run(deadline);
  });
  PlainRun all;
  for (PlainRun& run : runs) {
    std::ranges::move(run.games, std::back_inserter(all.games));
    if (all.doubt) continue;
    all.doubt = std::move(run.doubt);
    all.stalled = std::move(run.stalled);
  }
  return all;
}

SecondLook compare_with(const PlainRun& run, Seat seat, Strategy& strategy, const Game& game,
                        Boards from) {
  std::vector<Follower> followers;
  for (const PlainGame& played : run.games) {
    if (played.seat == seat)
      followers.push_back({.game = &played, .position = {from.begin(), from.end()}});
  }
  for (std::size_t depth = 0; true; ++depth) {
    std::erase_if(followers, [&](const Follower& follower) {
      return depth / 2 >= follower.game->replies.size() || follower.tokens.empty();
    });
    if (followers.empty()) return {};
    if (is_turn_of(seat, depth)) {
      SecondLook look = compare_at(depth, followers, strategy, game.boards());
      if (look.doubt || look.witness) return look;
    }
    for (Follower& follower : followers) {
      if (depth < follower.game->moves.size())
        follower.position = game.after(follower.position, follower.game->moves[depth]);
    }
  }
}

Doubt unlisted_answer(const Game& game, const Witness& witness) {
  return {.kind = Doubt::Kind::Inconsistent,
          .why = say("in a real game it answered {} in a way that had not been listed, so it has "
                     "chance or memory that is out of sight",
                     to_text(game, witness.turn.positions[0]))};
}

}  // namespace notakto
