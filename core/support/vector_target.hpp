// Chooses among the copies of a function that Highway compiles, one for each instruction set.
// Highway's own chooser lives in its shared library, which takes longer to load than 5x5 takes to
// solve, so only its headers are used.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace notakto {

/// `Baseline` is whatever the compiler may assume: NEON on Arm, emulated vectors on plain x86-64.
enum class VectorTarget : std::uint8_t { Baseline, Ssse3, Sse4, Avx2, Avx512 };

/// Those that this CPU runs, slowest first.
const std::vector<VectorTarget>& supported_targets();
inline VectorTarget best_target() { return supported_targets().back(); }
std::string_view name_of(VectorTarget target);

/// The copy for `target`, or the baseline where Highway compiled none.
template <typename Function>
Function* choose_copy(VectorTarget target, Function* baseline,
                      const std::vector<Function*>& x86_copies) {
  if (target == VectorTarget::Baseline) return baseline;
  Function* copy = x86_copies[static_cast<std::size_t>(target) - 1];
  return copy != nullptr ? copy : baseline;
}

}  // namespace notakto

#define NOTAKTO_COPY_FOR(target, function)                                       \
  ::notakto::choose_copy(target, &HWY_STATIC_DISPATCH(function),                 \
                         {HWY_CHOOSE_SSSE3(function), HWY_CHOOSE_SSE4(function), \
                          HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function)})
