#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <iostream>

#include "check.hpp"

namespace {

constexpr std::string_view kUsage = R"(Usage: notakto-check FILE

Confirms a certificate or a saved solution by local rules alone, and prints what it has confirmed.
Exit codes: 0 valid, 1 invalid, 2 unreadable.

Examples:
  notakto verify rev-b --certificate proof.txt && notakto-check proof.txt
  notakto solve 6x6 --save 6x6.table && notakto-check 6x6.table
  notakto quotient 4x4 --certificate proof.txt && notakto-check proof.txt
)";

constexpr std::string_view kEraseLine = "\r\x1B[K";

/// Mapped until the process ends.
class MappedFile {
 public:
  explicit MappedFile(const char* path) : file_(::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (file_ < 0 || ::fstat(file_, &opened_) != 0) throw check::Unreadable(std::strerror(errno));
    if (!S_ISREG(opened_.st_mode) || opened_.st_size == 0)
      throw check::Unreadable("it is empty, or not a regular file");
    const auto size = static_cast<std::size_t>(opened_.st_size);
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file_, 0);
    if (start == MAP_FAILED) throw check::Unreadable(std::strerror(errno));
    bytes_ = {static_cast<const std::byte*>(start), size};
  }

  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

  /// A mapping follows its file, so no finding stands if that has been written to.
  void require_unchanged() const {
    struct stat now{};
    if (::fstat(file_, &now) != 0 || now.st_size != opened_.st_size ||
        now.st_mtim.tv_sec != opened_.st_mtim.tv_sec ||
        now.st_mtim.tv_nsec != opened_.st_mtim.tv_nsec) {
      throw check::Unreadable("it changed while it was being read");
    }
  }

 private:
  int file_;
  struct stat opened_{};
  std::span<const std::byte> bytes_;
};

/// Touching a mapped page that is no longer in the file raises SIGBUS.
void exit_if_cut(const std::string& complaint) {
  static std::string message;
  message = (::isatty(STDERR_FILENO) != 0 ? std::string(kEraseLine) : "") + complaint +
            "it was cut short, or its disk failed, while it was being read\n";
  std::signal(SIGBUS, [](int) {
    static std::atomic_flag said;
    while (said.test_and_set()) ::pause();  // another thread is about to exit
    [[maybe_unused]] const auto written = ::write(STDERR_FILENO, message.data(), message.size());
    ::_exit(2);
  });
}

/// One line on a terminal, redrawn ten times a second and erased at the end.
class ProgressLine {
 public:
  ~ProgressLine() {
    if (is_drawn_) std::cerr << kEraseLine;
  }

  void show(std::string_view stage, double share) {
    if (!is_terminal_ || Clock::now() - last_ < std::chrono::milliseconds(100)) return;
    last_ = Clock::now();
    is_drawn_ = true;
    std::cerr << std::string(kEraseLine) + "Checking: " + std::string(stage) + " " +
                     std::to_string(static_cast<int>(100 * share)) + "%";
  }

 private:
  using Clock = std::chrono::steady_clock;
  bool is_terminal_ = ::isatty(STDERR_FILENO) != 0;
  bool is_drawn_ = false;
  Clock::time_point last_ = Clock::now();
};

std::string confirm_file(const char* path) {
  const MappedFile file(path);
  ProgressLine line;
  std::string confirmed;
  try {
    confirmed = check::confirm(file.bytes(), std::bind_front(&ProgressLine::show, &line));
  } catch (const std::exception&) {
    file.require_unchanged();
    throw;
  }
  file.require_unchanged();
  return confirmed;
}

}  // namespace

int main(int argc, char** argv) {
  std::string path = argc == 2 ? argv[1] : "";
  if (path == "--help" || path == "-h" || path == "--version") {
    std::cout << (path == "--version" ? "notakto-check " NOTAKTO_VERSION "\n" : kUsage);
    return 0;
  }
  if (argc != 2) {
    std::cerr << kUsage;
    return 2;
  }
  std::ranges::replace_if(path, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  const std::string complaint = "notakto-check: cannot read " + path + ": ";
  exit_if_cut(complaint);
  try {
    const std::string confirmed = confirm_file(argv[1]);
    std::cout << "VALID. " << confirmed << '\n';
    return 0;
  } catch (const check::Invalid& error) {
    std::cout << "INVALID. " << path << ": " << error.what() << '\n';
    return 1;
  } catch (const std::exception& error) {
    std::cerr << complaint << error.what() << '\n';
    return 2;
  }
}
