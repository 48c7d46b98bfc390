#include "platform/isa.hpp"

#include <cstdlib>

#include "board/text.hpp"
#include "supertris/perft.hpp"

#if SUPERTRIS_HAS_AVX2 && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace supertris {
namespace detail {
namespace {

bool supports_avx2() {
#if !SUPERTRIS_HAS_AVX2
  return false;
#elif defined(_MSC_VER)
  int basic[4];
  int extended[4];
  __cpuid(basic, 0);
  if (basic[0] < 7) return false;
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  constexpr int kPopcntOsxsaveAvx = 1 << 23 | 1 << 27 | 1 << 28;
  constexpr int kBmiAvx2Bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
  constexpr unsigned kSystemSavesYmm = 6;
  return (basic[2] & kPopcntOsxsaveAvx) == kPopcntOsxsaveAvx &&
         (extended[1] & kBmiAvx2Bmi2) == kBmiAvx2Bmi2 &&
         (_xgetbv(0) & kSystemSavesYmm) == kSystemSavesYmm;
#else
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#endif
}

}  // namespace

Isa best_isa() { return supports_avx2() ? Isa::kAvx2 : Isa::kScalar; }

Isa active_isa() {
  static const Isa isa = [] {
    const char* cap = std::getenv("SUPERTRIS_ISA");
    return cap != nullptr && lower_case(trimmed(cap)) == "scalar" ? Isa::kScalar : best_isa();
  }();
  return isa;
}

}  // namespace detail

std::string_view instruction_set() {
  return detail::active_isa() == detail::Isa::kAvx2 ? "avx2" : "scalar";
}

}  // namespace supertris
