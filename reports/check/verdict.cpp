// Confirms a proof or a refutation on a fixed number of boards.
#include <algorithm>
#include <utility>

#include "check.hpp"

namespace check {
namespace {

class Walk {
 public:
  explicit Walk(Certificate& certificate) : file_(certificate), rules_(certificate.rules) {}

  /// Each value must follow from those of its children. A move adds a mark, so there are no cycles,
  /// and by induction from the fullest positions every listed value is then true.
  void check_values() const {
    for (const auto& [key, entry] : file_.values) {
      const auto& [position, claimed] = entry;
      if (rules_.is_over(position)) throw Invalid("the finished game " + key + " has a value");
      std::optional<std::size_t> quickest_win;
      std::size_t slowest_loss = 0;
      for (const Move move : rules_.legal_moves(position)) {
        const Position child = rules_.after(position, move);
        // One lost child shows a win, unless the distance matters too.
        const bool may_be_missing = claimed.won && file_.claim != "optimal";
        if (may_be_missing && !file_.values.contains(rules_.value_key(child))) continue;
        const Value value = value_of(child);
        if (value.won) slowest_loss = std::max(slowest_loss, value.distance + 1);
        if (!value.won)
          quickest_win = std::min(quickest_win.value_or(value.distance + 1), value.distance + 1);
      }
      if (claimed.won != quickest_win.has_value() ||
          (file_.claim == "optimal" && claimed.distance != quickest_win.value_or(slowest_loss))) {
        throw Invalid("the value of " + key + " does not follow from its moves");
      }
    }
  }

  /// Visits every state that the claim is about, and finds no fault in any.
  std::string check_proof() {
    if (file_.play) throw Invalid("a proof has no game to play");
    if (file_.claim == "everywhere") visit({.seat = "-", .position = file_.start});
    if (seat_counts("first")) visit({.seat = "first", .position = file_.start});
    if (seat_counts("second")) let_opponent_move({.seat = "second", .position = file_.start});
    std::size_t won = 0;
    while (!pending_.empty()) {
      const State state = std::move(pending_.back());
      pending_.pop_back();
      const Answer& answer = answer_for(state);
      if (const auto fault = fault_in(state.position, answer))
        throw Invalid("at " + file_.key(state) + " it " + *fault);
      won += value_of(state.position).won ? 1 : 0;
      if (file_.claim == "everywhere") {
        let_opponent_move(state);
        continue;
      }
      for (const auto& [move, token] : answer.moves) {
        let_opponent_move(
            {.seat = state.seat, .position = rules_.after(state.position, move), .token = token});
      }
    }
    if (won == 0) throw Invalid("the strategy never moves in a won position, which proves nothing");
    return "holds in all " + std::to_string(file_.answers.size()) + " states, " +
           std::to_string(won) + " of them won";
  }

  /// Replays one game, in which the strategy's moves are its own, and finds a fault at its end.
  std::string check_refutation() {
    if (!file_.play) throw Invalid("a refutation needs a game to play");
    const std::vector<Move>& moves = *file_.play;
    State state{.seat = moves.size() % 2 == 0 ? "first" : "second", .position = file_.start};
    if (file_.claim == "everywhere") state.seat = "-";
    if (state.seat != "-" && !seat_counts(state.seat))
      throw Invalid("the claim is not about the " + state.seat + " seat");
    std::string game;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (!rules_.is_legal(state.position, moves[i]))
        throw Invalid(move_name(moves[i]) + " is illegal");
      if (state.seat != "-" && i % 2 == moves.size() % 2) {
        const auto& offered = answer_for(state).moves;
        const auto item =
            std::ranges::find(offered, moves[i], &std::pair<Move, std::string>::first);
        if (item == offered.end())
          throw Invalid("the strategy does not play " + move_name(moves[i]));
        state.token = item->second;
      } else if (file_.memory != "none") {
        state.last = move_name(moves[i]);
      }
      state.position = rules_.after(state.position, moves[i]);
      game += " " + move_name(moves[i]);
    }
    if (rules_.is_over(state.position)) throw Invalid("the game is over before the fault");
    const auto fault = fault_in(state.position, answer_for(state));
    if (!fault) throw Invalid("the last answer is no fault");
    return "fails: " + (game.empty() ? "at the start" : "after" + game) + " it " + *fault;
  }

 private:
  /// The player who faces a finished game has won it.
  [[nodiscard]] Value value_of(const Position& position) const {
    if (rules_.is_over(position)) return {.won = true, .distance = 0};
    const auto found = file_.values.find(rules_.value_key(position));
    if (found == file_.values.end())
      throw Invalid("the value of " + rules_.text(position) + " is missing");
    return found->second.second;
  }

  Answer& answer_for(const State& state) {
    const auto found = file_.answers.find(file_.key(state));
    if (found == file_.answers.end())
      throw Invalid("the answer for " + file_.key(state) + " is missing");
    return found->second;
  }

  [[nodiscard]] bool seat_counts(const std::string& seat) const {
    if (file_.claim == "everywhere" || (file_.seats != "both" && file_.seats != seat)) return false;
    return file_.claim != "wins" || value_of(file_.start).won == (seat == "first");
  }

  void visit(State state) {
    if (!std::exchange(answer_for(state).visited, true)) pending_.push_back(std::move(state));
  }

  void let_opponent_move(const State& state) {
    for (const Move move : rules_.legal_moves(state.position)) {
      State next{
          .seat = state.seat, .position = rules_.after(state.position, move), .token = state.token};
      if (file_.memory != "none") next.last = move_name(move);
      if (!rules_.is_over(next.position)) visit(std::move(next));
    }
  }

  [[nodiscard]] std::optional<std::string> fault_in(const Position& position,
                                                    const Answer& answer) const {
    if (answer.failed) return "crashes or answers garbage";
    for (const auto& [move, token] : answer.moves) {
      if (!rules_.is_legal(position, move))
        return "plays " + move_name(move) + ", which is illegal";
    }
    const Value value = value_of(position);
    if (answer.moves.empty() && value.won) return "resigns a won position";
    if (answer.moves.empty() && value.distance > 1) return "resigns before it must";
    for (const auto& [move, token] : answer.moves) {
      const Value child = value_of(rules_.after(position, move));
      if (value.won && child.won) return "throws a won position by " + move_name(move);
      if (file_.claim == "optimal" && child.distance + 1 != value.distance) {
        return "plays " + move_name(move) +
               ", which wins more slowly or loses sooner than another move";
      }
    }
    return std::nullopt;
  }

  Certificate& file_;
  const Rules& rules_;
  std::vector<State> pending_;
};

}  // namespace

std::string confirm_walk(Certificate& certificate) {
  const Rules& rules = certificate.rules;
  const auto is_unfilled = [&](Board board) {
    return rules.fill_dead && rules.is_dead(board) && board != rules.full();
  };
  if (rules.is_over(certificate.start) || std::ranges::any_of(certificate.start, is_unfilled)) {
    throw Invalid("the start is a finished game, or has a dead board that is not filled");
  }
  if (certificate.claim == "everywhere" && certificate.memory != "none") {
    throw Invalid("'everywhere' has no meaning for a strategy with memory");
  }
  Walk walk(certificate);
  walk.check_values();
  const bool is_proof = certificate.verdict == "proved";
  const std::string finding = is_proof ? walk.check_proof() : walk.check_refutation();
  for (const auto& [state, answer] : certificate.answers) {
    if (is_proof && !answer.visited)
      throw Invalid("the answer for " + state + " belongs to no game");
  }
  return "For the answers listed under the name " + certificate.strategy + ", the claim '" +
         certificate.claim + "' " + finding + ".\nGame: " + rules.describe() + ", from " +
         rules.text(certificate.start) + ". Seats: " + certificate.seats +
         ". Memory: " + certificate.memory +
         ". Dead boards: " + (rules.fill_dead ? "filled" : "kept") + ".\nThe " +
         std::to_string(certificate.values.size()) +
         " values follow from the rules. That a real program gives these answers is not shown.";
}

}  // namespace check
