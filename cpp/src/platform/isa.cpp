#include "platform/isa.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#if SUPERTRIS_HAS_AVX2 && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace supertris::detail {

Isa best_isa() {
#if !SUPERTRIS_HAS_AVX2
  return Isa::kScalar;
#elif defined(_MSC_VER)
  const auto has = [](auto word, unsigned bits) { return (word & bits) == bits; };
  constexpr unsigned kPopcntOsxsaveAvx = 1U << 23 | 1U << 27 | 1U << 28;
  constexpr unsigned kBmiAvx2Bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
  constexpr unsigned kFoundationBwVl = 1U << 16 | 1U << 30 | 1U << 31;
  constexpr unsigned kSystemSavesYmm = 0x06;
  constexpr unsigned kSystemSavesZmm = 0xE6;
  int basic[4];
  int extended[4];
  __cpuid(basic, 0);
  if (basic[0] < 7) return Isa::kScalar;
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  if (!has(basic[2], kPopcntOsxsaveAvx) || !has(extended[1], kBmiAvx2Bmi2) ||
      !has(_xgetbv(0), kSystemSavesYmm)) {
    return Isa::kScalar;
  }
  const bool has_avx512 = has(extended[1], kFoundationBwVl) && has(_xgetbv(0), kSystemSavesZmm);
  return has_avx512 ? Isa::kAvx512 : Isa::kAvx2;
#else
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
    return Isa::kScalar;
  }
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512vl");
  return has_avx512 ? Isa::kAvx512 : Isa::kAvx2;
#endif
}

Isa active_isa() {
  static const Isa isa = [] {
    const char* cap = std::getenv("SUPERTRIS_ISA");
    std::string wanted;  // In lower case and without spaces.
    for (const char letter : std::string_view(cap != nullptr ? cap : "")) {
      if (letter > ' ') wanted += static_cast<char>(letter >= 'A' ? letter | ('a' - 'A') : letter);
    }
    const auto rank = std::find(kIsaNames.begin(), kIsaNames.end(), wanted) - kIsaNames.begin();
    return std::min(static_cast<Isa>(rank), best_isa());
  }();
  return isa;
}

}  // namespace supertris::detail
