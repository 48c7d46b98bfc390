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

// A whole position, not a hash of one, since proofs pass through the table.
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
  std::int16_t ceiling;  // The solvers keep two numbers: bounds on the result, or prices.
  std::uint16_t move;
  std::uint8_t depth;  // Or any other measure of the work that it saves.
  std::uint8_t bound : 2;
  std::uint8_t age : 6;
};

// First touching a large table takes longer than a short search may. So it starts in a corner of
// its memory, and spreads out as the work grows.
class Memory {
 public:
  explicit Memory(int megabytes)
      : buckets_((static_cast<std::size_t>(megabytes) << 20) / sizeof(Bucket)) {}

  // Spreads out to suit the nodes searched since it was made, unless `is_late()` says to stop. One
  // thread may call it while others search.
  template <class IsLate>
  SUPERTRIS_INLINE void make_room(std::uint64_t nodes, IsLate is_late) {
    while (used() < buckets_.size() && nodes > kNodesPerBucket * used() && double_size(is_late)) {
    }
  }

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
    memo.age = age_ & 63;
    put(key, std::bit_cast<std::uint64_t>(memo));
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

  static constexpr std::size_t kFirstBuckets = 2'048;
  static constexpr std::uint64_t kNodesPerBucket = 4;
  static constexpr std::size_t kBucketsPerPage = 4'096 / sizeof(Bucket);
  static constexpr std::size_t kBucketsPerLargePage = (2 << 20) / sizeof(Bucket);
  static constexpr std::size_t kBucketsBetweenChecks = 2'048;

  [[nodiscard]] SUPERTRIS_INLINE std::size_t used() const {
    return used_.load(std::memory_order_relaxed);
  }

  // Returns false if it was cut short, which at worst loses some entries.
  template <class IsLate>
  bool double_size(IsLate is_late) {
    const std::size_t before = used();
    const std::size_t after = std::min(2 * before, buckets_.size());
    if (before == kBucketsPerLargePage) buckets_.prefer_large_pages();
    for (; touched_ < after; touched_ += kBucketsPerPage) {
      if (touched_ % kBucketsBetweenChecks == 0 && is_late()) return false;
      buckets_[touched_].entries[0].data.store(0, std::memory_order_relaxed);
    }
    used_.store(after, std::memory_order_relaxed);
    // A position's bucket can only move up, so going down meets each entry once.
    for (std::size_t index = before; index-- > 0;) {
      if (index % kBucketsBetweenChecks == 0 && is_late()) return false;
      for (Entry& entry : buckets_[index].entries) move_to_its_bucket(entry);
    }
    return true;
  }

  void move_to_its_bucket(Entry& entry) const {
    const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
    if (data == 0) return;
    PositionKey key{};
    for (int i = 0; i < 3; ++i) key.words[i] = entry.key[i].load(std::memory_order_relaxed) ^ data;
    entry.data.store(0, std::memory_order_relaxed);
    put(key, data);
  }

  SUPERTRIS_INLINE void put(const PositionKey& key, std::uint64_t data) const {
    auto& [first, second] = bucket_for(key).entries;
    Entry& entry = worth(first, key) <= worth(second, key) ? first : second;
    for (int i = 0; i < 3; ++i) entry.key[i].store(key.words[i] ^ data, std::memory_order_relaxed);
    entry.data.store(data, std::memory_order_relaxed);
  }

  [[nodiscard]] SUPERTRIS_INLINE int worth(const Entry& entry, const PositionKey& newcomer) const {
    const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
    if (entry.holds(newcomer, data)) return -1'000;
    const auto memo = std::bit_cast<Memo>(data);
    return data == 0 ? -999 : memo.depth - 2 * ((age_ - memo.age) & 63);
  }

  [[nodiscard]] SUPERTRIS_INLINE Bucket& bucket_for(const PositionKey& key) const {
    return buckets_[static_cast<std::size_t>((key.hash() >> 34) * (used() / 16) >> 30) * 16 +
                    (key.hash() >> 30) % 16];
  }

  ZeroedArray<Bucket> buckets_;
  std::atomic<std::size_t> used_ = kFirstBuckets;
  std::size_t touched_ = kFirstBuckets;
  int age_ = 0;
};

}  // namespace supertris::detail
