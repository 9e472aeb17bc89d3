#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "core/support/text.hpp"

namespace notakto::cli {

bool Terminal::stderr_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

bool Terminal::stdout_takes_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return ::isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');
}

void Terminal::progress(std::string_view task, std::uint64_t done, std::uint64_t total) {
  if (!shows_progress_) return;
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (task != task_) {
    task_ = task;
    task_began_ = now;
  }
  if (now < next_drawing_ || done == 0) return;
  next_drawing_ = now + std::chrono::milliseconds(200);
  std::string line = fmt::format("{}: {}", task, with_commas(done));
  if (total != 0) {
    const double share = static_cast<double>(done) / static_cast<double>(total);
    const double spent = std::chrono::duration<double>(now - task_began_).count();
    line = fmt::format("{}: {:.1f}%, about {} left", task, 100 * share,
                       duration_text(spent * (1 - share) / share));
  }
  std::fputs(fmt::format("\r{:<{}}", line, drawn_).c_str(), stderr);
  drawn_ = line.size();
}

void Terminal::erase_line() {
  if (drawn_ != 0) std::fputs(fmt::format("\r{:{}}\r", "", drawn_).c_str(), stderr);
  drawn_ = 0;
}

void Terminal::clear() {
  const std::scoped_lock lock(mutex_);
  erase_line();
}

void Terminal::notice(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  erase_line();
  // A message may hold lines to paste.
  std::string text = "notakto: ";
  for (std::size_t end = 0; end != std::string_view::npos; message.remove_prefix(end + 1))
    text += printable(message.substr(0, end = message.find('\n'))) + '\n';
  std::fputs(text.c_str(), stderr);
}

}  // namespace notakto::cli
