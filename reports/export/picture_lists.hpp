#pragma once

#include <string>
#include <vector>

#include "core/strategy/pattern_table.hpp"

namespace notakto {

/// A table's pictures as an exported program holds them, with no `/` between rows.
struct PictureLists {
  std::vector<std::string> rules;
  /// The pictures to leave that have a `?`.
  std::vector<std::string> wide;
  /// The others, sorted, each in the orientation whose text is least. They can be looked up.
  std::vector<std::string> exact;
};

/// For boards that are alike.
PictureLists list_pictures(const PatternTable& table);

}  // namespace notakto
