// The stated limits. Input past them is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace supertris {

inline constexpr int kMaxLevel = 255;
inline constexpr int kMaxSudoku = 8;
inline constexpr int kMaxDepth = 255;
inline constexpr int kMaxThreads = 1024;
inline constexpr int kMaxHashMb = 1 << 20;
inline constexpr int kMaxLines = 729;
inline constexpr int kMaxWithin = 120;
inline constexpr int kStrongestLevel = 10;
inline constexpr std::uint64_t kMaxGames = 100'000'000'000'000;

// Lengths of text, in characters.
inline constexpr std::size_t kMaxRulesText = 1'000;
inline constexpr std::size_t kMaxMoveText = 1'000;
inline constexpr std::size_t kMaxPositionText = 1'000'000;

}  // namespace supertris
