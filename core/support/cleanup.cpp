#include "core/support/cleanup.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "core/support/fail.hpp"

namespace notakto {
namespace {

constexpr std::size_t kCleanupSlots = 4096;
std::array<std::atomic<pid_t>, kCleanupSlots> listed_groups;
std::array<std::atomic<const char*>, kCleanupSlots> listed_files;

template <typename T>
std::size_t claim_slot(std::array<std::atomic<T>, kCleanupSlots>& slots, T value) {
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    T vacant{};
    if (slots[slot].compare_exchange_strong(vacant, value)) return slot;
  }
  fail("more than {} bots or output files are open at once", kCleanupSlots);
}

}  // namespace

CleanupEntry::CleanupEntry(pid_t process_group)
    : is_process_(true), slot_(claim_slot(listed_groups, process_group)) {}

CleanupEntry::CleanupEntry(const char* temporary_file)
    : is_process_(false), slot_(claim_slot(listed_files, temporary_file)) {}

CleanupEntry::~CleanupEntry() {
  if (is_process_) {
    listed_groups[slot_] = 0;
  } else {
    listed_files[slot_] = nullptr;
  }
}

void clean_up_now() {
  for (const auto& file : listed_files) {
    if (const char* path = file.load()) ::unlink(path);
  }
  for (const auto& listed : listed_groups) {
    if (const pid_t group = listed.load()) {
      ::kill(-group, SIGKILL);
      while (::waitpid(-group, nullptr, 0) > 0) {
      }
    }
  }
}

}  // namespace notakto
