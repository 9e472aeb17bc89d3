// Tools for ring tables. Each needs an oracle for one 3x3 board, with distances.
#pragma once

#include "solver/model/tool_results.hpp"
#include "solver/verify/verify.hpp"

namespace notakto {

TableAudit audit_table(const RingTable& table, const Oracle& oracle);

/// The fewest additions, removals and replacements of entries that make the claim hold.
TableSearch repair_table(const RingTable& table, const Oracle& oracle, const TableGoal& goal,
                         const Resources& resources = {});
/// The fewest entries for the claim, among tables that choose lists as `table` does and play any
/// match.
TableSearch shrink_table(const RingTable& table, const Oracle& oracle, const TableGoal& goal,
                         const Resources& resources = {});

/// Reads `search.table` back from its TOML, and verifies that. Throws unless it is proved.
void verify_as_written(TableSearch& search, const Oracle& oracle);

}  // namespace notakto
