#include "core/support/atomic_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "core/support/utf8.hpp"

namespace notakto {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kOutputBufferBytes = 1U << 20U;

/// Whether `name` is STEM.PROCESS-SERIAL.tmp.
bool names_temporary(std::string_view name, const std::string& stem) {
  constexpr std::string_view kEnding = ".tmp";
  if (!name.starts_with(stem + ".")) return false;
  name.remove_prefix(stem.size() + 1);
  if (!name.ends_with(kEnding)) return false;
  name.remove_suffix(kEnding.size());
  const std::vector<std::string_view> numbers = split_words(name, "-");
  return numbers.size() == 2 && name.find_first_not_of("0123456789-") == std::string_view::npos;
}

/// A writer locks its temporary file, so one without a lock was left by a killed run.
void remove_abandoned(const fs::path& stem) {
  std::error_code error;
  for (fs::directory_iterator entry(fs::absolute(stem, error).parent_path(), error), end;
       entry != end; entry.increment(error)) {
    if (!names_temporary(entry->path().filename().native(), stem.filename())) continue;
    const Descriptor file(
        ::open(entry->path().c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file.is_open() && ::flock(file.get(), LOCK_EX | LOCK_NB) == 0)
      ::unlink(entry->path().c_str());
  }
}

/// Empty for a stream.
std::string temporary_name(const Destination& target) {
  constexpr std::size_t kLongestStem = 200;  // a whole name may have 255 bytes
  static std::atomic<unsigned> serial;
  std::error_code ignored;
  if (target.is_open_stream) return {};
  if (fs::exists(target.path, ignored) && !fs::is_regular_file(target.path, ignored)) return {};
  const fs::path stem =
      target.path.parent_path() / cut_to(target.path.filename().native(), kLongestStem);
  remove_abandoned(stem);
  // A run in another container may have the same process number.
  for (;;) {
    std::string name = fmt::format("{}.{}-{}.tmp", stem.string(), ::getpid(), serial++);
    if (!fs::exists(name, ignored)) return name;
  }
}

/// Opening /dev/fd/N afresh would lose its offset, and that it appends.
Descriptor open_stream(const Destination& target) {
  if (!target.descriptor) {
    return Descriptor(::open(target.path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  }
  // One that closes on exec was not inherited: it is some other file of ours.
  const int number = *target.descriptor;
  if (!is_open_for_writing(number) || (::fcntl(number, F_GETFD) & FD_CLOEXEC) != 0) {
    errno = EBADF;
    return {};
  }
  return Descriptor(::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

Descriptor open_replacement(const fs::path& target, const std::string& temporary) {
  constexpr int kFlags = O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC;
  struct stat old{};
  if (::stat(target.c_str(), &old) != 0) {
    return errno == ENOENT ? Descriptor(::open(temporary.c_str(), kFlags, 0666)) : Descriptor();
  }
  if (::access(target.c_str(), W_OK) != 0) return {};
  Descriptor file(::open(temporary.c_str(), kFlags, 0600));
  if (!file.is_open()) return file;
  // Only root can give a file away. The old group's rights must not pass to another group.
  const bool keeps_group = ::fchown(file.get(), old.st_uid, old.st_gid) == 0 ||
                           ::fchown(file.get(), static_cast<uid_t>(-1), old.st_gid) == 0;
  ::fchmod(file.get(), old.st_mode & (keeps_group ? 0777U : 0707U));
  return file;
}

File open_output(const Destination& target, const std::string& temporary, std::string name) {
  Descriptor descriptor =
      temporary.empty() ? open_stream(target) : open_replacement(target.path, temporary);
  if (!descriptor.is_open()) fail_system("write", name);
  if (!temporary.empty()) ::flock(descriptor.get(), LOCK_EX | LOCK_NB);
  return {std::move(descriptor), std::move(name)};
}

File open_nameless(const fs::path& folder, const std::string& output) {
  std::string path = (folder / "notakto-XXXXXX").string();
  std::string name = fmt::format("the temporary copy of {} in {}", output, folder.string());
  Descriptor descriptor(::mkstemp(path.data()));
  if (!descriptor.is_open()) fail_system("write", name);
  ::unlink(path.c_str());
  ::fcntl(descriptor.get(), F_SETFD, FD_CLOEXEC);
  return {std::move(descriptor), std::move(name)};
}

void append_all(const File& source, const File& stream) {
  std::vector<std::byte> buffer;
  for (std::uint64_t at = 0, size = source.size(); at < size; at += buffer.size()) {
    buffer.resize(std::min<std::uint64_t>(kOutputBufferBytes, size - at));
    if (!source.read_at(at, buffer)) fail("{} is cut short", source.name());
    stream.append(buffer);
  }
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& target)
    : target_(destination_of(target)),
      temporary_(temporary_name(target_)),
      listed_(std::in_place, temporary_.c_str()),
      file_(open_output(target_, temporary_, target.string())) {}

AtomicFile::~AtomicFile() {
  if (listed_ && !is_stream()) ::unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() >= kOutputBufferBytes) flush();
}

void AtomicFile::flush() {
  file_.append(std::as_bytes(std::span(buffer_)));
  buffer_.clear();
}

const File& AtomicFile::file() {
  if (!is_stream()) return file_;
  if (!spool_) spool_ = scratch();
  return *spool_;
}

File AtomicFile::scratch() const {
  return open_nameless(
      is_stream() ? fs::temp_directory_path() : fs::absolute(target_.path).parent_path(), name());
}

void AtomicFile::sync() {
  flush();
  if (!is_stream()) file_.sync();
}

void AtomicFile::commit() {
  sync();
  if (spool_) append_all(*spool_, file_);
  if (is_stream()) return;
  if (std::rename(temporary_.c_str(), target_.path.c_str()) != 0) fail_system("write", name());
  listed_.reset();
  File(fs::absolute(target_.path).parent_path(), O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace notakto
