#pragma once

#include <cstdint>
#include <functional>

#include "solver/oracle/oracle.hpp"
#include "solver/verify/result.hpp"

namespace notakto {

/// Lists enough positions, with their values, to justify the verdict by local rules: every child of
/// a lost position, and one lost child of a won one. For `optimal` it is every child of each, with
/// distances. Boards are sorted and dead ones filled, since neither can change a value.
void list_values(const Verification& verification, const Oracle& oracle, const Resources& resources,
                 const std::function<void(Boards position, bool won, int distance)>& take);

}  // namespace notakto
