#pragma once

#include <functional>
#include <string>

namespace notakto::cli {

/// From now on a signal that ends the program first kills its bots and removes half-written files.
void handle_signals();

/// To read a mapped file past where it has been cut raises SIGBUS, which ends the program with exit
/// code 2. This names the file for that message; call it before any thread starts.
void blame_bus_errors_on(const std::string& file);

/// The result tells whether the time is up. Work that does not ask is ended soon after, with exit
/// code 3.
std::function<bool()> start_time_limit(double seconds);

/// While one lives, the first Ctrl-C or SIGTERM only asks the work to stop, so that its findings
/// are not lost.
class GentleInterrupt {
 public:
  GentleInterrupt();
  GentleInterrupt(const GentleInterrupt&) = delete;
  GentleInterrupt& operator=(const GentleInterrupt&) = delete;
  ~GentleInterrupt();

  /// The work calls this now and then. Until its first call, Ctrl-C ends the program at once.
  static bool poll();
  [[nodiscard]] static bool has_come();
  /// Ends the program as that signal would have.
  static void give_way();
};

}  // namespace notakto::cli
