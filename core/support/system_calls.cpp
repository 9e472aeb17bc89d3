#include "core/support/system_calls.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <mutex>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifndef __linux__
extern char** environ;
#endif

namespace notakto {
namespace {

/// A copy that no child inherits. The standard streams' numbers are free if the caller closed them.
Descriptor private_copy(const Descriptor& end) {
  Descriptor copy(::fcntl(end.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  if (!copy.is_open()) fail_system("open", "a pipe");
  return copy;
}

Pipe open_portable_pipe() {
  const std::scoped_lock no_child_starts(child_process_gate());
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) fail_system("open", "a pipe");
  const Pipe inheritable{Descriptor(ends[0]), Descriptor(ends[1])};
  return {private_copy(inheritable.reader), private_copy(inheritable.writer)};
}

/// Looks for it as a shell does.
std::filesystem::path find_program(std::string_view name) {
  std::error_code missing;
  if (name.find('/') != std::string_view::npos) return std::filesystem::canonical(name, missing);
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split_words(folders != nullptr ? folders : "", ":")) {
    const std::filesystem::path file = std::filesystem::path(folder) / name;
    if (std::filesystem::is_regular_file(file, missing) && ::access(file.c_str(), X_OK) == 0) {
      return std::filesystem::canonical(file, missing);
    }
  }
  return {};
}

bool is_own_descriptor_folder(const std::filesystem::path& folder) {
  std::error_code missing;
  return folder == std::filesystem::canonical("/dev/fd", missing) && !missing;
}

constexpr SystemCalls kPortableCalls{.open_pipe = open_portable_pipe,
                                     .bypass_page_cache = [](const File&) {},
                                     .prefer_huge_pages = [](std::span<std::byte>) {},
                                     .keep_freed_memory = [] {},
                                     .program_file = find_program,
                                     .lists_descriptors = is_own_descriptor_folder,
                                     .group_limits = [] { return GroupLimits(); }};

#ifdef __linux__
Pipe open_linux_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("open", "a pipe");
  Pipe pipe{Descriptor(ends[0]), Descriptor(ends[1])};
  for (Descriptor* end : {&pipe.reader, &pipe.writer}) {
    if (end->get() <= STDERR_FILENO) *end = private_copy(*end);
  }
  return pipe;
}

void use_direct_io(const File& file) { ::fcntl(file.descriptor(), F_SETFL, O_DIRECT); }

void advise_huge_pages(std::span<std::byte> memory) {
  ::madvise(memory.data(), memory.size(), MADV_HUGEPAGE);
}

/// Both start at 128 KiB, less than a batch, so each batch would fault its pages in afresh.
void raise_heap_thresholds() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 2 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

std::filesystem::path ask_for_program(std::string_view name) {
  std::error_code unmounted;
  const std::filesystem::path file = std::filesystem::canonical("/proc/self/exe", unmounted);
  return unmounted ? find_program(name) : file;
}

bool is_proc_descriptor_folder(const std::filesystem::path& folder) {
  return folder.native().starts_with("/proc/") && folder.filename() == "fd";
}

GroupLimits own_cgroup_limits() {
  return read_cgroup_limits("/proc/self/cgroup", "/sys/fs/cgroup");
}

constexpr SystemCalls kNativeCalls{.open_pipe = open_linux_pipe,
                                   .bypass_page_cache = use_direct_io,
                                   .prefer_huge_pages = advise_huge_pages,
                                   .keep_freed_memory = raise_heap_thresholds,
                                   .program_file = ask_for_program,
                                   .lists_descriptors = is_proc_descriptor_folder,
                                   .group_limits = own_cgroup_limits};
#else
constexpr SystemCalls kNativeCalls = kPortableCalls;
#endif

}  // namespace

const SystemCalls& system_calls() { return kNativeCalls; }

const SystemCalls& portable_system_calls() { return kPortableCalls; }

std::shared_mutex& child_process_gate() {
  static std::shared_mutex gate;
  return gate;
}

std::int64_t modification_time(const File& file) {
  struct stat status{};
  if (::fstat(file.descriptor(), &status) != 0) fail_system("read", file.name());
#ifdef __APPLE__
  const timespec time = status.st_mtimespec;
#else
  const timespec time = status.st_mtim;
#endif
  return (std::int64_t{time.tv_sec} * 1'000'000'000) + time.tv_nsec;
}

char** process_environment() { return environ; }

}  // namespace notakto
