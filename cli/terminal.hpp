#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

namespace notakto::cli {

/// Speaks on stderr: notices always, and a line of progress on a terminal only.
class Terminal {
 public:
  Terminal() = default;
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { clear(); }

  void progress(std::string_view task, std::uint64_t done, std::uint64_t total);
  void notice(std::string_view message);
  void clear();

  static bool stdout_takes_colour();

 private:
  using Clock = std::chrono::steady_clock;

  void erase_line();
  static bool stderr_is_terminal();

  std::mutex mutex_;
  bool shows_progress_ = stderr_is_terminal();
  std::string task_;
  Clock::time_point task_began_;
  Clock::time_point next_drawing_ = Clock::now() + std::chrono::milliseconds(500);
  std::size_t drawn_ = 0;
};

}  // namespace notakto::cli
