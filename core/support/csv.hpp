#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace notakto {

struct CsvRow {
  /// Where the row starts, counted from 1.
  std::size_t line = 1;
  /// At least one. Spaces are kept, since they can be cells.
  std::vector<std::string> fields;
};

/// Calls `take` for each row that is not empty. If the text ends inside a quote, returns the line
/// of the row that opened it.
std::optional<std::size_t> read_csv(std::string_view text, char separator,
                                    const std::function<void(const CsvRow&)>& take);

}  // namespace notakto
