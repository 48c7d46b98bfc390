// Choosing an instruction set at run time, so that one binary runs on every CPU.
//
// No file is compiled with -mavx2: inline functions from shared headers could then leak into the
// portable path. Instead a kernel's file includes all its headers first, and then puts its own code
// between SUPERTRIS_BEGIN_AVX2 and SUPERTRIS_END_AVX2, in a namespace of its own.
#pragma once

#include <cstdint>

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define SUPERTRIS_HAS_AVX2 1
#else
#define SUPERTRIS_HAS_AVX2 0
#endif

// clang-format off
#ifdef __clang__
#define SUPERTRIS_BEGIN_AVX2 \
  _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2,popcnt\"))), apply_to = function)")
#define SUPERTRIS_END_AVX2 _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#define SUPERTRIS_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2,popcnt\")")
#define SUPERTRIS_END_AVX2 _Pragma("GCC pop_options")
#else
#define SUPERTRIS_BEGIN_AVX2
#define SUPERTRIS_END_AVX2
#endif
// clang-format on

namespace supertris::detail {

enum class Isa : std::uint8_t { kScalar, kAvx2 };

// The best that this CPU and its operating system support.
Isa best_isa();

// The same, capped by the variable SUPERTRIS_ISA as it was on the first call.
Isa active_isa();

}  // namespace supertris::detail
