#include "solver/bot/console/replies.hpp"

#include <algorithm>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto::console {
namespace {

std::string token_of(const Outcome& outcome) {
  return outcome.node != nullptr ? outcome.node->token : Recall().token;
}

void add_stall(const Reading& reading, const Turns& turns, std::size_t turn, Patience& patience,
               Replies& replies) {
  const Message why = reading.remark.starts_with("it prints")
                          ? say("{}", reading.remark)
                          : say("{}. It may loop for ever; if it is only slow, raise {}",
                                reading.remark, Setting::Timeout);
  if (turns.goes_past_stalls && patience.note_hang()) {
    replies.stalls.push_back({.turn = turn, .why = why});
  } else {
    replies.halt = Halt{.kind = Halt::Kind::Stalled, .why = why};
  }
}

}  // namespace

void add_reply(std::span<const Outcome> outcomes, Memory memory, const Turns& turns,
               std::size_t turn, Patience& patience, Replies& replies) {
  using enum Reading::Kind;
  std::map<std::pair<notakto::Move, std::string>, double> chances;
  std::optional<BadReply> bad;
  bool may_resign = false;
  for (const Outcome& outcome : outcomes) {
    const Reading& reading = outcome.reading;
    if (reading.kind == Unclear)
      fail("the program cannot be read: {}. Give {}", reading.remark, Setting::MovePattern);
    if (reading.kind == Abandoned) {
      replies.halt = Halt{.kind = Halt::Kind::Abandoned};
      return;
    }
    if (reading.kind == Stall) {
      add_stall(reading, turns, turn, patience, replies);
      return;
    }
    if (reading.kind == Move) {
      chances[{reading.move, memory == Memory::Token ? token_of(outcome) : ""}] += outcome.chance;
    } else if (reading.kind == Resigned || (turns.wants_weights && outcomes.size() > 1)) {
      may_resign = true;  // to a win rate, a crash in some outcomes is one more way to give no move
    } else if (reading.kind == NoCell) {
      bad = {
          .turn = turn, .reply = printable(reading.remark), .reason = say("there is no such cell")};
    } else {
      bad = {.turn = turn, .kind = FaultKind::Crash, .reason = say("{}", reading.remark)};
    }
  }
  if (bad) {
    replies.bad_replies.push_back(std::move(*bad));
    return;
  }
  if (may_resign && !chances.empty()) replies.may_resign.push_back(turn);
  for (const auto& [item, chance] : chances) {
    const auto& [move, token] = item;
    replies.moves[turn][move.board] |= CellSet::only(move.cell);
    if (memory == Memory::Token)
      replies.token_moves.push_back({.turn = turn, .move = move, .token = token});
    if (turns.wants_weights)
      replies.weights.push_back({.turn = turn, .move = move, .weight = chance});
  }
}

bool is_deed(const Outcome& outcome, const Deed& deed) {
  const Reading& reading = outcome.reading;
  if (reading.kind == Reading::Kind::Move)
    return deed.move == reading.move && (deed.token.empty() || deed.token == token_of(outcome));
  return !deed.move && deed.fails == (reading.kind != Reading::Kind::Resigned);
}

}  // namespace notakto::console
