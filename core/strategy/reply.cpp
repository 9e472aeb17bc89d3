#include "core/strategy/reply.hpp"

#include <algorithm>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

constexpr std::string_view kItemSeparators = " ,\t\r";

std::string_view cut_token(std::string_view& item) {
  const std::size_t colon = item.find(':');
  if (colon == std::string_view::npos || colon + 1 == item.size()) {
    fail("{} has no token; with --memory token every item is MOVE:TOKEN", quote(item));
  }
  const std::string_view token = item.substr(colon + 1);
  if (token.size() > kLongestToken) fail("a token has at most {} bytes", kLongestToken);
  item = item.substr(0, colon);
  return token;
}

void read_items(const Notation& notation, Memory memory, Boards position, std::string_view text,
                std::size_t turn, Replies& replies) {
  const std::span<CellSet> moves = replies.moves[turn];
  std::string_view item = take_word(text, kItemSeparators);
  if (item.empty()) fail("the reply is empty; to resign, write 'resign'");
  if (equals_ignoring_case(item, "resign") && take_word(text, kItemSeparators).empty()) return;
  for (; !item.empty(); item = take_word(text, kItemSeparators)) {
    const std::string_view token = memory == Memory::Token ? cut_token(item) : "";
    const auto add = [&](Move move) {
      moves[move.board] = moves[move.board].with(move.cell);
      if (!token.empty()) replies.token_moves.push_back({turn, move, std::string(token)});
    };
    if (equals_ignoring_case(item, "any")) {
      std::ranges::for_each(notation.game().legal_moves(position), add);
    } else {
      add(notation.read_move(item, position));
    }
  }
}

}  // namespace

void read_reply(const Notation& notation, Memory memory, Boards position, std::string_view text,
                std::size_t turn, Replies& replies) {
  std::vector<TokenMove>& tokens = replies.token_moves;
  const auto earlier = std::ssize(tokens);
  try {
    read_items(notation, memory, position, text, turn, replies);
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
