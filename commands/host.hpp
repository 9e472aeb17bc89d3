// What a front end lends to a command, and how it runs one.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "commands/flags.hpp"
#include "core/support/resources.hpp"

namespace notakto::commands {

struct Host {
  /// The flags set its limit on memory. The host keeps to their time limit.
  Resources resources;
  /// The folder of notakto-http, from which the adapters are found too.
  std::filesystem::path programs;
  /// Gets the results that no file is named for.
  std::function<void(std::string_view)> print;
  bool takes_colour = false;

  /// Work that can stop without losing its findings asks this now and then. From the first call
  /// until `stop_listening`, an interruption only makes it true.
  std::function<bool()> is_interrupted;
  std::function<void()> stop_listening = [] {};
  /// Ends the run as the interruption would have, and does not return.
  std::function<void()> give_way;
};

/// Refuses flags that do not go together, or that would harm a file. It touches nothing.
void check(const Flags& flags);
/// For flags that are checked. Throws `Error` if the job cannot run.
Exit run(const Flags& flags, const Host& host);

}  // namespace notakto::commands
