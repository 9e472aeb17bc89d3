#pragma once

#include <sys/types.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/support/cleanup.hpp"
#include "core/support/file.hpp"

namespace notakto {

/// One run of a shell command. It and all its children are killed when this is destroyed, or when
/// the program dies.
class ProcessGroup {
 public:
  /// `files` become its descriptors from 0 up. `variables` are NAME=VALUE, and are added to the
  /// environment.
  ProcessGroup(const std::string& command, std::span<const int> files,
               std::vector<std::string> variables);
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup() { stop(); }

  [[nodiscard]] pid_t shell() const { return shell_; }
  bool has_exited();
  /// Once it has exited: "exit code 1", or "signal 11".
  [[nodiscard]] std::optional<std::string> cause_of_death() const;
  [[nodiscard]] bool has_succeeded() const { return status_ == 0; }

 private:
  void stop();

  Descriptor guard_pipe_;
  pid_t group_ = 0;
  pid_t shell_ = 0;
  std::optional<CleanupEntry> listed_;
  std::optional<int> status_;
};

/// Appends what has arrived, and closes `source` at its end.
void read_some(Descriptor& source, std::string& into);

}  // namespace notakto
