// Every call that only Linux has, each with a twin for other POSIX systems.
#pragma once

#include <cstddef>
#include <filesystem>
#include <shared_mutex>
#include <span>
#include <string_view>

#include "core/support/cgroups.hpp"
#include "core/support/file.hpp"

namespace notakto {

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

struct SystemCalls {
  /// No child process inherits its ends, and neither has the number of a standard stream.
  Pipe (*open_pipe)();
  /// Two hints, which change no result. After the first, transfers must be whole, aligned pages.
  void (*bypass_page_cache)(const File& file);
  void (*prefer_huge_pages)(std::span<std::byte> memory);
  /// Lets a batch reuse the last one's memory. It holds for the whole process: for programs only.
  void (*keep_freed_memory)();
  /// The file of this program, whose argv[0] was `name`. Empty if it cannot be found.
  std::filesystem::path (*program_file)(std::string_view name);
  /// Whether `folder`, which is canonical, holds the open descriptors of some process.
  bool (*lists_descriptors)(const std::filesystem::path& folder);
  GroupLimits (*group_limits)();
};

/// The best that this system has.
const SystemCalls& system_calls();
const SystemCalls& portable_system_calls();

/// Hold it, shared, to start a child process: a portable pipe can be inherited for a moment.
std::shared_mutex& child_process_gate();

/// When the content last changed, in nanoseconds.
std::int64_t modification_time(const File& file);
char** process_environment();

}  // namespace notakto
