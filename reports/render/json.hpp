// Every result as JSON; docs/json.md lists the keys. Only `timing` may differ between equal runs.
#pragma once

#include <span>
#include <string>

#include "core/game/notation.hpp"
#include "solver/oracle/solve.hpp"
#include "solver/tools/derive_quotient.hpp"
#include "solver/tools/table_tools.hpp"
#include "solver/verify/study.hpp"

namespace notakto {

std::string solved_json(const Game& game, Boards from, const Solved& solved, double seconds);
/// One line.
std::string analysis_json(const Notation& notation, Boards position, std::span<const Move> winning);
/// `position` is as written, and `moves` are legal.
std::string move_json(const Notation& notation, Boards position, std::span<const Move> moves,
                      const std::string& entry);

std::string verification_json(const std::string& strategy, const Notation& notation,
                              const Verification& result, double seconds);
std::string report_json(const Notation& notation, const Report& report);
/// For the HTML page's script.
std::string tree_json(const Game& game, const GameTree& tree);

std::string table_json(const std::string& toml);
std::string audit_json(const Notation& notation, const TableAudit& audit);
std::string search_json(const TableSearch& search, const std::string& toml);
std::string quotient_json(const DerivedQuotient& derived, const std::string& toml);

}  // namespace notakto
