#include "core/support/csv.hpp"

#include <csv.h>

#include <memory>
#include <new>

namespace notakto {
namespace {

struct RowBuilder {
  CsvRow row;
  bool complete = false;
};

void add_field(void* bytes, std::size_t size, void* builder) {
  static_cast<RowBuilder*>(builder)->row.fields.emplace_back(static_cast<const char*>(bytes), size);
}

void end_row(int /*terminator*/, void* builder) {
  static_cast<RowBuilder*>(builder)->complete = true;
}

}  // namespace

// libcsv gets one line at a time, so that rows have line numbers, and `take` may throw.
std::optional<std::size_t> read_csv(std::string_view text, char separator,
                                    const std::function<void(const CsvRow&)>& take) {
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char) { return 0; });
  RowBuilder builder;
  const auto deliver = [&] {
    if (!builder.complete) return;
    take(builder.row);
    builder.row.fields.clear();
    builder.complete = false;
  };
  for (std::size_t line = 1; !text.empty(); ++line) {
    std::size_t length = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    if (text.substr(length - 1).starts_with("\r\n")) ++length;
    if (builder.row.fields.empty()) builder.row.line = line;
    if (csv_parse(&parser, text.data(), length, add_field, end_row, &builder) != length) {
      throw std::bad_alloc();
    }
    text.remove_prefix(length);
    deliver();
  }
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(&parser, add_field, end_row, &builder) != 0) return builder.row.line;
  deliver();
  return std::nullopt;
}

}  // namespace notakto
