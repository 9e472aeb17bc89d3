#include "solver/bot/adapter.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

enum class Language : std::uint8_t { Python, JavaScript };

struct BotFile {
  Language language;
  std::string path;
  /// Absent for a script.
  std::optional<std::string> function;
};

std::optional<Language> language_of(std::string_view path) {
  const std::string ending = lower_case(std::filesystem::path(path).extension().string());
  if (ending == ".py") return Language::Python;
  for (const std::string_view script : {".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"}) {
    if (ending == script) return Language::JavaScript;
  }
  return std::nullopt;
}

std::optional<BotFile> split_bot_file(std::string_view name) {
  if (const std::size_t colon = name.rfind(':');
      colon != std::string_view::npos && name.find('/', colon) == std::string_view::npos) {
    if (const auto language = language_of(name.substr(0, colon))) {
      return BotFile{.language = *language,
                     .path = std::string(name.substr(0, colon)),
                     .function = std::string(name.substr(colon + 1))};
    }
  }
  if (const auto language = language_of(name))
    return BotFile{.language = *language, .path = std::string(name)};
  return std::nullopt;
}

}  // namespace

bool names_bot_file(std::string_view name) { return split_bot_file(name).has_value(); }

BotCommand command_for_bot_file(const std::string& name, BotOptions options, const Game& game,
                                const std::filesystem::path& adapters) {
  const BotFile file = split_bot_file(name).value();
  std::error_code error;
  if (!std::filesystem::is_regular_file(file.path, error)) {
    fail("cannot read {}: {}", file.path, error ? error.message() : "it is not a file");
  }
  const bool is_python = file.language == Language::Python;
  const bool is_script = is_python && !file.function;
  if (!is_script && file.function.value_or("").empty())
    fail("name the bot's function too, as in {}:choose", file.path);
  if (is_script && !options.memory) {
    // Every game of one small board can be played. Beyond that, positions are far fewer.
    constexpr int kMostCellsForEveryGame = 9;
    options.memory = game.boards() * game.rules().cells() <= kMostCellsForEveryGame
                         ? Memory::Token
                         : Memory::LastMove;
  }
  const std::string_view python_adapter = is_script ? "notakto_console.py" : "notakto_bot.py";
  const std::filesystem::path adapter = adapters / (is_python ? python_adapter : "notakto_bot.js");
  if (!std::filesystem::exists(adapter, error))
    fail("the adapter {} is missing; install notakto again", adapter.string());
  return {.line = fmt::format("exec {} {} {}", is_python ? "python3" : "node",
                              shell_word(adapter.string()),
                              shell_word((name.starts_with('-') ? "./" : "") + name)),
          .options = std::move(options),
          .is_console = is_script};
}

std::vector<std::string> adapter_settings(const BotOptions& options, const Game& game,
                                          AdapterJob job) {
  // One variable may hold 128 KiB on Linux.
  constexpr std::size_t kMostLineCells = 16'000;
  const Rules& rules = game.rules();
  nlohmann::json lines = nlohmann::json::array();
  std::size_t line_cells = 0;
  for (const CellSet line : rules.lines()) {
    nlohmann::json& cells = lines.emplace_back(nlohmann::json::array());
    for (const int cell : line) cells.push_back(cell);
    line_cells += line.size();
  }
  const nlohmann::json settings{
      {"version", 1},
      {"rows", rules.rows()},
      {"columns", rules.columns()},
      {"boards", game.boards()},
      {"lines", line_cells <= kMostLineCells ? lines : nlohmann::json::array()},
      {"dead_boards", name_of(game.dead_boards())},
      {"memory", name_of(options.memory.value_or(Memory::None))},
      {"seed", std::to_string(options.seed)},
      {"timeout", options.timeout_seconds},
      {"first_cell", options.first_cell},
      {"ignore", options.ignored_names},
      {"weights", job == AdapterJob::Weigh},
      {"draws", job == AdapterJob::Draws},
      {"plain", job == AdapterJob::Plain}};
  return {
      "NOTAKTO_ADAPTER=" + settings.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace),
      fmt::format("PYTHONHASHSEED={}", static_cast<std::uint32_t>(options.seed))};
}

}  // namespace notakto
