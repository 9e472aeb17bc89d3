#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/bot/process_group.hpp"

namespace notakto {

/// One run of a shell command that answers lines with lines. Whatever it writes, this holds a
/// bounded amount.
class BotProcess {
 public:
  using Seconds = std::chrono::duration<double>;
  static constexpr std::size_t kLongestLine = 1U << 20U;

  enum class Outcome : std::uint8_t { Answered, TimedOut, Ended, LineTooLong, Abandoned };

  /// Takes a line of output, and says whether it was one of the replies that are due.
  using Take = std::function<bool(std::string_view)>;

  struct Exchange {
    std::string_view requests;
    std::size_t replies = 0;
    /// Bounds the wait for each line.
    Seconds timeout{};
    /// The input ends after the requests.
    bool then_close = false;
    std::function<bool()> is_abandoned;
  };

  /// `variables` are NAME=VALUE, and are added to the environment.
  BotProcess(const std::string& command, std::vector<std::string> variables);

  /// Sends the requests as fast as they are read, and gives `take` lines until it has the replies.
  Outcome converse(Exchange exchange, const Take& take);
  void end_input() { input_.close(); }

  /// Output that has arrived and that no request accounts for.
  std::string_view surplus();
  /// Ends the input, and collects what is written until the process exits or a moment has passed.
  void finish();

  /// After `Outcome::Ended`: "exit code 1", or "signal 11".
  [[nodiscard]] std::string cause_of_death() const;
  /// After `Outcome::Ended`: whether it failed before reading any of its input.
  [[nodiscard]] bool never_started() const;
  [[nodiscard]] std::vector<std::string> last_stderr_lines() const;
  /// After `Outcome::Ended`: why an adapter gave up, if its last line on stderr says so.
  [[nodiscard]] std::optional<std::string> refusal() const;
  /// What an adapter says that it takes on trust, in lines at the start of its stderr.
  [[nodiscard]] std::vector<std::string> declared_assumptions() const;

 private:
  using Clock = std::chrono::steady_clock;

  /// Moves what bytes it can, waiting at most `patience`. False if none moved.
  bool pump(std::string_view& unsent, Seconds patience);
  /// Gives `take` the whole lines that have arrived, while replies are `due`. False if there were
  /// none.
  bool hand_over(std::size_t& due, const Take& take);

  Descriptor input_;
  /// Our copy of the bot's end: writes never raise SIGPIPE, and unread input can be measured.
  Descriptor input_reader_;
  Descriptor output_;
  Descriptor errors_;
  std::unique_ptr<ProcessGroup> group_;
  std::size_t bytes_sent_ = 0;
  std::string received_;
  std::string stderr_head_;
  std::string stderr_tail_;
  bool is_stderr_cut_ = false;
};

}  // namespace notakto
