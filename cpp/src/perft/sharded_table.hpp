// The storage of perft's tables, which all threads share.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "platform/zeroed_array.hpp"

namespace supertris::detail {

// It is cut into shards, each with its own lock. A shard starts tiny and doubles within its share
// of the memory as it fills, so a short count touches few pages and stays in the cache.
//
// A Bucket has an array of `entries`, which fills from the front, and `insert(entry)`, which
// chooses what to give up. An Entry has a `hash()`, and a `depth()` that is 0 while it is unused.
template <class Bucket>
class ShardedTable {
 public:
  using Entry = decltype(Bucket::entries)::value_type;

  ShardedTable(int megabytes, int threads)
      : is_shared_(threads > 1),
        shards_(shards_for(megabytes, threads)),
        memory_(megabytes * kMegabyte / sizeof(Bucket)) {
    const std::size_t share = memory_.size() / shards_.size();
    std::size_t first_size = share;
    while (first_size > kMostFirstBuckets) first_size /= 2;
    for (std::size_t i = 0; i < shards_.size(); ++i) {
      shards_[i].buckets = &memory_[i * share];
      shards_[i].size = first_size;
    }
  }

  template <class Matches>
  std::optional<Entry> find(std::uint64_t hash, Matches matches) {
    Shard& shard = shard_for(hash);
    const auto locked = lock(shard);
    if (shard.stored == 0) return std::nullopt;  // Reading a fresh page would fault it in twice.
    for (const Entry& entry : shard.bucket_for(hash).entries) {
      if (entry.depth() == 0) break;
      if (matches(entry)) return entry;
    }
    return std::nullopt;
  }

  void store(const Entry& entry) {
    const std::uint64_t hash = entry.hash();
    Shard& shard = shard_for(hash);
    const auto locked = lock(shard);
    const bool is_half_full = 2 * ++shard.stored > kEntriesPerBucket * shard.size;
    if (is_half_full && 2 * shard.size * shards_.size() <= memory_.size()) {
      if (shard.size / kLargeShard == 1) memory_.prefer_large_pages();
      shard.double_in_place();
    }
    shard.bucket_for(hash).insert(entry);
  }

 private:
  static constexpr std::size_t kEntriesPerBucket = std::tuple_size_v<decltype(Bucket::entries)>;
  static constexpr std::size_t kMostFirstBuckets = 64;
  // From this many buckets on, a shard is worth the large pages that it touches.
  static constexpr std::uint64_t kLargeShard = 4096;

  struct alignas(64) Shard {
    std::mutex mutex;
    Bucket* buckets = nullptr;
    std::uint64_t size = 0;
    std::uint64_t stored = 0;

    [[nodiscard]] Bucket& bucket_for(std::uint64_t hash) const {
      return buckets[(hash >> 32) * size >> 32];
    }

    // Bucket i splits into 2i and 2i + 1. From the top down, those have been emptied by then.
    void double_in_place() {
      std::uint64_t unmoved = size;
      size *= 2;
      while (unmoved-- > 0) {
        const Bucket old = std::exchange(buckets[unmoved], {});
        for (auto entry = old.entries.rbegin(); entry != old.entries.rend(); ++entry) {
          if (entry->depth() > 0) bucket_for(entry->hash()).insert(*entry);
        }
      }
    }
  };

  // Enough that threads seldom wait, and that doubling one does not hold up a stop for long.
  static std::size_t shards_for(int megabytes, int threads) {
    const int for_threads = threads == 1 ? 1 : std::min(16 * threads, 512);
    return std::bit_ceil(static_cast<std::size_t>(std::max(for_threads, megabytes / 64)));
  }

  Shard& shard_for(std::uint64_t hash) { return shards_[hash & (shards_.size() - 1)]; }

  std::unique_lock<std::mutex> lock(Shard& shard) const {
    return is_shared_ ? std::unique_lock(shard.mutex) : std::unique_lock<std::mutex>();
  }

  bool is_shared_;
  std::vector<Shard> shards_;
  ZeroedArray<Bucket> memory_;
};

}  // namespace supertris::detail
