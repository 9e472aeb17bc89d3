// Asks the kernel what a program is waiting for. Only Linux tells.
#pragma once

#include <sys/types.h>

#include <cstdint>

namespace notakto::console {

enum class Waiting : std::uint8_t {
  /// It computes or sleeps.
  No,
  /// It would take input, but a timer will wake it too.
  AlsoForTime,
  ForInput
};

/// Of `process` and its descendants, and of the terminal `device`. Throws where /proc cannot tell.
Waiting what_is_awaited(pid_t process, dev_t device);

}  // namespace notakto::console
