#include "solver/bot/console/setup.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "solver/bot/console/keyboard.hpp"
#include "solver/bot/patience.hpp"

namespace notakto::console {
namespace {

constexpr std::size_t kProbes = 4;

/// The program's first screen, a move of ours, and the screen after it.
struct Trial {
  Screen first;
  Move typed;
  Screen after;
};

/// A dialect, and how well it explains some trials.
struct Guess {
  Dialect dialect;
  std::vector<Trial> trials;
  std::size_t understood = 0;
  /// Its pictures show our marks where we meant them.
  std::optional<Style> witness;
  /// It is typed in the form in which it speaks.
  bool is_mirrored = false;
  bool counts_as_told = false;

  [[nodiscard]] auto rank() const {
    return std::tuple(understood, witness.has_value(), is_mirrored, counts_as_told);
  }
};

Message menu_advice() {
  return say("If it opens with a menu, give {} once for each prompt before the game",
             Setting::Opening);
}

std::string outcome_text(const Screen& screen) {
  if (screen.end == Screen::End::Flood) return "endless " + repeated_lines(screen.text);
  return excerpt(screen.text) +
         (screen.error.empty() ? "" : fmt::format(" ({})", printable(screen.error)));
}

class Setup {
 public:
  Setup(Program& program, const Game& game, const BotOptions& options)
      : program_(program),
        game_(game),
        options_(options),
        patience_(options.timeout_seconds),
        blank_{.game = game,
               .listener = listener_for(options.move_pattern),
               .has_pattern = options.move_pattern.has_value(),
               .opening = options.opening} {}

  Dialect find() {
    const Screen first = open();
    if (first.end != Screen::End::Prompt) return without_prompt(first);
    std::optional<Guess> best;
    for (const Typing& typing : likeliest_first(first)) {
      // One that speaks in a form and often understands it has faults, and no other form.
      if (best && best->is_mirrored && 2 * best->understood >= kProbes && !draws(*best) &&
          typing.form != best->dialect.typing.form)
        break;
      Guess guess = try_typing(typing);
      if (!best || guess.rank() > best->rank()) best = std::move(guess);
      const bool needs_no_witness = best->is_mirrored && best->counts_as_told && !draws(*best);
      if (best->understood == kProbes && (best->witness || needs_no_witness)) break;
    }
    return checked(best.value());
  }

 private:
  [[nodiscard]] Wish wish() const { return {.seed = 1, .timeout = patience_.now()}; }

  Screen open() {
    if (!opened_ || !program_.forks())
      opened_ = start_game(program_, options_.opening, wish()).front();
    return *opened_;
  }

  Screen type(const Screen& at, std::span<const std::string> lines) {
    const auto began = std::chrono::steady_clock::now();
    Screen after = type_lines(at, lines, wish()).front();
    if (after.end == Screen::End::Hang) {
      patience_.note_hang();
    } else {
      patience_.note_wait(std::chrono::steady_clock::now() - began);
    }
    after.terminal.reset();
    return after;
  }
  Screen type_at_start(const Typing& typing, Move move) {
    return type(open(), typing.lines(game_.rules(), move));
  }

  [[nodiscard]] Dialect by_words(Counting counting) const {
    Dialect dialect = blank_;
    dialect.words = counting;
    return dialect;
  }
  [[nodiscard]] Dialect by_pictures(Style style) const {
    Dialect dialect = blank_;
    dialect.pictures = style;
    return dialect;
  }

  [[nodiscard]] std::optional<Move> opening_move(const Dialect& dialect,
                                                 const Screen& first) const {
    const Position start = game_.empty_position();
    return dialect.legal_move(dialect.read(first, start), start);
  }
  /// With the program to move.
  [[nodiscard]] Position position_in(const Dialect& dialect, const Trial& trial) const {
    const Position ours = marked(game_.empty_position(), trial.typed);
    const std::optional<Move> theirs = opening_move(dialect, trial.first);
    return theirs ? marked(ours, *theirs) : ours;
  }
  [[nodiscard]] std::optional<Move> reply_in(const Dialect& dialect, const Trial& trial) const {
    const Position position = position_in(dialect, trial);
    return dialect.legal_move(dialect.read(trial.after, position), position);
  }
  [[nodiscard]] std::size_t count_understood(const Dialect& dialect,
                                             const std::vector<Trial>& trials) const {
    return std::ranges::count_if(
        trials, [&](const Trial& trial) { return reply_in(dialect, trial).has_value(); });
  }

  /// The order only saves starts, and settles ties.
  [[nodiscard]] std::vector<Typing> likeliest_first(const Screen& first) const {
    std::vector<Typing> typings = Typing::all(game_, options_.first_cell);
    const std::vector<Spoken> spoken = blank_.listener(first.text);
    const bool wants_row = prompt_has(first.text, "row");
    std::ranges::stable_partition(typings, [&](const Typing& typing) {
      return wants_row ? typing.form.find("{row}") != std::string_view::npos
                       : !spoken.empty() && typing.resembles(spoken.front());
    });
    return typings;
  }

  /// The first and the last cell show how it counts, and the others whether rows come first.
  [[nodiscard]] std::optional<Move> next_probe(const Screen& first, const Typing& typing,
                                               const std::vector<Trial>& trials) const {
    const int cells = game_.rules().cells();
    std::set<Move> taken;
    for (const Trial& trial : trials) taken.insert(trial.typed);
    if (const auto move = opening_move(by_words(typing.counting), first)) taken.insert(*move);
    for (const Style style : Style::all()) {
      if (const auto move = opening_move(by_pictures(style), first)) taken.insert(*move);
    }
    const std::array<int, kProbes> wanted{1, cells - 1, 0, game_.rules().columns() + 2};
    for (int step = 0; step < cells; ++step) {
      const Move move{.board = trials.size() % 2 == 0 ? 0 : game_.boards() - 1,
                      .cell = (wanted[trials.size()] + step) % cells};
      if (!taken.contains(move)) return move;
    }
    return std::nullopt;
  }

  Guess try_typing(const Typing& typing) {
    Guess guess{.dialect = by_words(typing.counting)};
    while (guess.trials.size() < (guess.understood == 0 ? 2 : kProbes)) {
      Screen first = open();
      const std::optional<Move> move = next_probe(first, typing, guess.trials);
      if (!move) break;
      Screen after = type(first, typing.lines(game_.rules(), *move));
      first.terminal.reset();
      guess.trials.push_back(
          {.first = std::move(first), .typed = *move, .after = std::move(after)});
      explain(guess, typing);
    }
    return guess;
  }

  void explain(Guess& guess, const Typing& typing) const {
    guess.dialect = by_words(typing.counting);
    guess.understood = count_understood(guess.dialect, guess.trials);
    guess.witness.reset();
    for (const Style style : Style::all()) {
      const std::size_t drawn = count_understood(by_pictures(style), guess.trials);
      if (drawn > guess.understood ||
          (drawn != 0 && drawn == guess.understood && !guess.dialect.pictures)) {
        guess.dialect = by_pictures(style);
        guess.understood = drawn;
        guess.witness = style;
      }
      const auto shows_our_move = [&](const Trial& trial) {
        return Pictures(game_, style, trial.after.text).shows(position_in(guess.dialect, trial));
      };
      if (!guess.witness && std::ranges::all_of(guess.trials, shows_our_move))
        guess.witness = style;
    }
    if (guess.dialect.pictures) guess.dialect.words = counting_that_agrees(guess);
    guess.dialect.typing = typing;
    guess.dialect.prompt = last_line(guess.trials.front().first.text);
    guess.dialect.moves_first = opening_move(guess.dialect, guess.trials.front().first).has_value();
    guess.counts_as_told = typing.counting.cells == options_.first_cell;
    guess.is_mirrored = std::ranges::any_of(guess.trials, [&](const Trial& trial) {
      const std::vector<Spoken> spoken =
          blank_.listener(trial.first.text + '\n' + trial.after.text);
      return !spoken.empty() && typing.resembles(spoken.back());
    });
  }

  /// Words tell more than pictures, since many programs do not draw their last move.
  [[nodiscard]] std::optional<Counting> counting_that_agrees(const Guess& guess) const {
    for (const Counting counting : {Counting{0, 0}, {1, 1}, {0, 1}, {1, 0}}) {
      const auto agrees = [&](const Trial& trial) {
        const std::optional<Move> drawn = reply_in(guess.dialect, trial);
        return !drawn || drawn == reply_in(by_words(counting), trial);
      };
      if (std::ranges::all_of(guess.trials, agrees)) return counting;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool draws(const Guess& guess) const {
    return Pictures(game_, Style(), guess.trials.front().after.text).has_marks();
  }

  /// A first move that ends the game, or comes before a crash, is the walk's to judge.
  [[nodiscard]] Dialect without_prompt(const Screen& first) const {
    Dialect dialect = by_words({.cells = options_.first_cell, .boards = options_.first_cell});
    dialect.typing = likeliest_first(first).front();
    dialect.moves_first = true;
    if (!blank_.listener(first.text).empty()) return dialect;
    if (first.end == Screen::End::Hang) {
      fail("the program did not ask for input within {:.3g} s: {}. If it is only slow, raise {}",
           options_.timeout_seconds, outcome_text(first), Setting::Timeout);
    }
    fail("the program cannot start a game: {}{}", outcome_text(first),
         options_.opening.empty() ? Message() : say(". Check the answers in {}", Setting::Opening));
  }

  Dialect checked(const Guess& guess) {
    const Dialect& dialect = guess.dialect;
    require_one_kind_of_mark(guess);
    require_boards(guess);
    // A menu takes a few numbers too, but it does not open with a move.
    const bool is_plausible = dialect.moves_first && guess.is_mirrored &&
                              (guess.understood != 0 || tells_moves_from_nonsense(guess));
    if (2 * guess.understood <= guess.trials.size() && !is_plausible) refuse_unread(guess);
    if (guess.witness) return dialect;
    const Screen& first = guess.trials.front().first;
    if (!guess.counts_as_told ||
        (options_.first_cell == 0 && counts_from_one(first.text, game_.rules().cells()))) {
      fail("the program seems to count its cells from {0}; give {1} {0}. Its first screen is {2}",
           1 - options_.first_cell, Setting::FirstCell, excerpt(first.text));
    }
    if (dialect.read(first, game_.empty_position()).kind == Reading::Kind::Unclear)
      refuse_unread(guess);
    if (!dialect.moves_first) require_no_menu(dialect);
    return dialect;
  }

  void require_one_kind_of_mark(const Guess& guess) const {
    for (const Trial& trial : guess.trials) {
      if (guess.witness && Pictures(game_, *guess.witness, trial.after.text).has_two_kinds()) {
        fail(
            "the program draws O as well as X, so it plays another game. In Notakto both players "
            "mark X: {}",
            excerpt(trial.after.text));
      }
    }
  }

  /// It reacts to some move otherwise than to nonsense, so what follows is its own doing.
  bool tells_moves_from_nonsense(const Guess& guess) {
    const auto reaction = [](const Screen& screen) {
      return std::pair(screen.end, screen.error.substr(0, screen.error.find(':')));
    };
    const Screen puzzled = type(open(), std::array{std::string("?")});
    return std::ranges::any_of(guess.trials, [&](const Trial& trial) {
      return reaction(trial.after) != reaction(puzzled) ||
             (trial.after.end != Screen::End::Crash && !blank_.listener(trial.after.text).empty());
    });
  }

  /// After a prompt for a name, say, it plays the same whatever was typed, even that very cell.
  void require_no_menu(const Dialect& dialect) {
    const Screen first = open();
    const std::optional<Move> move =
        opening_move(dialect, type(first, std::array{std::string("?")}));
    if (move && opening_move(dialect, type_at_start(dialect.typing, *move)) == move) {
      fail("the program's first prompt takes any text, so it is not for a move: {}. {}",
           excerpt(first.text), menu_advice());
    }
  }

  void require_boards(const Guess& guess) {
    const Dialect& dialect = guess.dialect;
    const auto refuse = [](std::string_view what) {
      fail("the program {}; give its number of {}. {}", what, Setting::Boards, menu_advice());
    };
    const auto is_beyond = [&](const Spoken& spoken) { return spoken.letter >= game_.boards(); };
    std::array<std::size_t, 2> understood{};
    for (const Trial& trial : guess.trials) {
      const std::vector<Spoken> spoken =
          blank_.listener(trial.first.text + '\n' + trial.after.text);
      if (const auto beyond = std::ranges::find_if(spoken, is_beyond);
          beyond != spoken.end() && !guess.witness)
        refuse("plays " + beyond->text);
      understood[trial.typed.board == 0 ? 0 : 1] += reply_in(dialect, trial) ? 1 : 0;
    }
    if (understood[0] < 2) return;
    const std::string lacks_board =
        fmt::format("does not play on board {:c}", 'A' + game_.boards() - 1);
    if (game_.boards() > 1 && understood[1] == 0) refuse(lacks_board);
    if (guess.witness || !dialect.typing.form.starts_with("{letter}")) return;
    const Trial& trial = guess.trials.front();
    const auto reply_on = [&](int board) {
      return blank_.listener(
          type_at_start(dialect.typing, {.board = board, .cell = trial.typed.cell}).text);
    };
    // One that takes a move on board Z does not look at the letter.
    const bool takes_any_letter = !reply_on(kMaxBoards - 1).empty();
    if (game_.boards() < kMaxBoards - 1 && !takes_any_letter && !reply_on(game_.boards()).empty())
      refuse("plays on more than " + counted(game_.boards(), "board"));
  }

  [[noreturn]] void refuse_unread(const Guess& guess) const {
    const Trial& trial = guess.trials.front();
    fail(
        "no way was found to play the program. Its first screen is {}, and after {} it shows {}. "
        "{}. If it words its moves in an unusual way, give {} with a group for the move or the "
        "cell's number. Check {}, {} and {} too",
        excerpt(trial.first.text),
        quote(join(guess.dialect.typing.lines(game_.rules(), trial.typed), "\n")),
        outcome_text(trial.after), menu_advice(), Setting::MovePattern, Setting::FirstCell,
        Setting::Boards, Setting::Game);
  }

  Program& program_;
  const Game& game_;
  const BotOptions& options_;
  Patience patience_;
  /// It reads nothing.
  Dialect blank_;
  std::optional<Screen> opened_;
};

}  // namespace

Dialect find_dialect(Program& program, const Game& game, const BotOptions& options) {
  return Setup(program, game, options).find();
}

}  // namespace notakto::console
