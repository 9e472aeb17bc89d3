#include "solver/bot/console/unchanged.hpp"

#include <algorithm>

#include "core/support/text.hpp"
#include "solver/bot/console/replies.hpp"

namespace notakto::console {
namespace {

std::vector<std::string> scripts_in(std::string_view text) {
  std::vector<std::string> scripts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1))
    scripts.emplace_back(text.substr(0, end = text.find('\n')));
  return scripts;
}

class Unchanged : public Strategy {
 public:
  Unchanged(std::unique_ptr<Program> program, const Dialect& dialect, std::uint64_t seed,
            double timeout, WayTo way_to)
      : program_(std::move(program)),
        dialect_(dialect),
        game_(dialect.game),
        seed_(seed),
        patience_(timeout),
        way_to_(std::move(way_to)) {}

  void answer(const Turns& turns, Replies& replies) override {
    const Boards position = turns.positions[0];
    const Recall recall = turns.recalls.empty() ? Recall() : turns.recalls[0];
    wish_ = {.seed = seed_, .timeout = patience_.now(), .is_abandoned = turns.is_abandoned};
    for (const std::string& later : turns.later_scripts)
      std::ranges::move(scripts_in(later), std::back_inserter(wish_.later));
    std::vector<Step> way{{.ours = recall.last}};
    const bool goes_on = !moves_.empty() && leads_to(position_, recall.last, position);
    if (!goes_on && !leads_to(game_.empty_position(), recall.last, position))
      way = way_to_(position, recall);
    if (!turns.script.empty()) way.back().scripts = scripts_in(turns.script);
    Reading reading;
    for (const Step& step : way) {
      wish_.scripts = step.scripts;
      const bool begins = !goes_on && &step == way.data();
      reading = begins ? begin_game(step.ours, !turns.wants_weights) : reply_to(step.ours.value());
      if (reading.kind != Reading::Kind::Move) break;
    }
    if (!std::ranges::equal(game_.normal(asked_), game_.normal(position)) ||
        is_out_of_step(reading))
      reading = {.kind = Reading::Kind::Abandoned};
    add_reply(std::array{Outcome{.reading = reading}}, Memory::LastMove, turns, 0, patience_,
              replies);
    if (replies.halt) replies.moves.resize(0);
  }

  [[nodiscard]] std::vector<std::vector<Move>> earlier_games() const override { return earlier_; }
  [[nodiscard]] Disclosure disclosure() const override {
    return {.is_watched = program_->forks(), .plays_whole_games = true};
  }
  [[nodiscard]] Memory memory() const override { return Memory::LastMove; }
  [[nodiscard]] bool is_opaque() const override { return true; }
  [[nodiscard]] bool is_sequential() const override { return true; }
  [[nodiscard]] std::size_t most_turns_at_once() const override { return 1; }

 private:
  [[nodiscard]] bool leads_to(const Position& from, std::optional<Move> ours,
                              Boards position) const {
    if (!any_cell(from) && ours.has_value() == dialect_.moves_first) return false;
    if (ours && !game_.legal_cells(ours->board, from[ours->board]).has(ours->cell)) return false;
    return (ours || !any_cell(from)) &&
           game_.normal(ours ? marked(from, *ours) : from) == game_.normal(position);
  }

  /// In a later round, a turn without a legal move may only mean that we misread where it began.
  bool is_out_of_step(const Reading& reading) {
    if (earlier_.empty() || dialect_.legal_move(reading, asked_) ||
        screen_.end == Screen::End::Crash || reading.kind == Reading::Kind::Resigned)
      return false;
    follows_rounds_ = false;
    return true;
  }

  [[nodiscard]] std::vector<std::string> lines_for(Move move) const {
    return dialect_.typing.lines(game_.rules(), move);
  }

  /// Ends the game if only a last move of ours is lacking, and accepts another.
  std::optional<Screen> next_round() {
    if (!screen_.terminal || moves_.empty()) return std::nullopt;
    if (game_.is_live(position_) && !has_resigned_) {
      const std::vector<Move> moves = game_.legal_moves(position_);
      const auto last = std::ranges::find_if(
          moves, [&](Move move) { return !game_.is_live(marked(position_, move)); });
      if (last == moves.end()) return std::nullopt;
      screen_ =
          type_lines({.terminal = screen_.terminal}, lines_for(moves_.emplace_back(*last)), wish_)
              .front();
    }
    const std::optional<std::vector<Screen>> starts = start_next_game(screen_, dialect_, wish_);
    if (!starts || starts->empty()) return std::nullopt;
    earlier_.push_back(moves_);
    return starts->front();
  }

  Reading begin_game(std::optional<Move> ours, bool may_be_later_round) {
    std::optional<Screen> start =
        follows_rounds_ && may_be_later_round ? next_round() : std::nullopt;
    if (!start) {
      earlier_.clear();
      screen_ = {};
      start = start_game(*program_, dialect_.opening, wish_).front();
      seed_ += kSeedStep;
    }
    moves_.clear();
    position_ = game_.empty_position();
    return take(ours, first_turn(*start, ours, dialect_, wish_).front());
  }

  Reading reply_to(Move ours) {
    if (screen_.terminal)
      return take(ours, type_lines({.terminal = screen_.terminal}, lines_for(ours), wish_).front());
    asked_ = position_ = marked(position_, moves_.emplace_back(ours));
    return reading_after_end(screen_);
  }

  Reading take(std::optional<Move> ours, Screen screen) {
    if (ours) position_ = marked(position_, moves_.emplace_back(*ours));
    asked_ = position_;
    screen_ = std::move(screen);
    Reading reading = dialect_.read(screen_, position_);
    has_resigned_ = reading.kind == Reading::Kind::Resigned;
    if (const std::optional<Move> move = dialect_.legal_move(reading, position_)) {
      position_ = marked(position_, moves_.emplace_back(*move));
    } else if (!has_resigned_) {
      screen_.terminal.reset();
    }
    return reading;
  }

  /// So that no game has the seed of another start's.
  static constexpr std::uint64_t kSeedStep = 1000;

  std::unique_ptr<Program> program_;
  const Dialect& dialect_;
  const Game& game_;
  std::uint64_t seed_;
  Patience patience_;
  WayTo way_to_;
  Wish wish_;
  Screen screen_;
  /// Of this game, with dead boards as they are.
  std::vector<Move> moves_;
  Position position_;
  /// Where its last turn began.
  Position asked_;
  bool has_resigned_ = false;
  bool follows_rounds_ = true;
  std::vector<std::vector<Move>> earlier_;
};

}  // namespace

std::unique_ptr<Strategy> make_unchanged(std::unique_ptr<Program> program, const Dialect& dialect,
                                         std::uint64_t seed, double timeout, WayTo way_to) {
  return std::make_unique<Unchanged>(std::move(program), dialect, seed, timeout, std::move(way_to));
}

}  // namespace notakto::console
