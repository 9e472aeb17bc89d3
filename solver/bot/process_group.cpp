#include "solver/bot/process_group.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "core/support/fail.hpp"
#include "core/support/system_calls.hpp"

namespace notakto {
namespace {

/// Runs `command` in process group `group`, or a new one if that is 0.
pid_t spawn_shell(std::string command, pid_t group, std::span<const int> given,
                  char* const* environment) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int number = 0; number < std::ssize(given); ++number)
    posix_spawn_file_actions_adddup2(&files, given[number], number);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string shell = "/bin/sh";
  std::string option = "-c";
  const std::array<char*, 4> arguments{shell.data(), option.data(), command.data(), nullptr};
  pid_t child = 0;
  const std::shared_lock no_pipe_opens(child_process_gate());
  const int error =
      posix_spawn(&child, shell.c_str(), &files, &attributes, arguments.data(), environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  errno = error;
  if (error != 0) fail_system("start", "the bot");
  return child;
}

/// Ours, with `variables` in place of any of their names.
std::vector<char*> environment_with(std::vector<std::string>& variables) {
  std::vector<char*> environment;
  for (char** entry = process_environment(); *entry != nullptr; ++entry) {
    const auto replaces = [&](std::string_view variable) {
      return std::string_view(*entry).starts_with(variable.substr(0, variable.find('=') + 1));
    };
    if (std::ranges::none_of(variables, replaces)) environment.push_back(*entry);
  }
  for (std::string& variable : variables) environment.push_back(variable.data());
  environment.push_back(nullptr);
  return environment;
}

}  // namespace

// The group is led by a guard, which waits on a pipe that only we hold open. However this program
// ends, kill -9 included, the pipe closes and the guard kills the group.
ProcessGroup::ProcessGroup(const std::string& command, std::span<const int> files,
                           std::vector<std::string> variables) {
  Pipe guard = system_calls().open_pipe();
  const File nowhere("/dev/null", O_WRONLY);
  group_ = spawn_shell("read -r line; kill -s KILL 0", 0,
                       std::array{guard.reader.get(), nowhere.descriptor(), nowhere.descriptor()},
                       process_environment());
  guard_pipe_ = std::move(guard.writer);
  try {
    listed_.emplace(group_);
    shell_ = spawn_shell(command, group_, files, environment_with(variables).data());
  } catch (const Error&) {
    stop();
    throw;
  }
}

void ProcessGroup::stop() {
  ::kill(-group_, SIGKILL);
  listed_.reset();
  if (shell_ != 0 && !status_) {
    ::kill(shell_, SIGKILL);  // in case it has left the group
    ::waitpid(shell_, nullptr, 0);
  }
  ::waitpid(group_, nullptr, 0);
}

bool ProcessGroup::has_exited() {
  if (int status = 0; !status_ && ::waitpid(shell_, &status, WNOHANG) != 0) status_ = status;
  return status_.has_value();
}

std::optional<std::string> ProcessGroup::cause_of_death() const {
  if (!status_) return std::nullopt;
  return WIFSIGNALED(*status_) ? fmt::format("signal {}", WTERMSIG(*status_))
                               : fmt::format("exit code {}", WEXITSTATUS(*status_));
}

void read_some(Descriptor& source, std::string& into) {
  std::array<char, 65536> buffer;
  const ssize_t got = ::read(source.get(), buffer.data(), buffer.size());
  if (got > 0) into.append(buffer.data(), got);
  if (got == 0) source.close();
}

}  // namespace notakto
