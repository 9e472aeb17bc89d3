// Chooses the games that a report holds.
#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "core/support/random.hpp"
#include "solver/verify/study.hpp"

namespace notakto {
namespace {

struct TreeTurnHash {
  std::size_t operator()(const TreeTurn& turn) const {
    std::uint64_t hash = (std::uint64_t{turn.token} * 2) + (turn.strategy_moves ? 1 : 0);
    if (turn.last) hash = scramble(hash) + (turn.last->board * kMaxCells) + turn.last->cell;
    for (const CellSet board : turn.position) hash = scramble(hash) + board.bits();
    return scramble(hash);
  }
};

/// Grows a tree one move at a time, so that the strategy is asked in batches.
///
/// A tree that must be cut is cut in width, never in depth. Each turn keeps one move, and so every
/// game reaches its end. What room is left goes to the opponent, for the turns that the most
/// games share, since each of those opens a cell in many positions.
class TreeBuilder {
 public:
  enum class Extent : std::uint8_t { Whole, Narrowed };
  enum class Ending : std::uint8_t { Built, TooLarge, Halted };

  TreeBuilder(Strategy& strategy, const Oracle& oracle, const Resources& resources, Extent extent,
              std::size_t most_nodes)
      : strategy_(strategy),
        resources_(resources),
        game_(oracle.game()),
        judge_(oracle, Claim::Reachable),
        extent_(extent),
        most_nodes_(most_nodes) {}

  Ending build(const Position& from, Seats seats, GameTree& tree) {
    tree = {.seats = seats_in(seats), .memory = strategy_.memory()};
    for (const Seat seat : tree.seats) {
      const TreeTurn root{.position = from, .strategy_moves = seat == Seat::First};
      spots_[root].is_taken = true;
      tree.nodes.push_back({.turn = root});
    }
    for (std::size_t first = 0, moves = 0; first < tree.nodes.size(); ++moves) {
      const std::span<TreeNode> layer = std::span(tree.nodes).subspan(first);
      first = tree.nodes.size();
      branches_.assign(layer.size(), {});
      new_spots_.clear();
      if (!branch_out(layer)) return Ending::Halted;
      const std::size_t room = most_nodes_ - std::min(most_nodes_, first);
      if (extent_ == Extent::Whole && new_spots_.size() > room) return Ending::TooLarge;
      choose(layer, room);
      note_cuts(layer, static_cast<int>(moves), tree);
      for (Spot* spot : new_spots_) {
        if (spot->second.is_taken) {
          tree.nodes.push_back({.turn = spot->first});
        } else {
          spots_.erase(spots_.find(spot->first));
        }
      }
    }
    return Ending::Built;
  }

 private:
  struct Standing {
    std::size_t ways_in = 0;
    bool is_taken = false;
  };
  using Spot = std::pair<const TreeTurn, Standing>;
  /// A move that does not end the game.
  struct Branch {
    Move move;
    Spot* spot;
  };

  /// False if the strategy gives up.
  bool branch_out(std::span<TreeNode> layer) {
    BoardBatch positions(game_.boards());
    for (const TreeNode& node : layer) positions.push_back(node.turn.position);
    BoardBatch winning(game_.boards(), layer.size());
    judge_.oracle().find_winning_moves(positions, winning);
    std::vector<std::size_t> asked;
    for (std::size_t i = 0; i < layer.size(); ++i) {
      const TreeTurn& turn = layer[i].turn;
      layer[i].winning_moves = moves_in(winning[i]);
      if (turn.strategy_moves) {
        asked.push_back(i);
      } else {
        for (const Move move : game_.legal_moves(turn.position))
          add_branch(i, turn, move, turn.token);
      }
    }
    for (std::span<const std::size_t> rest = asked; !rest.empty();) {
      const std::size_t count = std::min(rest.size(), strategy_.most_turns_at_once());
      if (!ask(layer, rest.first(count))) return false;
      rest = rest.subspan(count);
    }
    return true;
  }

  bool ask(std::span<TreeNode> layer, std::span<const std::size_t> asked) {
    Turns turns(game_.boards());
    for (const std::size_t i : asked) {
      const TreeTurn& turn = layer[i].turn;
      turns.positions.push_back(turn.position);
      if (strategy_.memory() != Memory::None)
        turns.recalls.push_back({turn.last, tokens_[turn.token]});
    }
    turns.is_abandoned = resources_.is_cancelled;
    const Replies replies = strategy_.ask(turns, game_.boards());
    if (replies.halt) return false;
    std::vector<JudgedAnswer> answers = judge_answers(judge_, turns, replies);
    for (std::size_t turn = 0; turn < asked.size(); ++turn) {
      TreeNode& node = layer[asked[turn]];
      node.answer = std::move(answers[turn]);
      if (node.answer.forfeits()) continue;
      const std::span<const TokenMove> given = replies.token_moves_at(turn);
      for (const Move move : node.answer.moves) {
        const auto item = std::ranges::find(given, move, &TokenMove::move);
        add_branch(asked[turn], node.turn, move, item == given.end() ? 0 : number_of(item->token));
      }
    }
    return true;
  }

  std::uint32_t number_of(const std::string& token) {
    const auto [entry, is_new] = token_numbers_.try_emplace(token, tokens_.size());
    if (is_new) tokens_.push_back(token);
    return entry->second;
  }

  void add_branch(std::size_t node, const TreeTurn& turn, Move move, std::uint32_t token) {
    TreeTurn next{.position = game_.after(turn.position, move),
                  .strategy_moves = !turn.strategy_moves,
                  .token = token};
    if (!game_.is_live(next.position)) return;
    if (next.strategy_moves && strategy_.memory() != Memory::None) next.last = move;
    const auto [spot, is_new] = spots_.try_emplace(std::move(next));
    if (is_new) new_spots_.push_back(&*spot);
    ++spot->second.ways_in;
    branches_[node].push_back({.move = move, .spot = &*spot});
  }

  /// The reader must be able to punish a blunder, and so to meet it first.
  static void take_one(const TreeNode& node, std::span<const Branch> branches) {
    const auto merit = [&](const Branch& branch) {
      const bool wins = std::ranges::count(node.winning_moves, branch.move) != 0;
      return std::tuple(wins != node.turn.strategy_moves, branch.spot->second.is_taken,
                        branch.spot->second.ways_in);
    };
    if (!branches.empty()) std::ranges::max(branches, {}, merit).spot->second.is_taken = true;
  }

  void choose(std::span<const TreeNode> layer, std::size_t room) {
    if (extent_ == Extent::Whole) {
      for (Spot* spot : new_spots_) spot->second.is_taken = true;
      return;
    }
    std::size_t most_moves_left = 1;
    for (std::size_t i = 0; i < layer.size(); ++i) {
      take_one(layer[i], branches_[i]);
      most_moves_left = std::max(most_moves_left, game_.legal_moves(layer[i].turn.position).size());
    }
    std::vector<Spot*> spare;
    std::size_t width = 0;
    for (Spot* spot : new_spots_) {
      width += spot->second.is_taken ? 1 : 0;
      if (!spot->second.is_taken && spot->first.strategy_moves) spare.push_back(spot);
    }
    std::ranges::stable_sort(spare, std::greater(),
                             [](const Spot* spot) { return spot->second.ways_in; });
    // No later layer need be wider than this one, so an even share of the room lasts to the end.
    for (Spot* spot : spare) spot->second.is_taken = ++width <= room / most_moves_left;
  }

  void note_cuts(std::span<TreeNode> layer, int moves, GameTree& tree) const {
    for (std::size_t i = 0; i < layer.size(); ++i) {
      TreeNode& node = layer[i];
      for (const auto& [move, spot] : branches_[i]) {
        if (!node.turn.strategy_moves) {
          if (!spot->second.is_taken && !tree.open_moves) tree.open_moves = moves;
        } else if (!spot->second.is_taken) {
          tree.drops_answers = true;
        } else if (tree.memory == Memory::Token) {
          node.tokens.emplace_back(move, spot->first.token);
        }
      }
    }
  }

  Strategy& strategy_;
  const Resources& resources_;
  const Game& game_;
  Judge judge_;
  Extent extent_;
  std::size_t most_nodes_;
  std::vector<std::string> tokens_{Recall().token};
  std::map<std::string, std::uint32_t> token_numbers_{{Recall().token, 0}};
  std::unordered_map<TreeTurn, Standing, TreeTurnHash> spots_;
  /// For the layer at hand: each node's branches, and the turns that no earlier layer has.
  std::vector<std::vector<Branch>> branches_;
  std::vector<Spot*> new_spots_;
};

std::size_t most_nodes_of(const Strategy& strategy, const Game& game, const VerifyOptions& options,
                          std::size_t bytes) {
  constexpr std::size_t kMostNodes = 60'000;
  // For a bot that is started afresh for each move, or whose walk the user has cut short.
  constexpr std::size_t kFewNodes = 1500;
  constexpr std::size_t kLargeBatch = 1024;
  // A node is two or three sets of cells, at six cells to a character, and perhaps a token.
  const std::size_t set_bytes = (game.cells() / 6) + 2;
  const std::size_t fitting =
      bytes / ((3 * set_bytes) + (strategy.memory() == Memory::None ? 0 : 16));
  const bool is_hurried = strategy.most_turns_at_once() < kLargeBatch ||
                          (strategy.is_opaque() && (options.sample || options.first_fault));
  const std::size_t wanted = options.max_positions.value_or(kMostNodes);
  return std::min({fitting, wanted, is_hurried ? kFewNodes : kMostNodes});
}

}  // namespace

GameTree explore(Strategy& strategy, const Oracle& oracle, const VerifyOptions& options,
                 std::size_t bytes, const Resources& resources) {
  // What is asked for a whole tree that turns out too large is asked in vain.
  constexpr std::size_t kMostWholeNodes = 4000;
  if (!oracle.is_complete() || resources.is_cancelled()) return {};
  const Position from = start_of(oracle.game(), options);
  const std::size_t most = most_nodes_of(strategy, oracle.game(), options, bytes);
  GameTree tree;
  auto ending = TreeBuilder(strategy, oracle, resources, TreeBuilder::Extent::Whole,
                            std::min(most, kMostWholeNodes))
                    .build(from, options.seats, tree);
  if (ending == TreeBuilder::Ending::TooLarge)
    ending = TreeBuilder(strategy, oracle, resources, TreeBuilder::Extent::Narrowed, most)
                 .build(from, options.seats, tree);
  return ending == TreeBuilder::Ending::Built ? std::move(tree) : GameTree();
}

}  // namespace notakto
