#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "notakto/types.hpp"

namespace notakto {

/// Most of the memory that the machine, or this process's cgroup, allows.
std::uint64_t default_memory_limit();

/// A job that will take longer says so at its start.
constexpr double kLongJobSeconds = 10;

/// What a long job may use, and how it speaks: library code never prints.
struct Resources {
  std::uint64_t max_memory = default_memory_limit();
  /// `done` of `total` units of `task` are finished. An unknown total is 0.
  std::function<void(std::string_view task, std::uint64_t done, std::uint64_t total)> progress =
      [](std::string_view, std::uint64_t, std::uint64_t) {};
  /// Something that the user should know before the job ends.
  std::function<void(const Message&)> notice = [](const Message&) {};
  /// Any thread may ask. Once it is true, a walk ends with what it has found.
  std::function<bool()> is_cancelled = [] { return false; };
  /// Whether it is the time limit that cancels, and not the user.
  std::function<bool()> is_out_of_time = [] { return false; };

  [[nodiscard]] bool allows(double bytes) const { return bytes <= static_cast<double>(max_memory); }
  /// Refuses a job that does not fit, with the size that it needs.
  void require(double bytes, const Message& job) const;
  void require(double bytes, std::string_view job) const {
    require(bytes, Message{{std::string(job)}});
  }
};

}  // namespace notakto
