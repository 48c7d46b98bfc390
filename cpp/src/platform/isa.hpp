// Choosing an instruction set at run time, so that one binary runs on every CPU.
//
// No file is compiled with -mavx2: inline functions from shared headers could then leak into the
// portable path. Instead a kernel's file includes all its headers first, and then puts its own code
// between SUPERTRIS_BEGIN_AVX2 (or _AVX512) and SUPERTRIS_END_TARGET, in a namespace of its own.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define SUPERTRIS_HAS_AVX2 1
#else
#define SUPERTRIS_HAS_AVX2 0
#endif

#define SUPERTRIS_PRAGMA(text) _Pragma(#text)
// clang-format off
#ifdef __clang__
#define SUPERTRIS_BEGIN_TARGET(sets) SUPERTRIS_PRAGMA(clang attribute push(__attribute__((target(sets))), apply_to = function))
#define SUPERTRIS_END_TARGET _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#define SUPERTRIS_BEGIN_TARGET(sets) _Pragma("GCC push_options") SUPERTRIS_PRAGMA(GCC target(sets))
#define SUPERTRIS_END_TARGET _Pragma("GCC pop_options")
#else
#define SUPERTRIS_BEGIN_TARGET(sets)
#define SUPERTRIS_END_TARGET
#endif
#define SUPERTRIS_BEGIN_AVX2 SUPERTRIS_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
#define SUPERTRIS_BEGIN_AVX512 SUPERTRIS_BEGIN_TARGET("avx512f,avx512bw,avx512vl,bmi,bmi2,popcnt")
// clang-format on

namespace supertris::detail {

// Each includes those before it.
enum class Isa : std::uint8_t { kScalar, kAvx2, kAvx512 };
inline constexpr std::array<std::string_view, 3> kIsaNames = {"scalar", "avx2", "avx512"};

// The best that this CPU and its operating system support.
Isa best_isa();

// The same, capped by the variable SUPERTRIS_ISA as it was on the first call.
Isa active_isa();

}  // namespace supertris::detail
