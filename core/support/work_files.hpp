#pragma once

#include <string_view>

#include "core/support/text.hpp"

namespace notakto {

/// Whether a sweep would write or remove a file of this name in its work folder, which may hold the
/// user's files too. docs/internals/formats.md lists them.
inline bool is_work_file(std::string_view name) {
  const auto parts = split_words(name, "-.");
  if (parts.size() < 3 || parts[0] != "notakto" || !parse_number(parts[1])) return false;
  if (parts.size() == 3) return parts[2] == "job" || parts[2] == "chunks";
  return parts[2] == "checkpoint" && parse_number(parts[3]) &&
         (parts.size() == 4 || parts.back() == "tmp");
}

}  // namespace notakto
