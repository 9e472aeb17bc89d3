#include "solver/bot/console/rounds.hpp"

#include <algorithm>

#include "core/game/notation.hpp"
#include "core/support/message.hpp"
#include "core/support/text.hpp"

namespace notakto::console {
namespace {

/// Ends the check early.
struct Gap {
  std::vector<Unseen> unseen;
  /// What was seen to differ, which nobody's word covers.
  std::string difference;
};

class Rounds {
 public:
  Rounds(Games& games, const Dialect& dialect, const Games::Asking& asking)
      : games_(games), dialect_(dialect), game_(dialect.game), asking_(asking) {}

  void run() {
    // The variables that one game leaves behind make a few more starts, but a tally makes no end.
    constexpr std::size_t kMostRounds = 6;
    constexpr std::size_t kSpareTurns = 3000;
    for (Request* request : games_.first_turns()) end_first_round(*request);
    most_turns_ = kSpareTurns + (kMostRounds * seen_.size());
    for (; !starts_.empty(); starts_.pop_front()) {
      const auto& [round, start] = starts_.front();
      round_ = round;
      if (round > kMostRounds) blame_lasting_state();
      for (Request* request : games_.first_turns())
        follow(*request, first_turn(start, request->last, dialect_, wish_at(request->position)));
    }
  }

 private:
  [[nodiscard]] Wish wish_at(Boards position) const {
    Wish wish = games_.wish_for(position, asking_);
    wish.wants_state = true;
    return wish;
  }

  [[noreturn]] static void give_up(const Message& what) { throw Gap{.unseen = {{.what = what}}}; }

  void require_played(Request& request) {
    if (!games_.play(request, asking_)) give_up(say("what it does after a game was not seen"));
  }

  [[nodiscard]] std::vector<Move> last_moves(const Node& node) const {
    std::vector<Move> moves = game_.legal_moves(node.position);
    std::erase_if(moves, [&](Move move) { return game_.is_live(marked(node.position, move)); });
    return moves;
  }

  std::vector<Screen> screens_after(Node* node, std::optional<Move> move, Boards position) {
    std::vector<Screen> screens = games_.screens_after(node, move, wish_at(position));
    if (screens.empty()) give_up(say("what it does after a game was not seen"));
    return screens;
  }

  void end_first_round(Request& request) {
    require_played(request);
    if (std::ranges::count(request.outcomes, nullptr, &Outcome::node) != 0) {
      for (const Screen& screen : screens_after(request.from, request.last, request.position)) {
        if (!goes_on(dialect_.read(screen, request.position), request)) note_end(screen);
      }
    }
    for (const Outcome& outcome : request.outcomes) {
      Node* node = outcome.node;
      if (node == nullptr || node->after_end ||
          !seen_.insert({node, node->state.value_or(State())}).second)
        continue;
      for (const Move move : last_moves(*node)) {
        for (const Screen& screen : screens_after(node, move, marked(node->position, move)))
          note_end(screen);
      }
      for (Request* next : node->requests) end_first_round(*next);
      games_.let_go(request.from);
    }
  }

  [[nodiscard]] bool goes_on(const Reading& reading, const Request& request) const {
    const std::optional<Move> move = dialect_.legal_move(reading, request.position);
    return move && game_.is_live(marked(request.position, *move));
  }

  void note_end(const Screen& end) {
    // Each holds a process and a descriptor.
    constexpr std::size_t kMostWaiting = 400;
    std::optional<std::vector<Screen>> starts = start_next_game(end, dialect_, wish_at({}));
    if (!starts && only_overshoots(end)) return;
    if (!starts)
      give_up(say("after a game it goes on in a way that was not followed, from {}",
                  excerpt(end.text)));
    for (Screen& start : *starts) {
      if (!known_starts_.insert(state_of(start)).second) continue;
      if (starts_.size() == kMostWaiting) blame_lasting_state();
      starts_.emplace_back(round_ + 1, std::move(start));
    }
  }

  /// Whether it only asks for one move too many, and never moves again whichever that is.
  bool only_overshoots(const Screen& end) {
    if (!end.terminal || dialect_.prompt.empty() || last_line(end.text) != dialect_.prompt)
      return false;
    const Position start = game_.empty_position();
    return std::ranges::all_of(game_.legal_moves(start), [&](Move move) {
      const auto is_stuck = [&](const Screen& screen) {
        const Position asked = marked(start, move);
        if (dialect_.legal_move(dialect_.read(screen, asked), asked)) return false;
        return screen.end == Screen::End::Exit || (screen.state && screen.state == end.state);
      };
      return std::ranges::all_of(
          type_lines({.terminal = end.terminal}, dialect_.typing.lines(game_.rules(), move),
                     wish_at(start)),
          is_stuck);
    });
  }

  static const State& state_of(const Screen& screen) {
    if (!screen.state) give_up(say("it plays again, and not all that it keeps can be read"));
    return *screen.state;
  }

  [[noreturn]] void blame_lasting_state() const {
    std::set<std::string> names;
    for (const State& state : known_starts_) {
      for (const auto& [name, digest] : state) {
        const auto first = known_starts_.begin()->find(name);
        if (first == known_starts_.begin()->end() || first->second != digest) names.insert(name);
      }
    }
    throw Gap{.unseen = {{.what = say("it plays again, with ever new values of {}",
                                      printable(join({names.begin(), names.end()}, ", "))),
                          .name = join({names.begin(), names.end()}, ",")}}};
  }

  /// `screens` are a later round's answers to what the first round was asked in `request`.
  void follow(Request& request, const std::vector<Screen>& screens) {
    require_played(request);
    for (const Screen& screen : screens) {
      if (++turns_ > most_turns_) blame_lasting_state();
      const Reading reading = dialect_.read(screen, request.position);
      if (reading.kind == Reading::Kind::Abandoned) give_up(say("its later rounds were not seen"));
      const Outcome* twin = twin_of(reading, request);
      if (twin == nullptr) {
        throw Gap{.difference =
                      fmt::format("in a later round it answers {} as it never does in the first",
                                  to_text(game_.rules(), request.position))};
      }
      if (twin->node == nullptr) {
        note_end(screen);
      } else if (screen.terminal && seen_.insert({twin->node, state_of(screen)}).second) {
        follow_from(*twin->node, screen.terminal);
      } else if (!screen.terminal && !twin->node->requests.empty()) {
        give_up(say("in a later round it ends before the game does"));
      }
    }
  }

  /// The first round's outcome with the same move.
  static const Outcome* twin_of(const Reading& reading, const Request& request) {
    const auto twin = std::ranges::find_if(request.outcomes, [&](const Outcome& outcome) {
      return outcome.reading.kind == reading.kind && outcome.reading.move == reading.move;
    });
    return twin == request.outcomes.end() ? nullptr : &*twin;
  }

  void follow_from(const Node& node, const std::shared_ptr<Terminal>& terminal) {
    const auto type = [&](Move move) {
      return type_lines({.terminal = terminal}, dialect_.typing.lines(game_.rules(), move),
                        wish_at(marked(node.position, move)));
    };
    for (const Move move : last_moves(node)) {
      for (const Screen& screen : type(move)) note_end(screen);
    }
    for (Request* next : node.requests) follow(*next, type(next->last.value()));
  }

  Games& games_;
  const Dialect& dialect_;
  const Game& game_;
  const Games::Asking& asking_;
  /// The states that have been followed from each node of the first round.
  std::set<std::pair<const Node*, State>> seen_;
  std::set<State> known_starts_;
  /// Of the rounds that are still to be followed, each with its number.
  std::deque<std::pair<std::size_t, Screen>> starts_;
  std::size_t round_ = 1;
  std::size_t turns_ = 0;
  std::size_t most_turns_ = 0;
};

}  // namespace

void check_later_rounds(Games& games, const Dialect& dialect, const Games::Asking& asking,
                        Disclosure& told) {
  try {
    Rounds(games, dialect, asking).run();
  } catch (const Gap& gap) {
    told.unseen = gap.unseen;
    if (!gap.difference.empty()) told.memory = {gap.difference};
  }
}

}  // namespace notakto::console
