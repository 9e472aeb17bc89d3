#pragma once

#include <span>
#include <string_view>

namespace notakto {

struct BuiltInTable {
  std::string_view name;
  std::string_view toml;
};

/// The files of tables/, which the build embeds.
std::span<const BuiltInTable> built_in_tables();

}  // namespace notakto
