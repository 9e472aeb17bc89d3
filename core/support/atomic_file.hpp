#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/cleanup.hpp"
#include "core/support/destination.hpp"
#include "core/support/file.hpp"

namespace notakto {

/// Output that replaces its target whole or not at all: written beside it, synced, then renamed.
/// The target keeps its mode, and links to it stay links. A stream (a device, a pipe, /dev/stdout)
/// cannot be replaced, and is written where it stands.
/// Open it before long work, so that a bad path costs nothing. Opening also removes what a killed
/// run left beside the same target.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& target);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  [[nodiscard]] bool is_stream() const { return temporary_.empty(); }

  void write(std::string_view text);
  void flush();
  /// For writing at offsets. A stream has none, so it gets a copy of this file at `commit`.
  [[nodiscard]] const File& file();
  /// A new file with no name, on the target's disk if it has one.
  [[nodiscard]] File scratch() const;
  /// Puts everything on disk, so that of several files none is renamed until all are safe.
  void sync();
  void commit();

 private:
  Destination target_;
  std::string temporary_;
  std::optional<CleanupEntry> listed_;
  File file_;
  std::optional<File> spool_;
  std::string buffer_;
};

}  // namespace notakto
