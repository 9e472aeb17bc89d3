#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "core/game/wide_rules.hpp"
#include "reports/export/player.hpp"
#include "solver/model/contender.hpp"
#include "solver/model/labels.hpp"
#include "solver/model/summary.hpp"

namespace notakto::cli {

enum class Format : std::uint8_t { Text, Json, Markdown, Html, Junit };

enum class FileUse : std::uint8_t { Read, Write };

/// A file that the run will touch.
struct NamedFile {
  /// What names it, for a message: a flag, or "the strategy".
  std::string role;
  std::filesystem::path path;
  FileUse use;
};

/// The command line, as typed.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is only one
struct Flags {
  /// The name by which this program was started.
  std::string program;
  Command command;
  /// Those that flags name.
  std::vector<NamedFile> files;
  std::vector<std::string> strategies;
  std::vector<std::string> positions;

  std::optional<std::string> game;
  Goal goal = Goal::Avoid;
  int boards = 1;
  bool any_boards = false;
  std::optional<DeadBoards> dead_boards;
  std::optional<std::string> bit_order;
  std::optional<std::string> from;
  std::optional<std::string> saved_solution;

  std::optional<std::uint64_t> threads;
  std::optional<std::uint64_t> max_memory;
  Format format = Format::Text;
  std::optional<std::string> output;

  Claim claim = Claim::Reachable;
  Seats seats = Seats::Both;
  std::optional<std::uint64_t> max_positions;
  std::optional<std::uint64_t> sample;
  std::optional<std::uint64_t> seed;
  std::optional<double> time_limit;
  bool strict = false;
  bool first_fault = false;
  std::optional<std::string> certificate;
  std::optional<std::string> faults;

  std::optional<double> error_rate;
  std::optional<std::string> test_set;
  bool keep_going = false;
  DatasetOptions dataset;
  std::optional<std::string> test_output;
  std::optional<double> test_share;

  /// The command of --exec, or of --console.
  std::optional<std::string> exec;
  bool is_console = false;
  BotOptions bot;

  SolveOptions solve;
  std::optional<std::uint64_t> budget;

  std::optional<std::string> moves;
  std::optional<std::uint64_t> port;
  std::optional<PlayerLanguage> language;
};

/// Nothing if it has printed the help or the version. Throws `Error` for a bad command line.
std::optional<Flags> parse_flags(int argc, const char* const* argv);

}  // namespace notakto::cli
