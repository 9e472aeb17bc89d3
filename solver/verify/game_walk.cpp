#include "solver/verify/game_walk.hpp"

#include <algorithm>
#include <limits>

#include "core/support/fail.hpp"
#include "core/support/random.hpp"

namespace notakto {
namespace {

/// The states in which one side is to move, in the order first met, each with the way there.
class Nodes {
 public:
  static constexpr std::uint32_t kNoParent = std::numeric_limits<std::uint32_t>::max();

  struct Arrival {
    std::uint32_t parent = kNoParent;
    std::uint16_t move = 0;
  };

  Nodes(const StateCodec& codec, bool use_bitmap)
      : hashed_(codec.words()),
        seen_(use_bitmap ? words_for_bits(std::size_t{1} << codec.bits()) : 0) {}

  [[nodiscard]] std::size_t size() const { return arrivals_.size(); }
  Key operator[](std::size_t node) const {
    return seen_.empty() ? hashed_[node] : Key(&listed_[node], 1);
  }
  [[nodiscard]] Arrival arrival(std::size_t node) const { return arrivals_[node]; }
  /// The sampled games that pass through a node.
  [[nodiscard]] std::uint64_t games(std::size_t node) const { return games_[node]; }

  [[nodiscard]] double bytes() const {
    const auto count = static_cast<double>(size());
    return static_cast<double>((seen_.size() + 2 * games_.size()) * sizeof(std::uint64_t)) +
           (count * 2 * sizeof(Arrival)) + (seen_.empty() ? hashed_.bytes_for(count) : count * 16);
  }

  void add(Key state, Arrival arrival) {
    if (seen_.empty()) {
      if (!hashed_.insert(state).is_new) return;
    } else {
      std::uint64_t& word = seen_[state[0] / 64];
      const std::uint64_t bit = std::uint64_t{1} << (state[0] % 64);
      if ((word & bit) != 0) return;
      word |= bit;
      listed_.push_back(state[0]);
    }
    arrivals_.push_back(arrival);
  }

  void add_games(Key state, Arrival arrival, std::uint64_t games) {
    const auto [node, is_new] = hashed_.insert(state);
    if (is_new) {
      arrivals_.push_back(arrival);
      games_.push_back(0);
    }
    games_[node] += games;
  }

 private:
  KeySet hashed_;
  std::vector<std::uint64_t> seen_;
  std::vector<std::uint64_t> listed_;
  std::vector<Arrival> arrivals_;
  std::vector<std::uint64_t> games_;
};

class GameWalk : public Walk {
 public:
  GameWalk(Strategy& strategy, const Judge& judge, Boards from, const GameWalkOptions& options,
           const WalkLimits& limits, const Resources& resources)
      : Walk(strategy, judge, limits, resources),
        options_(options),
        follows_strategy_(judge.claim() != Claim::Everywhere),
        random_((options.sample.value_or(Sample()).seed * 2) + static_cast<unsigned>(options.seat)),
        own_(codec(), suits_bitmap(resources)),
        theirs_(codec(), suits_bitmap(resources)),
        position_(from.begin(), from.end()) {
    Nodes& first = options.seat == Seat::First ? own_ : theirs_;
    const Key start = codec().pack(from, {}, buffer_);
    if (options.sample) {
      first.add_games(start, {}, options.sample->games);
    } else {
      first.add(start, {});
    }
  }

  void run() override {
    std::size_t own_done = 0;
    std::size_t theirs_done = 0;
    depth_ = options_.seat == Seat::First ? 0 : 1;
    for (; stopped().empty(); depth_ += 2) {
      for (; theirs_done < theirs_.size(); ++theirs_done) {
        follow_opponent(theirs_done);
        if (theirs_done % 1024 == 0 && !check_memory()) return;
      }
      const std::size_t first = own_done;
      if (first == own_.size()) return;
      const auto produce = [&](Turns& turns, std::size_t most) {
        while (own_done < own_.size() && turns.size() < most)
          codec().add_turn(own_[own_done++], turns);
        return own_done < own_.size();
      };
      ask(own_.size() - first, produce, [&](const Round& round) {
        for (std::size_t turn = 0; turn < round.replies.moves.size(); ++turn) {
          follow_strategy(first + round.first + turn, round, turn);
        }
      });
    }
  }

  void trace(Counterexample& counterexample) const override {
    Position position(game().boards());
    bool is_own = true;
    for (std::uint32_t node = counterexample.fault.node;; is_own = !is_own) {
      const Nodes& nodes = is_own ? own_ : theirs_;
      const std::optional<Move> move = unpack_move(nodes.arrival(node).move);
      if (!move) break;
      const bool gave_token = !is_own && codec().memory() == Memory::Token;
      counterexample.moves.push_back(*move);
      counterexample.tokens.push_back(
          gave_token ? codec().token(codec().unpack(nodes[node], position).token) : "");
      node = nodes.arrival(node).parent;
    }
    std::ranges::reverse(counterexample.moves);
    std::ranges::reverse(counterexample.tokens);
    if (follows_strategy_) counterexample.seat = options_.seat;
  }

 private:
  struct Choice {
    Move move;
    StateCodec::Extra extra;
  };

  [[nodiscard]] bool suits_bitmap(const Resources& resources) const {
    constexpr std::size_t kMostBits = 28;
    return !options_.always_hash && !options_.sample && codec().bits() <= kMostBits &&
           resources.allows(static_cast<double>(std::size_t{2} << codec().bits()));
  }

  [[nodiscard]] int depth_of(Boards /*position*/) const override { return depth_; }
  [[nodiscard]] double bytes() const override { return own_.bytes() + theirs_.bytes(); }

  /// The legal moves on a board of `position_` after which the game goes on.
  [[nodiscard]] CellSet continuing(int board, int live_boards) const {
    const CellSet legal = game().legal_cells(position_[board]);
    return live_boards > 1 || legal.empty() ? legal : game().rules().safe_moves(position_[board]);
  }

  [[nodiscard]] int count_live_boards() const {
    return static_cast<int>(std::ranges::count_if(
        position_, [&](CellSet board) { return !game().rules().is_dead(board); }));
  }

  void follow_opponent(std::size_t node) {
    const std::uint32_t token = codec().unpack(theirs_[node], position_).token;
    const int live_boards = count_live_boards();
    choices_.clear();
    for (int board = 0; board < game().boards(); ++board) {
      for (const int cell : continuing(board, live_boards)) {
        const Move move{.board = board, .cell = cell};
        choices_.push_back({.move = move, .extra = {.last = move, .token = token}});
      }
    }
    follow_choices(theirs_, node, own_);
  }

  void follow_strategy(std::size_t node, const Round& round, std::size_t turn) {
    std::ranges::copy(round.turns.positions[turn], position_.begin());
    const int live_boards = count_live_boards();
    choices_.clear();
    for (const TokenMove& item : round.replies.token_moves_at(turn)) {
      if (!continuing(item.move.board, live_boards).has(item.move.cell)) continue;
      choices_.push_back({.move = item.move, .extra = {.token = codec().number_of(item.token)}});
    }
    for (int board = 0; board < game().boards() && codec().memory() != Memory::Token; ++board) {
      CellSet cells = continuing(board, live_boards);
      if (follows_strategy_) cells = cells & round.replies.moves[turn][board];
      for (const int cell : cells) choices_.push_back({.move = {.board = board, .cell = cell}});
    }
    follow_choices(own_, node, theirs_);
  }

  void follow_choices(const Nodes& from, std::size_t node, Nodes& to) {
    if (choices_.empty()) return;
    if (options_.sample) {
      shares_.assign(choices_.size(), 0);
      for (std::uint64_t left = from.games(node); left > 0; --left)
        ++shares_[random_.below(shares_.size())];
    }
    // On one board these moves leave it live, so there is nothing to fill.
    const bool may_kill = game().boards() > 1;
    for (std::size_t i = 0; i < choices_.size(); ++i) {
      const auto& [move, extra] = choices_[i];
      const CellSet before = position_[move.board];
      position_[move.board] =
          may_kill ? game().normal(before.with(move.cell)) : before.with(move.cell);
      const Key state = codec().pack(position_, extra, buffer_);
      position_[move.board] = before;
      const Nodes::Arrival arrival{.parent = static_cast<std::uint32_t>(node),
                                   .move = pack_move(move)};
      if (!options_.sample) {
        to.add(state, arrival);
      } else if (shares_[i] != 0) {
        to.add_games(state, arrival, shares_[i]);
      }
    }
  }

  GameWalkOptions options_;
  /// A sample for `everywhere` plays both sides at random.
  bool follows_strategy_;
  Random random_;
  Nodes own_;
  Nodes theirs_;
  int depth_ = 0;

  Position position_;
  StateCodec::Buffer buffer_{};
  std::vector<Choice> choices_;
  std::vector<std::uint64_t> shares_;
};

}  // namespace

std::unique_ptr<Walk> walk_games(Strategy& strategy, const Judge& judge, Boards from,
                                 const GameWalkOptions& options, const WalkLimits& limits,
                                 const Resources& resources) {
  return std::make_unique<GameWalk>(strategy, judge, from, options, limits, resources);
}

}  // namespace notakto
