#include "platform/isa.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <string>

#if SUPERTRIS_HAS_AVX2 && defined(_MSC_VER)
#include <intrin.h>
#elif SUPERTRIS_HAS_AVX2
#include <cpuid.h>
#endif

namespace supertris::detail {

#if SUPERTRIS_HAS_AVX2
namespace {

struct CpuidLeaf {
  unsigned eax, ebx, ecx, edx;
};

// The CPU is asked directly, since neither MSVC nor Zig can link __builtin_cpu_supports.
CpuidLeaf ask_cpu(int leaf) {
#ifdef _MSC_VER
  std::array<int, 4> words{};
  __cpuidex(words.data(), leaf, 0);
  return std::bit_cast<CpuidLeaf>(words);
#else
  CpuidLeaf words{};
  __cpuid_count(leaf, 0, words.eax, words.ebx, words.ecx, words.edx);
  return words;
#endif
}

// Which registers the system saves when it switches threads. It faults without OSXSAVE.
unsigned saved_registers() {
#ifdef _MSC_VER
  return static_cast<unsigned>(_xgetbv(0));
#else
  unsigned low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
#endif
}

}  // namespace

Isa best_isa() {
  const auto has = [](unsigned word, unsigned bits) { return (word & bits) == bits; };
  constexpr unsigned kPopcntOsxsaveAvx = 1U << 23 | 1U << 27 | 1U << 28;
  constexpr unsigned kBmiAvx2Bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
  constexpr unsigned kFoundationBwVl = 1U << 16 | 1U << 30 | 1U << 31;
  constexpr unsigned kSystemSavesYmm = 0x06;
  constexpr unsigned kSystemSavesZmm = 0xE6;
  if (ask_cpu(0).eax < 7 || !has(ask_cpu(1).ecx, kPopcntOsxsaveAvx)) return Isa::kScalar;
  const unsigned extensions = ask_cpu(7).ebx;
  const unsigned saved = saved_registers();
  if (!has(extensions, kBmiAvx2Bmi2) || !has(saved, kSystemSavesYmm)) return Isa::kScalar;
  const bool has_avx512 = has(extensions, kFoundationBwVl) && has(saved, kSystemSavesZmm);
  return has_avx512 ? Isa::kAvx512 : Isa::kAvx2;
}
#else
Isa best_isa() { return Isa::kScalar; }
#endif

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
