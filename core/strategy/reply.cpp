#include "core/strategy/reply.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <tuple>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

constexpr std::string_view kItemSeparators = " ,\t\r";
constexpr double kLeastWeight = std::numeric_limits<double>::denorm_min();
constexpr double kGreatestWeight = std::numeric_limits<double>::max();

std::string_view cut_token(std::string_view& item) {
  const std::size_t colon = item.find(':');
  if (colon == std::string_view::npos || colon + 1 == item.size()) {
    fail("{} has no token; with {} token every item is MOVE:TOKEN", quote(item),
         Setting::BotMemory);
  }
  const std::string_view token = item.substr(colon + 1);
  if (token.size() > kLongestToken) fail("a token has at most {} bytes", kLongestToken);
  item = item.substr(0, colon);
  return token;
}

std::optional<double> cut_weight(std::string_view& item) {
  const std::size_t sign = item.find('=');
  if (sign == std::string_view::npos) return std::nullopt;
  double weight = 0;
  const char* begin = item.data() + sign + 1;
  const char* end = item.data() + item.size();
  const auto [stop, error] = std::from_chars(begin, end, weight);
  if (error == std::errc::invalid_argument || stop != end)
    fail("{} has a weight that is not a number", quote(item));
  item = item.substr(0, sign);
  if (error == std::errc()) return weight;
  // A weight beyond the range of a double is not zero, and so the move must be checked.
  const double rounded = std::strtod(std::string(begin, end).c_str(), nullptr);
  return std::copysign(std::clamp(std::abs(rounded), kLeastWeight, kGreatestWeight), rounded);
}

class ReplyReader {
 public:
  ReplyReader(const Notation& notation, const ReplyForm& form, Boards position, std::size_t turn,
              Replies& replies)
      : notation_(notation), form_(form), position_(position), turn_(turn), replies_(replies) {}

  void read(std::string_view text) {
    std::string_view item = take_word(text, kItemSeparators);
    if (item.empty()) fail("the reply is empty; to resign, write 'resign'");
    if (equals_ignoring_case(item, "resign") && take_word(text, kItemSeparators).empty()) return;
    for (; !item.empty(); item = take_word(text, kItemSeparators)) read_item(item);
    if (!any_cell(replies_.moves[turn_]) && stray_weight_ == 0)
      refuse_weights(notation_.game(), position_, "every weight is 0; to resign, write 'resign'");
    if (form_.weights != Weights::Dropped) add_weights();
  }

 private:
  struct Item {
    Move move;
    std::string_view token;
    std::optional<double> weight;

    [[nodiscard]] auto choice() const { return std::tuple(move, token); }
  };

  void read_item(std::string_view item) {
    const std::string_view token = form_.memory == Memory::Token ? cut_token(item) : "";
    std::optional<double> weight = cut_weight(item);
    if (weight && (!std::isfinite(*weight) || *weight < 0))
      refuse_weight(notation_.game(), position_, quote(item), *weight);
    if (equals_ignoring_case(item, "any")) {
      const std::vector<Move> moves = notation_.game().legal_moves(position_);
      if (weight > 0) weight = std::max(*weight / static_cast<double>(moves.size()), kLeastWeight);
      for (const Move move : moves) add({.move = move, .token = token, .weight = weight});
      return;
    }
    try {
      add({.move = notation_.read_move(item, position_, form_.first_cell),
           .token = token,
           .weight = weight});
    } catch (const Error&) {
      // Where its chance is known, an item that names no cell loses only that often.
      if (!weight || form_.weights == Weights::Dropped) throw;
      stray_weight_ = std::min(stray_weight_ + *weight, kGreatestWeight);
    }
  }

  void add(const Item& item) {
    if (item.weight == 0) return;
    replies_.moves[turn_][item.move.board] |= CellSet::only(item.move.cell);
    if (!item.token.empty())
      replies_.token_moves.push_back({turn_, item.move, std::string(item.token)});
    if (form_.weights != Weights::Dropped) items_.push_back(item);
  }

  /// A choice that is repeated gets the sum of its weights, or 1 if it has none.
  void add_weights() {
    const auto has_weight = [](const Item& item) { return item.weight.has_value(); };
    if (stray_weight_ == 0 && std::ranges::none_of(items_, has_weight)) return;
    std::vector<WeightedMove>& weights = replies_.weights;
    const std::size_t earlier = weights.size();
    std::ranges::stable_sort(items_, {}, &Item::choice);
    for (std::size_t i = 0; i < items_.size(); ++i) {
      const Item& item = items_[i];
      if (i == 0 || item.choice() != items_[i - 1].choice()) {
        weights.push_back({.turn = turn_, .move = item.move, .weight = item.weight.value_or(1)});
      } else {
        weights.back().weight =
            std::min(weights.back().weight + item.weight.value_or(0), kGreatestWeight);
      }
    }
    if (form_.weights == Weights::Scaled)
      scale_weights(std::span(weights).subspan(earlier), stray_weight_);
  }

  const Notation& notation_;
  const ReplyForm& form_;
  Boards position_;
  std::size_t turn_;
  Replies& replies_;
  std::vector<Item> items_;
  double stray_weight_ = 0;
};

}  // namespace

void refuse_weights(const Game& game, Boards position, std::string_view cause) {
  throw BadWeights(say("at {} {}", to_text(game, position), cause));
}

void refuse_weight(const Game& game, Boards position, std::string_view move, double weight) {
  refuse_weights(
      game, position,
      fmt::format("the weight of {} is {}; it must be finite, and 0 or more", move, weight));
}

void scale_weights(std::span<WeightedMove> weights, double rest) {
  // Dividing by the greatest first keeps the sum finite.
  double greatest = rest;
  for (const WeightedMove& each : weights) greatest = std::max(greatest, each.weight);
  double total = rest / greatest;
  for (WeightedMove& each : weights) total += each.weight /= greatest;
  for (WeightedMove& each : weights) each.weight /= total;
}

void read_reply(const Notation& notation, const ReplyForm& form, Boards position,
                std::string_view text, std::size_t turn, Replies& replies) {
  std::vector<TokenMove>& tokens = replies.token_moves;
  const auto earlier = std::ssize(tokens);
  try {
    ReplyReader(notation, form, position, turn, replies).read(text);
  } catch (const Error&) {
    std::ranges::fill(replies.moves[turn], CellSet());
    tokens.resize(earlier);
    throw;
  }
  // A reply is a set: its order and repeats mean nothing.
  std::sort(tokens.begin() + earlier, tokens.end());
  tokens.erase(std::unique(tokens.begin() + earlier, tokens.end()), tokens.end());
}

}  // namespace notakto
