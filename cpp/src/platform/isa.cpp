#include "platform/isa.hpp"

#include <algorithm>
#include <array>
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

// Only for a CPU that has AVX2.
bool supports_avx512() {
#if !SUPERTRIS_HAS_AVX2
  return false;
#elif defined(_MSC_VER)
  int extended[4];
  __cpuidex(extended, 7, 0);
  constexpr unsigned kFoundationBwVl = 1U << 16 | 1U << 30 | 1U << 31;
  constexpr unsigned kSystemSavesZmm = 0xE6;
  return (static_cast<unsigned>(extended[1]) & kFoundationBwVl) == kFoundationBwVl &&
         (_xgetbv(0) & kSystemSavesZmm) == kSystemSavesZmm;
#else
  return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512vl");
#endif
}

constexpr std::array<std::string_view, 3> kIsaNames = {"scalar", "avx2", "avx512"};

}  // namespace

Isa best_isa() {
  if (!supports_avx2()) return Isa::kScalar;
  return supports_avx512() ? Isa::kAvx512 : Isa::kAvx2;
}

Isa active_isa() {
  static const Isa isa = [] {
    const char* cap = std::getenv("SUPERTRIS_ISA");
    const std::string wanted = lower_case(trimmed(cap != nullptr ? cap : ""));
    const auto rank = std::find(kIsaNames.begin(), kIsaNames.end(), wanted) - kIsaNames.begin();
    return rank < static_cast<int>(best_isa()) ? static_cast<Isa>(rank) : best_isa();
  }();
  return isa;
}

}  // namespace detail

std::string_view instruction_set() {
  return detail::kIsaNames[static_cast<std::size_t>(detail::active_isa())];
}

}  // namespace supertris
