// What must not outlive the process: bots and half-written files. Destructors see to both, but a
// signal runs no destructor, so the owners are listed here as well, for a handler to find.
#pragma once

#include <sys/types.h>

#include <cstddef>

namespace notakto {

/// Lists one thing for `clean_up_now` for as long as it lives.
class CleanupEntry {
 public:
  explicit CleanupEntry(pid_t process_group);
  /// `temporary_file` must outlive the entry.
  explicit CleanupEntry(const char* temporary_file);
  CleanupEntry(const CleanupEntry&) = delete;
  CleanupEntry& operator=(const CleanupEntry&) = delete;
  ~CleanupEntry();

 private:
  bool is_process_;
  std::size_t slot_;
};

/// Kills the listed process groups and removes the listed files. Safe in a signal handler.
void clean_up_now();

}  // namespace notakto
