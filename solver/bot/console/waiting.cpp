#include "solver/bot/console/waiting.hpp"

#include "core/support/fail.hpp"

#ifdef __linux__

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/support/file.hpp"
#include "core/support/text.hpp"

namespace notakto::console {
namespace {

/// Empty if it cannot be read, as when its process has just ended.
std::string proc_text(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> buffer;
  const ssize_t got = file.is_open() ? ::read(file.get(), buffer.data(), buffer.size()) : 0;
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0))};
}

/// A thread that is blocked in a system call, from its file `syscall`; see proc(5).
class BlockedCall {
 public:
  BlockedCall(std::string task, const std::string& text, dev_t device)
      : task_(std::move(task)), device_(device) {
    char* rest = nullptr;
    number_ = std::strtol(text.c_str(), &rest, 0);
    for (std::uint64_t& argument : arguments_) argument = std::strtoull(rest, &rest, 0);
  }

  [[nodiscard]] Waiting waiting() const {
    const auto& [first, second, third, fourth, fifth] = arguments_;
    switch (number_) {
      case SYS_read:
      case SYS_readv:
        return verdict(is_terminal(first), true);
#ifdef SYS_poll
      case SYS_poll:
        return verdict(polls_terminal(), static_cast<int>(third) < 0);
      case SYS_select:
#endif
      case SYS_pselect6:
        return verdict(selects_terminal(), fifth == 0);
      case SYS_ppoll:
        return verdict(polls_terminal(), third == 0);
#ifdef SYS_epoll_wait
      case SYS_epoll_wait:
#endif
      case SYS_epoll_pwait:
        return verdict(watches_terminal(), static_cast<int>(fourth) < 0);
      default:
        return Waiting::No;
    }
  }

 private:
  static Waiting verdict(bool wants_input, bool has_no_timer) {
    if (!wants_input) return Waiting::No;
    return has_no_timer ? Waiting::ForInput : Waiting::AlsoForTime;
  }

  [[nodiscard]] bool is_terminal(std::uint64_t descriptor) const {
    struct stat status{};
    return ::stat(fmt::format("{}/fd/{}", task_, static_cast<int>(descriptor)).c_str(), &status) ==
               0 &&
           S_ISCHR(status.st_mode) && status.st_rdev == device_;
  }

  /// Zeros where its memory cannot be read.
  template <typename Item>
  [[nodiscard]] std::vector<Item> items_at(std::uint64_t address, std::size_t count) const {
    std::vector<Item> items(count);
    const Descriptor memory(::open((task_ + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
    std::ignore =
        ::pread(memory.get(), items.data(), count * sizeof(Item), static_cast<off_t>(address));
    return items;
  }

  [[nodiscard]] bool polls_terminal() const {
    constexpr std::uint64_t kMostPolled = 64;
    return std::ranges::any_of(
        items_at<pollfd>(arguments_[0], std::min(arguments_[1], kMostPolled)),
        [&](const pollfd& item) { return (item.events & POLLIN) != 0 && is_terminal(item.fd); });
  }

  [[nodiscard]] bool selects_terminal() const {
    std::uint64_t selected = items_at<std::uint64_t>(arguments_[1], 1)[0];
    while (selected != 0 && !is_terminal(std::countr_zero(selected))) selected &= selected - 1;
    return selected != 0;
  }

  /// Its lines are "tfd: 17 events: 19 data: ...", with the events in hexadecimal.
  [[nodiscard]] bool watches_terminal() const {
    const std::string text =
        proc_text(fmt::format("{}/fdinfo/{}", task_, static_cast<int>(arguments_[0])));
    return std::ranges::any_of(split_words(text, "\n"), [&](std::string_view line) {
      const std::vector<std::string_view> words = split_words(line, " \t");
      return words.size() > 3 && words[0] == "tfd:" &&
             (std::strtoul(std::string(words[3]).c_str(), nullptr, 16) & POLLIN) != 0 &&
             is_terminal(parse_number(words[1]).value_or(0));
    });
  }

  std::string task_;
  dev_t device_;
  long number_ = 0;
  std::array<std::uint64_t, 5> arguments_{};
};

/// The most that any of its threads waits for. Nothing if one of them is at work.
std::optional<Waiting> survey(std::uint64_t process, dev_t device, int& threads) {
  Waiting most = Waiting::No;
  std::error_code error;
  for (std::filesystem::directory_iterator task(fmt::format("/proc/{}/task", process), error), end;
       task != end; task.increment(error)) {
    const std::string folder = task->path();
    const std::string call = proc_text(folder + "/syscall");
    if (call.empty()) continue;
    if (call.starts_with("running")) return std::nullopt;
    ++threads;
    most = std::max(most, BlockedCall(folder, call, device).waiting());
    const std::string children = proc_text(folder + "/children");
    for (const std::string_view child : split_words(children, " ")) {
      const std::optional<Waiting> below = survey(parse_number(child).value_or(0), device, threads);
      if (!below) return std::nullopt;
      most = std::max(most, *below);
    }
  }
  return most;
}

}  // namespace

Waiting what_is_awaited(pid_t process, dev_t device) {
  static const bool kernel_tells = !proc_text("/proc/thread-self/syscall").empty() &&
                                   std::filesystem::exists("/proc/thread-self/children");
  if (!kernel_tells)
    fail("this system's /proc does not show when a console program waits for input");
  int threads = 0;
  const Waiting first = survey(process, device, threads).value_or(Waiting::No);
  // One thread may have handed the input to another while we looked from one to the next.
  if (first == Waiting::No || threads == 1) return first;
  return std::min(first, survey(process, device, threads).value_or(Waiting::No));
}

}  // namespace notakto::console

#else

notakto::console::Waiting notakto::console::what_is_awaited(pid_t /*process*/, dev_t /*device*/) {
  fail("only Linux shows when a console program waits for input; a Python 3 script works here");
}

#endif
