#pragma once

#include "commands/context.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto::commands {

/// For a command whose -o is the table that it makes, while its account goes to stdout.
class TableOutput {
 public:
  explicit TableOutput(Context& context) : context_(context) {
    if (const auto& path = context.flags().output) {
      file_.emplace(*path);
      takes_stdout_ = is_standard_output(*path);
    }
  }

  /// `toml` is empty if there is no table.
  void finish(const std::string& toml, const std::string& json, const std::string& text) {
    if (file_ && !toml.empty()) {
      file_->write(toml);
      context_.commit(*file_);
      if (takes_stdout_) return;  // an account would spoil the table
    }
    const std::string table =
        file_ ? fmt::format("Wrote {}.\n", printable(file_->name())) : "\n" + toml;
    context_.print_either(json, toml.empty() ? text : text + table);
  }

 private:
  Context& context_;
  std::optional<AtomicFile> file_;
  bool takes_stdout_ = false;
};

}  // namespace notakto::commands
