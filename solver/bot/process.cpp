#include "solver/bot/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <thread>
#include <utility>

#include "core/support/fail.hpp"
#include "core/support/system_calls.hpp"
#include "core/support/text.hpp"
#include "core/support/utf8.hpp"

namespace notakto {
namespace {

constexpr std::size_t kStderrTailBytes = 4096;
constexpr std::string_view kAssumesTag = "notakto-assumes: ";
/// An exit shows on no pipe if a grandchild holds them open, so it is looked for this often.
constexpr BotProcess::Seconds kTick{0.05};
/// How long a bot gets to exit once its input has ended.
constexpr BotProcess::Seconds kGrace{0.5};

/// A bot that flushes every line would wake us for each, and pay for the waking. Once replies are
/// flowing and many are still due, a nap lets them gather.
void let_replies_gather(std::size_t arrived, std::size_t due) {
  constexpr std::size_t kMany = 128;
  constexpr std::chrono::microseconds kNap(100);
  if (arrived > 0 && arrived < kMany && due > kMany) std::this_thread::sleep_for(kNap);
}

}  // namespace

BotProcess::BotProcess(const std::string& command, std::vector<std::string> variables) {
  Pipe input = system_calls().open_pipe();
  Pipe output = system_calls().open_pipe();
  Pipe errors = system_calls().open_pipe();
  group_ = std::make_unique<ProcessGroup>(
      command, std::array{input.reader.get(), output.writer.get(), errors.writer.get()},
      std::move(variables));
  input_ = std::move(input.writer);
  input_reader_ = std::move(input.reader);
  output_ = std::move(output.reader);
  errors_ = std::move(errors.reader);
  for (const Descriptor* end : {&input_, &output_, &errors_})
    ::fcntl(end->get(), F_SETFL, O_NONBLOCK);
}

bool BotProcess::pump(std::string_view& unsent, Seconds patience) {
  std::array<pollfd, 3> ends{
      {{.fd = unsent.empty() ? -1 : input_.get(), .events = POLLOUT, .revents = 0},
       {.fd = output_.get(), .events = POLLIN, .revents = 0},
       {.fd = errors_.get(), .events = POLLIN, .revents = 0}}};
  if (::poll(ends.data(), ends.size(), static_cast<int>(std::ceil(patience.count() * 1000))) <= 0) {
    return false;
  }
  if (ends[0].revents != 0) {
    const ssize_t sent = std::max<ssize_t>(0, ::write(input_.get(), unsent.data(), unsent.size()));
    unsent.remove_prefix(sent);
    bytes_sent_ += sent;
  }
  if (ends[1].revents != 0) read_some(output_, received_);
  if (ends[2].revents != 0) {
    const std::size_t held = stderr_tail_.size();
    read_some(errors_, stderr_tail_);
    stderr_head_.append(stderr_tail_, held, kStderrTailBytes - stderr_head_.size());
    const std::size_t surplus =
        stderr_tail_.size() - std::min(stderr_tail_.size(), kStderrTailBytes);
    is_stderr_cut_ |= surplus != 0;
    stderr_tail_.erase(0, cut_to(stderr_tail_, surplus).size());
  }
  return true;
}

bool BotProcess::hand_over(std::size_t& due, const Take& take) {
  std::string_view rest = received_;
  for (std::size_t end = rest.find('\n'); due > 0 && end != std::string_view::npos;
       end = rest.find('\n')) {
    due -= take(rest.substr(0, end)) ? 1 : 0;
    rest.remove_prefix(end + 1);
  }
  const std::size_t used = received_.size() - rest.size();
  received_.erase(0, used);
  return used != 0;
}

BotProcess::Outcome BotProcess::converse(Exchange exchange, const Take& take) {
  auto& [requests, replies, timeout, then_close, is_abandoned] = exchange;
  for (Clock::time_point last_reply = Clock::now();;) {
    const std::size_t due = replies;
    if (hand_over(replies, take)) last_reply = Clock::now();
    if (replies == 0) return Outcome::Answered;
    if (received_.size() > kLongestLine) return Outcome::LineTooLong;
    if (is_abandoned && is_abandoned()) return Outcome::Abandoned;
    let_replies_gather(due - replies, replies);

    if (!output_.is_open()) {
      if (received_.empty()) {
        finish();
        return Outcome::Ended;
      }
      received_ += '\n';  // a last line needs no line end
      continue;
    }
    const Seconds left = timeout - (Clock::now() - last_reply);
    if (left <= Seconds::zero()) return Outcome::TimedOut;
    if (!pump(requests, std::min(left, kTick)) && group_->has_exited() &&
        !pump(requests, Seconds::zero())) {
      output_.close();
    }
    if (then_close && requests.empty()) input_.close();
  }
}

std::string_view BotProcess::surplus() {
  std::string_view nothing;
  pump(nothing, Seconds::zero());
  return received_;
}

void BotProcess::finish() {
  constexpr Seconds kGlance{0.001};
  input_.close();
  std::string_view nothing;
  for (const Clock::time_point began = Clock::now();
       Clock::now() - began < kGrace && received_.empty();) {
    const bool exited = group_->has_exited();
    if (!pump(nothing, exited ? Seconds::zero() : kGlance) && exited) return;
  }
}

std::string BotProcess::cause_of_death() const {
  return group_->cause_of_death().value_or("it closed its output");
}

bool BotProcess::never_started() const {
  int unread = 0;
  ::ioctl(input_reader_.get(), FIONREAD, &unread);
  return std::cmp_equal(unread, bytes_sent_);
}

std::optional<std::string> BotProcess::refusal() const {
  constexpr std::string_view kTag = "notakto-error: ";
  const std::vector<std::string_view> lines = split_words(stderr_tail_, "\r\n");
  if (lines.empty() || !lines.back().starts_with(kTag)) return std::nullopt;
  return printable(lines.back().substr(kTag.size()));
}

std::vector<std::string> BotProcess::declared_assumptions() const {
  std::vector<std::string> declared;
  for (const std::string_view line : split_words(stderr_head_, "\r\n")) {
    if (line.starts_with(kAssumesTag))
      declared.push_back(printable(line.substr(kAssumesTag.size())));
  }
  return declared;
}

std::vector<std::string> BotProcess::last_stderr_lines() const {
  constexpr std::size_t kLines = 10;
  constexpr std::size_t kLineBytes = 300;
  auto all = split_words(stderr_tail_, "\r\n");
  std::erase_if(all, [](std::string_view line) { return line.starts_with(kAssumesTag); });
  std::vector<std::string> lines;
  if (all.size() > kLines || is_stderr_cut_) lines.emplace_back("[earlier output is cut]");
  for (const std::string_view line : std::span(all).last(std::min(all.size(), kLines))) {
    lines.push_back(printable(cut_to(line, kLineBytes)) +
                    (line.size() > kLineBytes ? " [line is cut]" : ""));
  }
  return lines;
}

}  // namespace notakto
