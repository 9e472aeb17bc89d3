#include "solver/bot/bot.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <set>
#include <utility>

#include "core/strategy/reply.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "solver/bot/process.hpp"

namespace notakto {
namespace {

using Outcome = BotProcess::Outcome;

/// The lines of one batch.
class Requests {
 public:
  Requests(const Turns& turns, const Notation& notation, Memory memory) {
    starts_.reserve(turns.size() + 1);
    for (std::size_t i = 0; i < turns.size(); ++i) {
      starts_.push_back(text_.size());
      notation.append_for_bot(text_, turns.positions[i]);
      if (memory != Memory::None) {
        const Recall& recall = turns.recalls[i];
        (text_ += ' ') += recall.last ? to_text(*recall.last) : "-";
        if (memory == Memory::Token) (text_ += ' ') += recall.token;
      }
      text_ += '\n';
    }
    starts_.push_back(text_.size());
  }

  [[nodiscard]] std::string_view lines(std::size_t first, std::size_t count) const {
    return std::string_view(text_).substr(starts_[first], starts_[first + count] - starts_[first]);
  }

 private:
  std::string text_;
  std::vector<std::size_t> starts_;
};

std::string with_stderr(std::string message, const BotProcess& process) {
  const std::vector<std::string> lines = process.last_stderr_lines();
  if (!lines.empty()) message += "; its stderr ended: " + join(lines, " | ");
  return message;
}

class Bot : public Strategy {
 public:
  Bot(BotOptions options, Notation notation)
      : options_(std::move(options)), notation_(std::move(notation)) {}

  void answer(const Turns& turns, Replies& replies) override {
    Conversation(*this, turns, replies).run();
  }

  [[nodiscard]] Memory memory() const override { return options_.memory; }
  [[nodiscard]] bool is_opaque() const override { return true; }
  [[nodiscard]] bool may_read_dead_boards() const override { return true; }
  [[nodiscard]] std::size_t most_turns_at_once() const override {
    return options_.per_move ? 8 : 8192;
  }

  [[nodiscard]] std::vector<std::string> assumptions() const override {
    constexpr std::array kDependsOn{"the position", "the position and the last move",
                                    "the position, the last move and its token"};
    std::vector<std::string> listed{
        fmt::format("The bot's reply depends only on {} (--memory {}).",
                    kDependsOn[static_cast<std::size_t>(options_.memory)],
                    name_of(options_.memory)),
        "Each reply holds every move that the bot may play there. Asking twice can expose "
        "hidden memory or randomness, but cannot rule it out."};
    const std::scoped_lock lock(mutex_);
    listed.insert(listed.end(), declared_.begin(), declared_.end());
    return listed;
  }

  /// Only when a copy's input has ended can it be known that it wrote no line too many.
  void restart() override {
    for (const std::unique_ptr<BotProcess>& process : std::exchange(idle_, {})) {
      process->finish();
      refuse_surplus(*process);
      remember_stderr(*process);
    }
  }

  [[nodiscard]] std::vector<std::string> last_words() const override { return last_words_; }

 private:
  /// One batch, across as many restarts as it takes.
  class Conversation {
   public:
    Conversation(Bot& bot, const Turns& turns, Replies& replies)
        : bot_(bot),
          turns_(turns),
          replies_(replies),
          requests_(turns, bot.notation_, bot.options_.memory) {}

    void run() {
      const BotOptions& options = bot_.options_;
      while (next_ < turns_.size() && replies_.stopped.empty()) {
        if (!process_) process_ = bot_.take_process();
        const std::size_t count = in_lockstep_ || options.per_move ? 1 : turns_.size() - next_;
        const Outcome outcome = process_->converse(
            requests_.lines(next_, count), count, BotProcess::Seconds(options.timeout_seconds),
            options.per_move, [&](std::string_view line) { take_reply(line); });
        if (next_ > 0 && !bot_.has_answered_) bot_.has_answered_ = true;
        if (outcome == Outcome::Answered && !options.per_move) {
          bot_.refuse_surplus(*process_);
          continue;
        }
        if (outcome == Outcome::Answered) process_->surplus();  // collects what is on stderr so far
        bot_.remember_stderr(*process_);
        if (outcome != Outcome::Answered) note_trouble(outcome, count);
        process_.reset();
      }
      if (replies_.stopped.empty()) replies_.stopped = unexplained_crash_;
      replies_.moves.resize(next_);
      if (process_) bot_.keep_process(std::move(process_));
    }

   private:
    void take_reply(std::string_view line) {
      try {
        read_reply(bot_.notation_, bot_.options_.memory, turns_.positions[next_], line, next_,
                   replies_);
      } catch (const Error& error) {
        constexpr std::size_t kShown = 80;
        replies_.failures.push_back({.turn = next_,
                                     .kind = FaultKind::IllegalMove,
                                     .reply = printable(trim(line).substr(0, kShown)),
                                     .reason = error.what()});
      }
      ++next_;
    }

    void note_trouble(Outcome outcome, std::size_t sent) {
      const std::string request = quote(trim(requests_.lines(next_, 1)));
      if (outcome == Outcome::TimedOut) {
        replies_.stopped = with_stderr(
            fmt::format(
                "the bot did not answer {} within {} s. It must flush stdout after each reply, "
                "without waiting for more input; if it is only slow, raise --timeout",
                request, bot_.options_.timeout_seconds),
            *process_);
      } else if (outcome == Outcome::LineTooLong) {
        blame_next(FaultKind::IllegalMove,
                   fmt::format("the reply is over {} long", size_text(BotProcess::kLongestLine)));
      } else if (const auto refusal = process_->refusal()) {
        fail("the bot's adapter cannot go on: {}", *refusal);
      } else if (!bot_.has_answered_ && process_->never_started()) {
        fail("{}",
             with_stderr(fmt::format("the command {} could not start ({})",
                                     quote(bot_.options_.command), process_->cause_of_death()),
                         *process_));
      } else if (sent == 1) {
        unexplained_crash_.clear();
        blame_next(FaultKind::Crash, process_->cause_of_death());
      } else {
        // A bot that works in batches may have died of a later request than the first unanswered.
        in_lockstep_ = true;
        unexplained_crash_ = with_stderr(
            fmt::format(
                "the bot stopped ({}) at or after {}, but not when asked one request at a time",
                process_->cause_of_death(), request),
            *process_);
      }
    }

    void blame_next(FaultKind kind, std::string reason) {
      constexpr int kMostRestarts = 32;
      replies_.failures.push_back({.turn = next_++, .kind = kind, .reason = std::move(reason)});
      if (++restarts_ == kMostRestarts) {
        replies_.stopped = fmt::format(
            "the walk stopped after restarting the bot {} times in one batch", restarts_);
      }
    }

    Bot& bot_;
    const Turns& turns_;
    Replies& replies_;
    Requests requests_;
    std::unique_ptr<BotProcess> process_;
    std::size_t next_ = 0;
    bool in_lockstep_ = false;
    int restarts_ = 0;
    std::string unexplained_crash_;
  };

  std::unique_ptr<BotProcess> take_process() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return std::make_unique<BotProcess>(options_.command);
    }
    std::unique_ptr<BotProcess> process = std::move(idle_.back());
    idle_.pop_back();
    refuse_surplus(*process);
    return process;
  }

  void keep_process(std::unique_ptr<BotProcess> process) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(process));
  }

  void refuse_surplus(BotProcess& process) const {
    const std::string_view surplus = process.surplus();
    if (surplus.empty()) return;
    fail(
        "the bot {} wrote a surplus line, {}. It must write exactly one line to stdout for each "
        "request, and anything else to stderr; --per-move reads the first line only",
        quote(options_.command), quote(surplus.substr(0, surplus.find('\n'))));
  }

  void remember_stderr(const BotProcess& process) {
    constexpr std::size_t kMostDeclared = 8;
    const std::scoped_lock lock(mutex_);
    last_words_ = process.last_stderr_lines();
    for (const std::string& assumption : process.declared_assumptions()) {
      if (declared_.size() < kMostDeclared) declared_.insert(assumption);
    }
  }

  BotOptions options_;
  Notation notation_;
  std::atomic<bool> has_answered_ = false;
  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<BotProcess>> idle_;
  std::vector<std::string> last_words_;
  std::set<std::string> declared_;
};

}  // namespace

std::unique_ptr<Strategy> make_bot(BotOptions options, Notation notation) {
  return std::make_unique<Bot>(std::move(options), std::move(notation));
}

}  // namespace notakto
