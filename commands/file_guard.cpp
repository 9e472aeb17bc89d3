#include "commands/file_guard.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "core/support/destination.hpp"
#include "core/support/fail.hpp"
#include "core/support/system_calls.hpp"
#include "core/support/text.hpp"
#include "core/support/work_files.hpp"
#include "solver/api/session.hpp"

namespace notakto::commands {
namespace {

constexpr std::string_view kStandardOutput = "the standard output";

/// Near enough to what a shell does, to find the files that a command names.
std::vector<std::string> words_of_command(std::string_view command) {
  std::vector<std::string> words(1);
  char open_quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char sign = command[i];
    if (sign == '\\' && open_quote == 0 && i + 1 < command.size()) {
      words.back() += command[++i];
    } else if (open_quote == 0 ? sign == '"' || sign == '\'' : sign == open_quote) {
      open_quote = open_quote == 0 ? sign : '\0';
    } else if (open_quote == 0 &&
               std::string_view(" \t\n;|&<>()=").find(sign) != std::string_view::npos) {
      words.emplace_back();
    } else {
      words.back() += sign;
    }
  }
  return words;
}

/// Those of `Arguments::file`, and those that other arguments may stand for.
std::vector<NamedFile> named_files(const Flags& flags) {
  std::vector<NamedFile> files = flags.files;
  // No built-in game or strategy has a dot in its name, and every kind of file has.
  const auto add_if_file = [&](const std::string& role, const std::string& name) {
    if (name.find('.') != std::string::npos) files.push_back({role, name, FileUse::Read});
  };
  const std::string game = flags.game.value_or("");
  for (const std::string_view name : Game::summands_of(game))
    add_if_file("the game", std::string(name));
  for (const std::string& name : flags.strategies) {
    add_if_file("the strategy", name);
    if (Session::names_bot(name)) add_if_file("the bot", name.substr(0, name.rfind(':')));
  }
  for (const std::string& word : words_of_command(flags.exec.value_or(""))) {
    if (!word.empty()) files.push_back({"--exec", word, FileUse::Read});
  }
  if (flags.output) {
    for (const std::string_view name : flags.command.files_in_output) {
      files.push_back(
          {std::string(name), std::filesystem::path(*flags.output) / name, FileUse::Write});
    }
  }
  return files;
}

struct FileUser {
  NamedFile file;
  FileIdentity identity;
};

std::vector<FileUser> file_users(const Flags& flags) {
  std::vector<FileUser> users;
  if (const auto input = identity_of(STDIN_FILENO); input && input->is_regular_file) {
    users.push_back({{"the standard input", {}, FileUse::Read}, *input});
  }
  for (const NamedFile& file : named_files(flags)) {
    std::error_code missing;
    if (file.use == FileUse::Read && !std::filesystem::exists(file.path, missing)) continue;
    if (const auto identity = identity_of(file.path)) users.push_back({file, *identity});
  }
  if (flags.output && !flags.command.prints_beside_output) return users;
  if (!is_open_for_writing(STDOUT_FILENO)) fail("cannot write {}: it is closed", kStandardOutput);
  const auto output = identity_of(STDOUT_FILENO);
  if (output && !(flags.output && is_standard_output(*flags.output))) {
    users.push_back({{std::string(kStandardOutput), {}, FileUse::Write}, *output});
  }
  return users;
}

void refuse_work_file(const NamedFile& file, const std::filesystem::path& work_folder) {
  namespace fs = std::filesystem;
  if (file.path.empty()) return;
  const fs::path place = fs::absolute(destination_of(file.path).path);
  if (is_work_file(place.filename().native()) &&
      fs::weakly_canonical(place) ==
          fs::weakly_canonical(fs::absolute(work_folder) / place.filename())) {
    fail("{} and --work-dir name the same file, {}; nothing was written", file.role,
         file.path.string());
  }
}

}  // namespace

void refuse_shared_files(const Flags& flags) {
  const std::vector<FileUser> users = file_users(flags);
  for (std::size_t later = 0; later < users.size(); ++later) {
    const NamedFile& file = users[later].file;
    if (flags.solve.work_dir) refuse_work_file(file, *flags.solve.work_dir);
    for (const auto& [other, identity] : std::span(users).first(later)) {
      if (identity != users[later].identity) continue;
      if (file.use == FileUse::Read && other.use == FileUse::Read) continue;
      const std::string name = (other.path.empty() ? file.path : other.path).string();
      fail("{} and {} name the same file{}; nothing was written", other.role, file.role,
           name.empty() ? "" : ", " + name);
    }
  }
}

bool is_standard_output(const std::filesystem::path& path) {
  const auto output = identity_of(STDOUT_FILENO);
  return output && output == identity_of(path);
}

MappedInput::MappedInput(const std::filesystem::path& path)
    : file_(path, O_RDONLY), size_(file_.size()), modified_(modification_time(file_)) {}

void MappedInput::require_unchanged() const {
  if (file_.size() == size_ && modification_time(file_) == modified_) return;
  fail("the saved solution {} was cut or changed while in use", file_.name());
}

}  // namespace notakto::commands
