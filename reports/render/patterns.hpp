// Pattern tables, and what the tools find about them.
#pragma once

#include <string>

#include "core/game/notation.hpp"
#include "solver/model/tool_results.hpp"

namespace notakto {

/// The pictures as boards, side by side.
std::string patterns_text(const PatternTable& table);
/// The same as a page that prints well. It has no script.
std::string patterns_html(const PatternTable& table);

std::string audit_text(const PatternAudit& audit);
std::string audit_json(const Notation& notation, const PatternAudit& audit);
std::string search_text(const PatternSearch& search);
std::string search_json(const PatternSearch& search, const std::string& toml);
std::string timings_text(const TableTimings& timings);
std::string timings_json(const TableTimings& timings);

}  // namespace notakto
