#pragma once

#include <optional>

#include "commands/flags.hpp"

namespace notakto::cli {

/// Nothing if it has printed the help or the version. Throws `Error` for a bad command line.
std::optional<commands::Flags> parse_flags(int argc, const char* const* argv);

}  // namespace notakto::cli
