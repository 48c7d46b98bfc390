// The transposition table of the search and of the solver.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>

#include "platform/inline.hpp"
#include "platform/zeroed_array.hpp"
#include "search/budget.hpp"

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

// A table of what is known about positions. A bucket is one cache line of two 32-byte slots:
//
//   key          24 bytes
//   entry         6 bytes   the user's own `Entry`: SearchEntry, ProofEntry or BoundsEntry
//   generation    2 bytes   the search that stored it, from 1 to 64; 0 in an empty slot
//
// A full bucket keeps the entry with the higher `priority()`, less a penalty for its age.
//
// The first touch of all of a large table takes longer than a short search may. So the table starts
// with a few buckets, and doubles within its memory as the work grows.
template <class Entry>
class TranspositionTable {
 public:
  explicit TranspositionTable(int megabytes, int threads = 1)
      : buckets_(megabytes * kMegabyte / sizeof(Bucket)), is_shared_(threads > 1) {
    assert(buckets_.size() >= kFirstBuckets);
  }

  // Grows to suit the nodes searched since it was made, unless the budget runs out. One thread may
  // call it while others search.
  SUPERTRIS_INLINE void make_room(std::uint64_t nodes, Meter& meter) {
    while (used() < buckets_.size() && nodes > kNodesPerBucket * used() && double_size(meter)) {
    }
  }

  // Entries from earlier searches stay usable, but give way to new ones.
  void new_search() { generation_ = generation_ % kGenerations + 1; }

  void prefetch([[maybe_unused]] const PositionKey& key) const {
#ifdef __GNUC__
    __builtin_prefetch(&bucket_for(key));
#endif
  }

  [[nodiscard]] SUPERTRIS_INLINE std::optional<Entry> probe(const PositionKey& key) const {
    for (Slot& slot : bucket_for(key).slots) {
      if (!slot.holds(key)) continue;
      const std::uint64_t data = lock(slot);
      if (data == kLocked) continue;
      const bool is_hit = data != kEmpty && (!is_shared_ || slot.holds(key));
      if (is_shared_) slot.unlock(data);
      if (is_hit) return std::bit_cast<Data>(data).entry;
    }
    return std::nullopt;
  }

  SUPERTRIS_INLINE void store(const PositionKey& key, Entry entry) {
    put(key, std::bit_cast<std::uint64_t>(Data{entry, generation_}));
  }

 private:
  struct Data {
    Entry entry;
    std::uint16_t generation;
  };

  struct Slot {
    std::array<std::atomic<std::uint64_t>, 3> key;
    std::atomic<std::uint64_t> data;  // A `Data`, kEmpty or kLocked.

    [[nodiscard]] SUPERTRIS_INLINE bool holds(const PositionKey& wanted) const {
      std::uint64_t difference = 0;
      for (int i = 0; i < 3; ++i) difference |= key[i].load(kRelaxed) ^ wanted.words[i];
      return difference == 0;
    }

    void unlock(std::uint64_t new_data) { data.store(new_data, std::memory_order_release); }
  };

  struct alignas(64) Bucket {
    std::array<Slot, 2> slots;
  };

  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr std::uint64_t kEmpty = 0;
  static constexpr std::uint64_t kLocked = ~kEmpty;
  static constexpr int kGenerations = 64;
  static constexpr std::size_t kFirstBuckets = 2'048;
  static constexpr std::uint64_t kNodesPerBucket = 4;
  static constexpr std::size_t kBucketsPerPage = 4'096 / sizeof(Bucket);
  static constexpr std::size_t kBucketsPerLargePage = 2 * kMegabyte / sizeof(Bucket);
  static constexpr std::size_t kBucketsBetweenChecks = 2'048;

  [[nodiscard]] SUPERTRIS_INLINE std::size_t used() const { return used_.load(kRelaxed); }

  // Returns the slot's data, which the caller must then `unlock` it with or replace. If that is
  // kLocked, another thread has the slot, and the caller does without it: no thread ever waits.
  // Chess engines XOR the key with the data instead, but then two writers can leave a slot that
  // matches a third position, and a proof could be wrong.
  SUPERTRIS_INLINE std::uint64_t lock(Slot& slot) const {
    return is_shared_ ? slot.data.exchange(kLocked, std::memory_order_acquire)
                      : slot.data.load(kRelaxed);
  }

  // Returns false if it was cut short, which at worst loses some entries.
  bool double_size(Meter& meter) {
    const std::size_t before = used();
    const std::size_t after = std::min(2 * before, buckets_.size());
    if (before == kBucketsPerLargePage) buckets_.prefer_large_pages();
    for (; touched_ < after; touched_ += kBucketsPerPage) {
      if (touched_ % kBucketsBetweenChecks == 0 && meter.is_spent_by_now()) return false;
      buckets_[touched_].slots[0].data.store(kEmpty, kRelaxed);
    }
    used_.store(after, kRelaxed);
    // A position's bucket can only move up, so going down meets each entry once.
    for (std::size_t index = before; index-- > 0;) {
      if (index % kBucketsBetweenChecks == 0 && meter.is_spent_by_now()) return false;
      for (Slot& slot : buckets_[index].slots) rehash(slot);
    }
    return true;
  }

  void rehash(Slot& slot) {
    const std::uint64_t data = lock(slot);
    if (data == kLocked) return;
    PositionKey key{};
    for (int i = 0; i < 3; ++i) key.words[i] = slot.key[i].load(kRelaxed);
    slot.unlock(kEmpty);
    if (data != kEmpty) put(key, data);
  }

  SUPERTRIS_INLINE void put(const PositionKey& key, std::uint64_t data) {
    auto& [first, second] = bucket_for(key).slots;
    Slot& slot = worth(first, key) <= worth(second, key) ? first : second;
    if (is_shared_ && lock(slot) == kLocked) return;
    for (int i = 0; i < 3; ++i) slot.key[i].store(key.words[i], kRelaxed);
    slot.unlock(data);
  }

  // The first to be replaced is the position's own entry, and the next an empty slot.
  [[nodiscard]] SUPERTRIS_INLINE int worth(const Slot& slot, const PositionKey& newcomer) const {
    const std::uint64_t data = slot.data.load(kRelaxed);
    if (data == kEmpty) return -999;
    if (slot.holds(newcomer)) return -1'000;
    const auto [entry, generation] = std::bit_cast<Data>(data);
    return entry.priority() - 2 * ((generation_ - generation) & (kGenerations - 1));
  }

  [[nodiscard]] SUPERTRIS_INLINE Bucket& bucket_for(const PositionKey& key) const {
    return buckets_[static_cast<std::size_t>((key.hash() >> 34) * (used() / 16) >> 30) * 16 +
                    (key.hash() >> 30) % 16];
  }

  ZeroedArray<Bucket> buckets_;
  std::atomic<std::size_t> used_ = kFirstBuckets;
  std::size_t touched_ = kFirstBuckets;
  bool is_shared_;
  std::uint16_t generation_ = 1;
};

}  // namespace supertris::detail
