#pragma once

#include <functional>
#include <string>

namespace notakto::cli {

/// Fills the place of a closed stdin, stdout or stderr, which the next file opened would take. To
/// use such a stream still fails. Call it first of all.
void hold_standard_streams();

/// From now on a signal that ends the program first kills its bots and removes half-written files.
void handle_signals();

/// To read a mapped file past where it has been cut raises SIGBUS, which ends the program with exit
/// code 2. This names the file for that message; call it before any thread starts.
void blame_bus_errors_on(const std::string& file);

/// The result tells whether the time is up. Work that does not ask is ended soon after, with exit
/// code 3.
std::function<bool()> start_time_limit(double seconds);

/// Ctrl-C and SIGTERM, as `commands::Host` describes them. A second one always ends the program.
bool is_interrupted();
void stop_listening();
void give_way();

}  // namespace notakto::cli
