#include "solver/verify/grant.hpp"

#include <algorithm>
#include <set>

#include "core/support/message.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

bool hides_dead_boards(const Strategy& strategy, const Game& game) {
  // A program that plays whole games has seen every mark.
  return strategy.is_opaque() && !strategy.disclosure().plays_whole_games && game.boards() > 1 &&
         game.dead_boards() == DeadBoards::Filled;
}

/// What was seen to go unaccounted for. Nobody's word covers that.
std::optional<Doubt> seen_obstacle(const Disclosure& told) {
  if (!told.memory.empty())
    return Doubt{.kind = Doubt::Kind::Inconsistent, .why = say("{}", join(told.memory, "; "))};
  if (!told.chance.empty()) {
    return Doubt{.kind = Doubt::Kind::SampledChance,
                 .why = say("the bot draws chance that cannot be listed, from {}, so it was "
                            "sampled, which rules no fault out",
                            join(told.chance, ", "))};
  }
  if (told.unchecked) return Doubt{.kind = Doubt::Kind::Halted, .why = *told.unchecked};
  return std::nullopt;
}

Message clauses_of(const std::vector<Unseen>& unseen) {
  Message text = unseen.front().what;
  for (std::size_t i = 1; i < unseen.size(); ++i) text = say("{}; and {}", text, unseen[i].what);
  return text;
}

/// "--ignore time.time or --trust"
Message flags_for(const std::vector<Unseen>& unseen) {
  std::set<std::string> names;
  for (const Unseen& each : unseen) names.insert(each.name);
  if (names.contains("")) return say("{}", Setting::Trust);
  return say("{} {} or {}", Setting::Ignore, shell_word(join({names.begin(), names.end()}, ",")),
             Setting::Trust);
}

}  // namespace

bool needs_real_dead_boards(const Strategy& strategy, const Game& game) {
  const UsersWord word = strategy.disclosure().word;
  return hides_dead_boards(strategy, game) && !word.trusts && !word.covers_dead_boards;
}

Grounds grounds_of(const Strategy& strategy, const Game& game, const RealDeadBoards& dead_boards) {
  if (!strategy.is_opaque()) return {};  // data has nothing to hide
  const Disclosure told = strategy.disclosure();
  if (auto obstacle = seen_obstacle(told)) return {.obstacle = std::move(obstacle)};

  std::vector<Message> needed;
  if (!told.is_watched) {
    needed.push_back(told.plays_whole_games
                         ? say("it draws no chance, and keeps nothing from one game to the next")
                         : say("each reply lists every move that it may play, and it remembers "
                               "nothing that it has "
                               "not declared"));
  }
  if (!told.unseen.empty())
    needed.push_back(say("no move depends on this: {}", clauses_of(told.unseen)));
  if (!needed.empty() && !told.word.trusts) {
    const Message why =
        told.is_watched
            ? say("{}. If no move depends on that, give {}", clauses_of(told.unseen),
                  flags_for(told.unseen))
            : say("nothing can see into it{}. If it draws no chance and keeps no memory that it "
                  "does not show, give {}",
                  told.unseen.empty() ? Message() : say(", and {}", clauses_of(told.unseen)),
                  Setting::Trust);
    return {.obstacle = Doubt{.kind = Doubt::Kind::Unseen, .why = why}};
  }

  if (needs_real_dead_boards(strategy, game)) {
    if (!dead_boards.are_clean) {
      const Message why =
          say("it was checked with dead boards shown as all X. With real ones, {}. If it is never "
              "shown a real one, give {} filled",
              dead_boards.gap, Setting::DeadBoards);
      return {.obstacle = Doubt{.kind = Doubt::Kind::Unseen, .why = why}};
    }
  } else if (hides_dead_boards(strategy, game)) {
    needed.push_back(say("no move depends on what a dead board holds"));
  }
  needed.insert(needed.end(), told.word.conditions.begin(), told.word.conditions.end());
  return {.conditions = std::move(needed)};
}

void grant(Verification& result, const Grounds& grounds, bool strict) {
  std::optional<Doubt> obstacle = grounds.obstacle;
  if (!obstacle && strict && !grounds.conditions.empty()) {
    obstacle = {.kind = Doubt::Kind::Assumed,
                .why = say("{} takes nothing on trust", Setting::Strict)};
  }
  bool is_clean_somewhere = false;
  for (SeatResult& seat : result.by_seat) {
    if (!seat.is_fault_free || seat.doubt) continue;
    is_clean_somewhere = true;
    seat.doubt = obstacle;
    if (!obstacle) seat.verdict = Verdict::Proved;
  }
  if (result.counterexample) return;
  // A seat with nothing to prove does not stand in the way of the other.
  const auto stands_in_way = [](const SeatResult& seat) {
    return seat.verdict != Verdict::Proved && !seat.is_vacuous();
  };
  const auto unproved = std::ranges::find_if(result.by_seat, stands_in_way);
  if (!result.doubt && unproved != result.by_seat.end()) result.doubt = unproved->doubt;
  if (!result.doubt && !is_clean_somewhere) result.doubt = result.by_seat.front().doubt;
  if (is_clean_somewhere && unproved == result.by_seat.end() && !result.doubt)
    result.verdict = Verdict::Proved;
  if (result.verdict == Verdict::Proved ||
      (result.doubt && result.doubt->kind == Doubt::Kind::Assumed)) {
    result.conditions = grounds.conditions;
    result.basis = result.conditions.empty() ? Basis::Checked : Basis::Assumed;
  }
}

}  // namespace notakto
