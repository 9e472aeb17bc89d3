#include "core/support/vector_target.hpp"

#include <array>

namespace notakto {
namespace {

std::vector<VectorTarget> detect_targets() {
  std::vector targets{VectorTarget::Baseline};
#ifdef __x86_64__
  // Each step lists the features that Highway lets the compiler use for that target.
  if (!__builtin_cpu_supports("ssse3")) return targets;
  targets.push_back(VectorTarget::Ssse3);
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("popcnt") ||
      !__builtin_cpu_supports("pclmul") || !__builtin_cpu_supports("aes")) {
    return targets;
  }
  targets.push_back(VectorTarget::Sse4);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return targets;
  }
  targets.push_back(VectorTarget::Avx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
    targets.push_back(VectorTarget::Avx512);
  }
#endif
  return targets;
}

}  // namespace

const std::vector<VectorTarget>& supported_targets() {
  static const std::vector<VectorTarget> targets = detect_targets();
  return targets;
}

std::string_view name_of(VectorTarget target) {
  constexpr std::array kTargetNames{"baseline", "SSSE3", "SSE4", "AVX2", "AVX-512"};
  return kTargetNames[static_cast<std::size_t>(target)];
}

}  // namespace notakto
