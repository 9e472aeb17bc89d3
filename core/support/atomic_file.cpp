#include "core/support/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>

#include "core/support/fail.hpp"

namespace notakto {
namespace {

namespace fs = std::filesystem;

/// A link keeps pointing at the new content.
fs::path behind_links(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) ? fs::canonical(path) : path;
}

std::string temporary_name(const fs::path& target) {
  static std::atomic<unsigned> serial;
  std::error_code ignored;
  if (fs::exists(target, ignored) && !fs::is_regular_file(target, ignored)) return {};
  return fmt::format("{}.{}-{}.tmp", target.string(), ::getpid(), serial++);
}

File open_output(const fs::path& target, const std::string& temporary) {
  std::string name = target.string();
  Descriptor descriptor(
      temporary.empty() ? ::open(name.c_str(), O_WRONLY | O_CLOEXEC)
                        : ::open(temporary.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!descriptor.is_open()) fail_system("write", name);
  return {std::move(descriptor), std::move(name)};
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& target)
    : target_(behind_links(target)),
      temporary_(temporary_name(target_)),
      listed_(std::in_place, temporary_.c_str()),
      file_(open_output(target, temporary_)) {}

AtomicFile::~AtomicFile() {
  if (listed_ && !temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view text) {
  constexpr std::size_t kBufferBytes = 1U << 20U;
  buffer_ += text;
  if (buffer_.size() >= kBufferBytes) flush();
}

void AtomicFile::flush() {
  file_.append(std::as_bytes(std::span(buffer_)));
  buffer_.clear();
}

void AtomicFile::sync() {
  flush();
  if (!temporary_.empty()) file_.sync();
}

void AtomicFile::commit() {
  sync();
  if (temporary_.empty()) return;
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail_system("write", file_.name());
  listed_.reset();
  File(fs::absolute(target_).parent_path(), O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace notakto
