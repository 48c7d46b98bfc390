// The counts of positions seen before, shared by all threads.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

#include "perft/key.hpp"
#include "platform/zeroed_array.hpp"

namespace supertris::detail {

// It is cut into shards, each with its own lock. A shard starts tiny and doubles within its share
// of the memory as it fills, so a short count touches few pages and stays in the cache.
class CountTable {
 public:
  CountTable(int megabytes, int threads);

  std::optional<std::uint64_t> find(const CountKey& key);
  void store(const CountKey& key, std::uint64_t count);

  // The name for a state's ancestors; nothing once all names are taken.
  std::optional<Scope> scope_of(const State& state);

 private:
  struct Entry {
    CountKey key;  // All zero, which is depth 0, in an unused entry.
    std::uint64_t count;
  };

  // The deepest entry seen, which saves the most work, and the newest of the others.
  struct alignas(64) Bucket {
    Entry deepest;
    Entry newest;

    void insert(const Entry& entry);
  };

  struct alignas(64) Shard {
    std::mutex mutex;
    Bucket* buckets = nullptr;
    std::size_t size = 0;
    std::size_t stored = 0;

    [[nodiscard]] Bucket& bucket_for(std::uint64_t hash) const {
      return buckets[(hash >> 32) * size >> 32];
    }
    void grow();
  };

  Shard& shard_for(std::uint64_t hash) { return shards_[hash & (shards_.size() - 1)]; }
  std::optional<Scope> scope_inside(const Ancestor* ancestor);

  std::vector<Shard> shards_;
  ZeroedArray<Bucket> memory_;

  std::mutex scopes_mutex_;
  std::map<std::tuple<Scope, Game, int>, Scope> scopes_;
};

}  // namespace supertris::detail
