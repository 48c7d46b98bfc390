// Control over inlining, where a hot loop's speed depends on it.
#pragma once

#ifdef _MSC_VER
#define SUPERTRIS_INLINE __forceinline
#define SUPERTRIS_NOINLINE __declspec(noinline)
#elif defined(SUPERTRIS_SANITIZED)
// Instrumenting fully inlined kernels takes minutes.
#define SUPERTRIS_INLINE inline
#define SUPERTRIS_NOINLINE
#else
#define SUPERTRIS_INLINE inline __attribute__((always_inline))
#define SUPERTRIS_NOINLINE __attribute__((noinline))
#endif

// GCC vectorises a short loop well only if it has not unrolled it first.
#if defined(__GNUC__) && !defined(__clang__)
#define SUPERTRIS_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define SUPERTRIS_KEEP_LOOP
#endif

#ifdef __GNUC__
#define SUPERTRIS_UNROLL _Pragma("GCC unroll 32")
#else
#define SUPERTRIS_UNROLL
#endif
