#include "solver/label/position_file.hpp"

#include <fcntl.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/strategy/move_columns.hpp"
#include "core/support/fail.hpp"
#include "core/support/file.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

constexpr std::string_view kFieldSeparators = ",;\t|";

std::vector<std::string> fields_of(std::string_view line, char separator) {
  std::vector<std::string> fields;
  const auto fault = read_csv(line, separator, [&](const CsvRow& row) { fields = row.fields; });
  if (fault) fail("{}", fault->cause);
  return fields;
}

struct PositionColumn {
  char separator;
  std::size_t index;

  static std::optional<PositionColumn> named_in(std::string_view line) {
    if (lower_case(line).find("position") == std::string::npos) return std::nullopt;
    for (const char separator : kFieldSeparators) {
      std::optional<PositionColumn> found;
      read_csv(line, separator, [&](const CsvRow& row) {
        for (std::size_t index = 0; index < row.fields.size(); ++index) {
          const std::string name = lower_case(trim(row.fields[index]));
          if (name != "position" && name != "positions") continue;
          if (found) fail("the header names the position twice");
          found = {separator, index};
        }
      });
      if (found) return found;
    }
    return std::nullopt;
  }
};

std::string position_in_json(std::string_view line) {
  const auto object = nlohmann::json::parse(line, nullptr, false);
  if (!object.is_object() || !object.contains("position") || !object["position"].is_string())
    fail("this line is not a JSON object with the key 'position'");
  return object["position"].get<std::string>();
}

class PositionLines {
 public:
  explicit PositionLines(const Notation& notation) : notation_(notation) {}

  [[nodiscard]] bool has_header() const { return column_.has_value(); }

  /// Whether `line` starts a row of CSV, and ends within a quoted field.
  [[nodiscard]] bool leaves_quote_open(std::string_view line) const {
    if (line.find('"') == std::string_view::npos || starts_comment(line) ||
        trim(line).starts_with('{'))
      return false;
    const auto is_open = [&](char separator) {
      return read_csv(line, separator, [](const CsvRow& /*row*/) {}).has_value();
    };
    return column_ ? is_open(column_->separator) : std::ranges::any_of(kFieldSeparators, is_open);
  }

  /// Nothing for a header, a comment or an empty row.
  std::optional<Position> read(std::string_view line) {
    if (notation_.is_blank(line) || starts_comment(line)) return std::nullopt;
    if (trim(line).starts_with('{')) return notation_.read_position(position_in_json(line));
    if (const auto named = PositionColumn::named_in(line)) {
      column_ = named;
      return std::nullopt;
    }
    if (!trim(line).empty() && line.find_first_not_of(",;\t|\" ") == std::string_view::npos)
      return std::nullopt;
    if (!column_) return read_without_header(line);
    const std::vector<std::string> fields = fields_of(line, column_->separator);
    if (fields.size() <= column_->index) fail("this row has no column for the position");
    return notation_.read_position(fields[column_->index]);
  }

 private:
  /// A list of moves may hold commas itself. Any other position is the first field.
  [[nodiscard]] Position read_without_header(std::string_view line) const {
    const std::size_t cut = line.find_first_of(kFieldSeparators);
    const bool is_drawn = line.substr(0, cut).find_first_not_of("Xx1.-_0 /+") == std::string::npos;
    if (!is_drawn && !line.starts_with('"')) return notation_.read_position(line);
    const std::vector<std::string> fields =
        fields_of(line, cut == std::string_view::npos ? ',' : line[cut]);
    return notation_.read_position(fields.empty() ? line : fields[0]);
  }

  const Notation& notation_;
  std::optional<PositionColumn> column_;
};

/// Adds lines to `row` until its open quote is closed. Within a field, quotes come in pairs.
void read_to_closing_quote(LineReader& input, std::string& row) {
  const std::string place = input.place();
  for (bool is_open = true; is_open;) {
    const std::optional<std::string_view> line = input.next();
    if (!line) fail("{}: a quote in this row is never closed", place);
    (row += '\n') += *line;
    if (row.size() > CsvRow::kMostBytes) {
      fail("{}: this row is over the limit of {}, or a quote in it is never closed", place,
           size_text(CsvRow::kMostBytes));
    }
    is_open = std::ranges::count(*line, '"') % 2 == 0;
  }
}

}  // namespace

BoardBatch read_position_file(const std::filesystem::path& path, const Notation& notation,
                              Boards from, const Resources& resources) {
  if (lower_case(path.extension().string()) == ".npz")
    fail("{}: a test set is read from a .csv, .jsonl or plain text file", path.string());
  const Game& game = notation.game();
  const File file(path, O_RDONLY);
  LineReader input(file.descriptor(), file.name(), CsvRow::kMostBytes);
  PositionLines lines(notation);
  BoardBatch positions(game.boards());
  // What stands above a header is a title.
  std::optional<Message> title_fault;
  while (const std::optional<std::string_view> line = input.next()) {
    std::string row(*line);
    if (lines.leaves_quote_open(row)) read_to_closing_quote(input, row);
    std::optional<Position> position;
    try {
      position = lines.read(row);
    } catch (const Error& error) {
      const Message fault = say("{}: {}", input.place(), error.message());
      if (lines.has_header() || !positions.empty()) throw Error(fault);
      title_fault = title_fault.value_or(fault);
    }
    if (lines.has_header()) title_fault.reset();
    if (!position) continue;
    if (title_fault) break;
    if (!game.is_live(*position)) continue;
    positions.push_back(game.normal(*position));
    if (!std::ranges::equal(positions[positions.size() - 1], from, &CellSet::covers))
      fail("{}: the position does not extend {}", input.place(), to_text(game, from));
    if (const auto bytes = 2 * static_cast<double>(positions.flat().size_bytes());
        !resources.allows(bytes))
      resources.require(bytes, "the test set");
  }
  if (title_fault) throw Error(*title_fault);
  if (positions.empty()) fail("{} lists no live position", file.name());
  return positions;
}

}  // namespace notakto
