#include "solver/tools/patterns/pattern_editor.hpp"

#include <algorithm>

#include "core/strategy/pattern_matcher.hpp"
#include "core/support/fail.hpp"
#include "core/support/sort_unique.hpp"

namespace notakto {

bool PatternEditor::may_go_on() {
  // A larger game is worth more, up to some seconds.
  const std::uint64_t most_effort = std::min<std::uint64_t>(arena_.size() * 300'000, 600'000'000);
  return !resources_.is_cancelled() && (budget_ ? tables_tried_ < *budget_ : effort_ < most_effort);
}

template <typename OnFault>
bool PatternEditor::play(const PatternTable& table, const OnFault& on_fault) {
  const std::size_t boards = table.game.boards();
  const std::size_t turned = table.size() * table.turnings->most() * boards;
  const std::size_t per_turn =
      10 + (boards > 1 ? turned * boards / 4 : std::min<std::size_t>(turned / 8, 200));
  ++tables_tried_;
  effort_ += 100 + (turned * 6);
  const ScalarPatternMatcher match(table);
  return arena_.walk([&](PatternArena::Id turn, Position& moves) {
    effort_ += per_turn;
    match(arena_.position(turn), moves);
    return !arena_.is_fault(turn, moves) || on_fault(turn, moves);
  });
}

bool PatternEditor::holds(const PatternTable& table) {
  return play(table, [](PatternArena::Id /*turn*/, Position& /*moves*/) { return false; });
}

std::vector<PatternArena::Id> PatternEditor::faults_of(const PatternTable& table) {
  std::vector<PatternArena::Id> faults;
  play(table, [&](PatternArena::Id turn, Position& moves) {
    faults.push_back(turn);
    const Move move = moves_in(arena_.allowed(turn)).front();
    moves = marked(table.game.empty_position(), move);
    return true;
  });
  return faults;
}

std::optional<std::string> PatternEditor::mend_once(PatternTable& table,
                                                    std::vector<PatternArena::Id>& faults) {
  const PatternTable before = table;
  const Position position = before.seen(arena_.position(faults.front()));
  const std::vector<Move> right_moves = moves_in(arena_.allowed(faults.front()));
  Position moves = before.game.empty_position();
  ScalarPatternMatcher::Fired fired;
  ScalarPatternMatcher{before}(position, moves, &fired);
  sort_unique(fired);

  std::optional<std::string> edit;
  const auto consider = [&](PatternTable version, std::string_view words, const Picture& picture) {
    std::vector<PatternArena::Id> left = faults_of(version);
    if (left.size() >= faults.size()) return;
    edit = fmt::format("{} {}", words, picture_text(before.game, picture));
    table = std::move(version);
    faults = std::move(left);
  };
  for (const std::uint32_t number : fired) {
    consider(before.without(number),
             number < before.rules.size() ? "remove the rule" : "remove the picture to leave",
             before.picture(number));
  }
  for (const Move move : right_moves) {
    const Picture left = picture_of(before.game, before.seen(marked(position, move)));
    PatternTable version = before;
    version.leave.push_back(left);
    consider(std::move(version), "add the picture to leave", left);
  }
  return edit;
}

// A rule for one class, put first, changes no other answer. So such rules always mend a table.
std::vector<std::string> PatternEditor::mend(PatternTable& table) {
  std::vector<std::string> edits;
  std::vector<PatternArena::Id> faults = faults_of(table);
  while (!faults.empty() && may_go_on()) {
    std::optional<std::string> edit = mend_once(table, faults);
    if (!edit) break;
    edits.push_back(std::move(*edit));
  }
  std::vector<Picture> rules;
  for (const PatternArena::Id turn : faults) {
    const Move move = moves_in(arena_.allowed(turn)).front();
    rules.push_back(picture_of(table.game, arena_.position(turn)));
    rules.back()[move.board].set(move.cell, '*');
  }
  table.rules.insert(table.rules.begin(), rules.begin(), rules.end());
  const std::size_t added = trim(table, rules.size());
  for (std::size_t number = 0; number < added; ++number) {
    edits.push_back(fmt::format("add {} as {}", picture_text(table.game, table.rules[number]),
                                table.label(number)));
  }
  return edits;
}

void PatternEditor::vary(PatternTable& table, std::size_t number, std::size_t count) {
  const bool is_rule = number < table.rules.size();
  if (is_rule && random_.below(8) == 0) {
    std::swap(table.rules[number], table.rules[random_.below(std::min(count, table.rules.size()))]);
    return;
  }
  // One mark more or less changes whose turn it is, so it often takes two cells to gain anything.
  for (std::uint64_t cells = 1 + random_.below(2); cells > 0; --cells) {
    const Move place = table.game.move_at(static_cast<int>(random_.below(table.game.cells())));
    BoardPicture& part = table.picture(number)[place.board];
    if (part.stars.has(place.cell)) continue;
    constexpr std::string_view kSigns = "????????X.";
    part.set(place.cell, kSigns[random_.below(kSigns.size())]);
  }
}

std::size_t PatternEditor::trim(PatternTable& table, std::size_t count) {
  const auto drop = [&](std::size_t number) {
    PatternTable rest = table.without(number);
    if (!holds(rest)) return;
    table = std::move(rest);
    --count;
    resources_.progress("fewest pictures so far", table.size(), 0);
  };
  for (std::size_t number = count; number-- > 0 && may_go_on();) drop(number);
  constexpr std::uint64_t kPatience = 3000;
  std::uint64_t idle = 0;
  while (count > 1 && may_go_on() && (budget_ || ++idle < kPatience * count)) {
    const std::size_t number = random_.below(count);
    if (random_.below(6) == 0) {
      const std::size_t before = count;
      drop(number);
      if (count < before) idle = 0;
      continue;
    }
    PatternTable version = table;
    vary(version, number, count);
    if (version.picture(number) != table.picture(number) && holds(version))
      table = std::move(version);
  }
  return count;
}

}  // namespace notakto
