// Keeps a run from harming the user's files.
#pragma once

#include <cstdint>
#include <filesystem>

#include "commands/flags.hpp"
#include "core/support/file.hpp"

namespace notakto::commands {

/// Refuses a run in which an output is also an input or another output, by any name or link, or
/// whose results have nowhere to go. It touches nothing.
void refuse_shared_files(const Flags& flags);

/// Whether `path` is where stdout goes.
bool is_standard_output(const std::filesystem::path& path);

/// A file that is mapped. If it is cut or rewritten, reading it can give wrong bits and no signal.
class MappedInput {
 public:
  explicit MappedInput(const std::filesystem::path& path);

  void require_unchanged() const;

 private:
  File file_;
  std::uint64_t size_;
  std::int64_t modified_;
};

}  // namespace notakto::commands
