#include "solver/evaluate/choices.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "core/support/message.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

std::size_t count_moves(Boards moves) {
  std::size_t count = 0;
  for (const CellSet cells : moves) count += cells.size();
  return count;
}

/// Appends the chances of a turn's `count` moves, or token moves.
void append_chances(const Replies& replies, std::size_t turn, std::size_t count,
                    std::vector<double>& chances) {
  const std::span<const WeightedMove> given = replies.weights_at(turn);
  const auto options = static_cast<double>(count + (replies.may_resign_at(turn) ? 1 : 0));
  for (std::size_t i = 0; i < count; ++i)
    chances.push_back(given.empty() ? 1 / options : given[i].weight);
}

/// "a 0.25 b 0.75", or a certain token alone. No token holds a space.
std::string belief_text(const std::map<std::string_view, double>& weights, double total) {
  if (weights.size() == 1) return std::string(weights.begin()->first);
  std::string text;
  for (const auto& [token, weight] : weights) text += fmt::format("{} {} ", token, weight / total);
  return text;
}

/// One turn for each token of each belief. `priors` gets their chances.
Turns turns_for_tokens(const Turns& turns, int boards, std::vector<std::vector<double>>& priors) {
  Turns each(boards);
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    const std::vector<std::string_view> words = split_words(turns.recalls[turn].token, " ");
    std::vector<double>& chances = priors.emplace_back();
    for (std::size_t i = 0; i < words.size(); i += 2) {
      double& chance = chances.emplace_back(1);
      if (i + 1 < words.size())
        std::from_chars(words[i + 1].data(), words[i + 1].data() + words[i + 1].size(), chance);
      each.positions.push_back(turns.positions[turn]);
      each.recalls.push_back({.last = turns.recalls[turn].last, .token = std::string(words[i])});
    }
  }
  return each;
}

Replies ask_for_weights(Strategy& strategy, int boards, Turns& turns, const Part& part,
                        const Resources& resources) {
  halt_if_cancelled(resources);
  turns.wants_weights = true;
  turns.is_abandoned = [&] { return part.is_abandoned() || resources.is_cancelled(); };
  Replies replies = strategy.ask(turns, boards);
  turns.is_abandoned = nullptr;
  if (replies.halt) {
    halt_if_cancelled(resources);
    throw Halted(replies.halt->why);
  }
  return replies;
}

}  // namespace

void halt_if_cancelled(const Resources& resources) {
  if (!resources.is_cancelled()) return;
  throw Halted(resources.is_out_of_time()
                   ? say("the evaluation stopped at the limit of {}", Setting::TimeLimit)
                   : say("the evaluation was cancelled"));
}

double Choice::total_weight() const {
  constexpr double kRoundedOne = 1 - 1e-13;
  if (weights.empty()) return static_cast<double>(std::max<std::size_t>(count_moves(moves), 1));
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  return sum < kRoundedOne ? 1 : sum;
}

void Choice::add_to(Keeping& keeping, Boards winning) const {
  double kept = 0;
  for_each_move([&](Move move, std::size_t index) {
    kept += weight(index) * static_cast<int>(winning[move.board].has(move.cell));
  });
  count_turn(keeping, any_cell(winning), kept / total_weight(),
             !std::ranges::equal(winning, moves, &CellSet::covers));
}

Choices Choices::ask(Strategy& strategy, int boards, Turns& turns, const Part& part,
                     const Resources& resources) {
  Choices choices(boards);
  if (strategy.memory() == Memory::Token) {
    std::vector<std::vector<double>> priors;
    Turns each = turns_for_tokens(turns, boards, priors);
    choices.take_beliefs(ask_for_weights(strategy, boards, each, part, resources), priors);
    return choices;
  }
  Replies replies = ask_for_weights(strategy, boards, turns, part, resources);
  if (!replies.weights.empty() || !replies.may_resign.empty()) choices.take_weights(replies);
  choices.moves_ = std::move(replies.moves);
  return choices;
}

void Choices::take_weights(const Replies& replies) {
  starts_.push_back(0);
  for (std::size_t turn = 0; turn < replies.moves.size(); ++turn) {
    append_chances(replies, turn, count_moves(replies.moves[turn]), weights_);
    starts_.push_back(weights_.size());
  }
  weights_.shrink_to_fit();
}

// Bayes' rule: each token that may come with a move is weighed by the chance of both together.
void Choices::take_beliefs(const Replies& replies, std::span<const std::vector<double>> priors) {
  moves_.reset(priors.size());
  starts_.push_back(0);
  std::size_t asked = 0;
  for (std::size_t turn = 0; turn < priors.size(); ++turn) {
    std::map<Move, std::map<std::string_view, double>> joint;
    for (const double prior : priors[turn]) {
      const std::span<const TokenMove> items = replies.token_moves_at(asked);
      std::vector<double> chances;
      append_chances(replies, asked++, items.size(), chances);
      for (std::size_t i = 0; i < items.size(); ++i) {
        joint[items[i].move][items[i].token] +=
            std::max(prior * chances[i], std::numeric_limits<double>::min());
      }
    }
    for (const auto& [move, by_token] : joint) {
      double& total = weights_.emplace_back(0);
      for (const auto& [token, weight] : by_token) total += weight;
      tokens_.push_back(belief_text(by_token, total));
      moves_[turn][move.board] |= CellSet::only(move.cell);
    }
    starts_.push_back(weights_.size());
  }
}

double Choices::bytes() const {
  std::size_t bytes = moves_.flat().size_bytes() + (starts_.capacity() * sizeof(std::uint32_t)) +
                      (weights_.capacity() * sizeof(double));
  for (const std::string& token : tokens_) bytes += sizeof(std::string) + token.capacity();
  return static_cast<double>(bytes);
}

bool Choices::agrees_with(const Choices& other) const {
  constexpr double kNoise = 1e-5;
  return std::ranges::equal(moves_.flat(), other.moves_.flat()) && tokens_ == other.tokens_ &&
         std::ranges::equal(weights_, other.weights_,
                            [](double a, double b) { return std::abs(a - b) <= kNoise; });
}

Parts parts_to_ask(const Strategy& strategy, std::size_t turns) {
  constexpr std::size_t kBatchesAtLeast = 8;
  const std::size_t wanted = std::max(turns / kBatchesAtLeast, strategy.fewest_turns_at_once());
  return {.items = turns,
          .step = std::min(wanted, strategy.most_turns_at_once()),
          .is_sequential = strategy.is_sequential()};
}

}  // namespace notakto
