// Runs a program behind a pseudo-terminal, so that it flushes its lines as it would for a person.
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include "core/support/fail.hpp"
#include "solver/bot/console/terminal.hpp"
#include "solver/bot/console/waiting.hpp"
#include "solver/bot/process_group.hpp"

namespace notakto::console {
namespace {

bool is_readable(const Descriptor& file) {
  pollfd end{.fd = file.get(), .events = POLLIN, .revents = 0};
  return ::poll(&end, 1, 0) > 0;
}

class PseudoTerminal : public Terminal, public std::enable_shared_from_this<PseudoTerminal> {
 public:
  explicit PseudoTerminal(const std::string& command)
      : ours_(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    std::array<char, 128> name{};
    if (!ours_.is_open() || ::grantpt(ours_.get()) != 0 || ::unlockpt(ours_.get()) != 0 ||
        ::ptsname_r(ours_.get(), name.data(), name.size()) != 0)
      fail_system("open", "a pseudo-terminal");
    theirs_ = Descriptor(::open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    struct stat status{};
    termios modes{};
    if (::fstat(theirs_.get(), &status) != 0 || ::tcgetattr(theirs_.get(), &modes) != 0)
      fail_system("open", name.data());
    device_ = status.st_rdev;
    modes.c_lflag &= ~static_cast<tcflag_t>(ECHO);
    ::tcsetattr(theirs_.get(), TCSANOW, &modes);
    const winsize size{.ws_row = 50, .ws_col = 200, .ws_xpixel = 0, .ws_ypixel = 0};
    ::ioctl(theirs_.get(), TIOCSWINSZ, &size);
    group_ = std::make_unique<ProcessGroup>(command,
                                            std::array{theirs_.get(), theirs_.get(), theirs_.get()},
                                            std::vector<std::string>{"TERM=dumb"});
  }

  std::vector<Screen> obey(const Order& order) override {
    if (order.line) {
      const std::string typed = *order.line + '\n';
      if (::write(ours_.get(), typed.data(), typed.size()) < 0) fail_system("type", "a move");
    }
    Screen screen{.scripts = {""}};
    screen.end = read_screen(order, screen.text);
    if (screen.end == Screen::End::Prompt) screen.terminal = shared_from_this();
    if (screen.end == Screen::End::Crash) screen.error = group_->cause_of_death().value_or("");
    return {std::move(screen)};
  }

 private:
  Waiting what_it_awaits() {
    if (group_->has_exited() || is_readable(theirs_)) return Waiting::No;
    return what_is_awaited(group_->shell(), device_);
  }

  Screen::End read_screen(const Order& order, std::string& text) {
    using Clock = std::chrono::steady_clock;
    constexpr Clock::duration kShortestNap = std::chrono::microseconds(20);
    constexpr Clock::duration kLongestNap = std::chrono::milliseconds(10);
    for (const Clock::time_point began = Clock::now(); true;) {
      // In this order, it has taken all that we typed, and we get all that it wrote before waiting.
      const bool has_exited = group_->has_exited();
      const Waiting waiting = what_it_awaits();
      const std::size_t earlier = text.size();
      while (text.size() <= kLongestScreen && is_readable(ours_)) read_some(ours_, text);
      const Clock::duration waited = Clock::now() - began;
      if (text.size() > kLongestScreen) return Screen::End::Flood;
      if (has_exited) return group_->has_succeeded() ? Screen::End::Exit : Screen::End::Crash;
      if (waiting == Waiting::ForInput) return Screen::End::Prompt;
      if (waited > order.timeout)
        return waiting == Waiting::AlsoForTime ? Screen::End::Prompt : Screen::End::Hang;
      if (order.is_abandoned && order.is_abandoned()) return Screen::End::Abandoned;
      if (text.size() == earlier)
        std::this_thread::sleep_for(std::clamp(waited / 8, kShortestNap, kLongestNap));
    }
  }

  Descriptor ours_;
  /// Our copy of its end, on which input that it has not read yet shows.
  Descriptor theirs_;
  dev_t device_ = 0;
  std::unique_ptr<ProcessGroup> group_;
};

class TerminalProgram : public Program {
 public:
  explicit TerminalProgram(std::string command) : command_(std::move(command)) {}

  // A program may take long to start, so the next one starts while this one plays.
  std::shared_ptr<Terminal> start() override {
    std::shared_ptr<Terminal> started =
        next_ ? std::move(next_) : std::make_shared<PseudoTerminal>(command_);
    if (++starts_ > 2) next_ = std::make_shared<PseudoTerminal>(command_);
    return started;
  }
  [[nodiscard]] bool forks() const override { return false; }

 private:
  std::string command_;
  std::shared_ptr<Terminal> next_;
  std::uint64_t starts_ = 0;
};

}  // namespace

std::unique_ptr<Program> behind_terminal(std::string command) {
  return std::make_unique<TerminalProgram>(std::move(command));
}

}  // namespace notakto::console
