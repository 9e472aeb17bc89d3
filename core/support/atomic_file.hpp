#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/cleanup.hpp"
#include "core/support/file.hpp"

namespace notakto {

/// Output that replaces its target whole or not at all: written beside it, synced, then renamed.
/// Open it before long work, so that a bad path costs nothing.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& target);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view text);
  /// For writing at offsets.
  [[nodiscard]] const File& file() const { return file_; }
  /// Puts everything on disk, so that of several files none is renamed until all are safe.
  void sync();
  void commit();

 private:
  void flush();

  std::filesystem::path target_;
  std::string temporary_;  // empty for a device or a pipe, which cannot be replaced
  std::optional<CleanupEntry> listed_;
  File file_;
  std::string buffer_;
};

}  // namespace notakto
