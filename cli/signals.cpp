#include "cli/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <string_view>
#include <tuple>

#include "commands/command.hpp"
#include "core/support/cleanup.hpp"
#include "core/support/fail.hpp"

namespace notakto::cli {
namespace {

std::atomic<bool> is_listening;
std::atomic<int> interruption;

void end_by(int signal) {
  clean_up_now();
  constexpr std::string_view kMessage = "\nnotakto: interrupted; no file was left half written\n";
  if (signal != SIGPIPE) std::ignore = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal) {
  const bool is_gentle = signal == SIGINT || signal == SIGTERM;
  if (!is_gentle || !is_listening || interruption.exchange(signal) != 0) end_by(signal);
}

std::atomic<bool> is_winding_up;

void on_alarm(int /*signal*/) {
  constexpr unsigned kSecondsToWindUp = 20;
  static std::atomic_flag has_waited;
  if (is_winding_up && !has_waited.test_and_set()) {
    ::alarm(kSecondsToWindUp);
    return;
  }
  clean_up_now();
  constexpr std::string_view kMessage = "notakto: --time-limit ran out before there was a result\n";
  std::ignore = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(static_cast<int>(commands::Exit::Inconclusive));
}

std::string bus_error_message;

void on_bus_error(int signal, siginfo_t* cause, void* /*context*/) {
  clean_up_now();
  if (cause->si_code != BUS_ADRERR && cause->si_code != BUS_OBJERR) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  // Several threads may fault at once. The first speaks, and ends them all.
  static std::atomic_flag has_spoken;
  while (has_spoken.test_and_set()) ::pause();
  std::ignore = ::write(STDERR_FILENO, bus_error_message.data(), bus_error_message.size());
  ::_exit(static_cast<int>(commands::Exit::BadInput));
}

}  // namespace

void hold_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) >= 0) continue;
    if (::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream) {
      fail_system("open", "/dev/null");
    }
  }
}

void blame_bus_errors_on(const std::string& file) {
  bus_error_message = "notakto: error: " + file + " was cut while in use, or its disk failed\n";
}

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
  }
  std::signal(SIGXFSZ, SIG_IGN);  // a file past its size limit then fails as on a full disk
  std::signal(SIGCHLD, SIG_DFL);  // if inherited as ignored, bots' exit codes would be lost

  blame_bus_errors_on("a file");
  struct sigaction action{};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  ::sigaction(SIGBUS, &action, nullptr);
}

std::function<bool()> start_time_limit(double seconds) {
  using Clock = std::chrono::steady_clock;
  constexpr double kLongestAlarm = 1e9;
  std::signal(SIGALRM, on_alarm);
  ::alarm(static_cast<unsigned>(std::min(std::ceil(seconds) + 1, kLongestAlarm)));
  return [seconds, began = Clock::now()] {
    if (Clock::now() - began > std::chrono::duration<double>(seconds)) is_winding_up = true;
    return is_winding_up.load();
  };
}

bool is_interrupted() {
  if (!is_listening) is_listening = true;
  return interruption != 0;
}

void stop_listening() { is_listening = false; }

void give_way() { end_by(interruption); }

}  // namespace notakto::cli
