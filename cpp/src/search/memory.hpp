// The transposition table of the search and of the solver.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>

#include "platform/inline.hpp"
#include "platform/zeroed_array.hpp"

namespace supertris::detail {

// A whole position, not a hash of one, since proofs pass through the table. walk.hpp fills it.
struct PositionKey {
  std::array<std::uint64_t, 3> words;

  [[nodiscard]] std::uint64_t hash() const {
    const auto fold = [](std::uint64_t word) { return word ^ word >> 29; };
    return (fold(fold(words[0] * 0x9E3779B97F4A7C15) + words[1]) * 0xBF58476D1CE4E5B9 +
            fold(words[2])) *
           0x94D049BB133111EB;
  }
};

enum Bound : std::uint8_t { kAtLeast = 1, kAtMost = 2, kExact = kAtLeast | kAtMost };

struct Memo {
  std::int16_t score;
  std::int16_t ceiling;  // The solver keeps two bounds: at least `score`, and at most this.
  std::uint16_t move;
  std::uint8_t depth;  // Or any other measure of the work that it saves.
  std::uint8_t bound : 2;
  std::uint8_t age : 6;
};

class Memory {
 public:
  explicit Memory(int megabytes)
      : buckets_((static_cast<std::size_t>(megabytes) << 20) / sizeof(Bucket)) {}

  void prefer_large_pages() const { buckets_.prefer_large_pages(); }

  // Entries from earlier searches stay usable, but give way to new ones.
  void start_search() { age_ = (age_ + 1) % 64; }

  void prefetch([[maybe_unused]] const PositionKey& key) const {
#ifdef __GNUC__
    __builtin_prefetch(&bucket_for(key));
#endif
  }

  [[nodiscard]] SUPERTRIS_INLINE std::optional<Memo> find(const PositionKey& key) const {
    for (const Entry& entry : bucket_for(key).entries) {
      const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
      if (entry.holds(key, data) && data != 0) return std::bit_cast<Memo>(data);
    }
    return std::nullopt;
  }

  // Replaces the position's own entry, or else the less valuable one.
  SUPERTRIS_INLINE void store(const PositionKey& key, Memo memo) const {
    auto& [first, second] = bucket_for(key).entries;
    Entry& entry = worth(first, key) <= worth(second, key) ? first : second;
    memo.age = age_ & 63;
    const auto data = std::bit_cast<std::uint64_t>(memo);
    for (int i = 0; i < 3; ++i) entry.key[i].store(key.words[i] ^ data, std::memory_order_relaxed);
    entry.data.store(data, std::memory_order_relaxed);
  }

 private:
  // Threads share it without locks. The key is stored XORed with the data, so an entry that two
  // threads have each half written matches neither's position.
  struct Entry {
    std::array<std::atomic<std::uint64_t>, 3> key;
    std::atomic<std::uint64_t> data;

    [[nodiscard]] SUPERTRIS_INLINE bool holds(const PositionKey& wanted, std::uint64_t memo) const {
      std::uint64_t difference = 0;
      for (int i = 0; i < 3; ++i) {
        difference |= key[i].load(std::memory_order_relaxed) ^ memo ^ wanted.words[i];
      }
      return difference == 0;
    }
  };

  struct alignas(64) Bucket {
    std::array<Entry, 2> entries;
  };

  [[nodiscard]] SUPERTRIS_INLINE int worth(const Entry& entry, const PositionKey& newcomer) const {
    const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
    if (entry.holds(newcomer, data)) return -1'000;
    const auto memo = std::bit_cast<Memo>(data);
    return data == 0 ? -999 : memo.depth - 2 * ((age_ - memo.age) & 63);
  }

  [[nodiscard]] SUPERTRIS_INLINE Bucket& bucket_for(const PositionKey& key) const {
    return buckets_[static_cast<std::size_t>((key.hash() >> 34) * (buckets_.size() / 16) >> 30) *
                        16 +
                    (key.hash() >> 30) % 16];
  }

  ZeroedArray<Bucket> buckets_;
  int age_ = 0;
};

}  // namespace supertris::detail
