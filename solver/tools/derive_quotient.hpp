#pragma once

#include <cstdint>
#include <optional>

#include "solver/verify/induction.hpp"

namespace notakto {

struct DerivedQuotient {
  static constexpr std::uint64_t kDefaultBudget = 5'000'000;

  Rules rules;
  /// The distinct simplified boards, the dead one included.
  std::size_t forms = 0;
  /// So many sums were told apart pairwise by exact search, so the quotient has at least as many
  /// elements. With a proof, it has exactly as many.
  std::size_t elements = 0;
  /// The sums that were added to each, to tell them apart.
  std::size_t tests = 0;
  std::uint64_t budget = 0;
  std::uint64_t sums_solved = 0;
  /// Absent if the budget ran out first.
  std::optional<Induction> proof;
};

/// Finds the misère quotient of sums of one board from its rules alone, solving about `budget` sums
/// at most.
DerivedQuotient derive_quotient(const Rules& rules, std::uint64_t budget,
                                const Resources& resources);

}  // namespace notakto
