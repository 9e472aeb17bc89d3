// From bare faults to what points at their cause.
#pragma once

#include <vector>

#include "solver/verify/walk/walk.hpp"

namespace notakto {

/// The walk's shortest fault of each kind but `shown`, as far as they can be confirmed.
std::vector<Counterexample> find_other_kinds(Walk& walk, Strategy& strategy, FaultKind shown);

/// Groups `faults` by symmetry, and asks the strategy about the other orientations of the first
/// few.
void classify_faults(std::vector<Fault> faults, Strategy& strategy, const Judge& judge,
                     const Resources& resources, Verification& verification);

}  // namespace notakto
