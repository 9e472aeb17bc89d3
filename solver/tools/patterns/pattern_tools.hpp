// Tools for pattern tables. No search here is exhaustive, and whatever one finds goes through the
// ordinary verifier, as read back from its TOML.
#pragma once

#include "solver/model/tool_results.hpp"
#include "solver/verify/verify.hpp"

namespace notakto {

/// Each of these stops early once `resources` cancel it, and gives its best so far. The oracle is
/// for the table's game.
PatternSearch find_patterns(const Oracle& oracle, const TableGoal& goal,
                            const Resources& resources);
PatternSearch repair_patterns(const PatternTable& table, const Oracle& oracle,
                              const TableGoal& goal, const Resources& resources);
/// A table for which the claim fails is repaired first.
PatternSearch shrink_patterns(PatternTable table, const Oracle& oracle, const TableGoal& goal,
                              const Resources& resources);

using OracleFor = std::function<std::shared_ptr<const Oracle>(Need)>;
PatternAudit audit_patterns(const PatternTable& table, const OracleFor& oracle_for, Seats seats,
                            const Resources& resources);

}  // namespace notakto
