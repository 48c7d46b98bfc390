#include "perft/table.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace supertris::detail {
namespace {

constexpr std::size_t kShardsPerThread = 16;
constexpr std::size_t kMostShards = 1024;
constexpr std::size_t kMostFirstBuckets = 64;
// The names of scopes take about 100 bytes each, outside the table's own memory.
constexpr std::size_t kMostScopes = 1 << 15;

}  // namespace

CountTable::CountTable(int megabytes, int threads)
    : shards_(std::min(std::bit_ceil(kShardsPerThread * static_cast<std::size_t>(threads)),
                       kMostShards)),
      memory_(megabytes * kMegabyte / sizeof(Bucket)) {
  assert(threads > 0 && memory_.size() >= shards_.size());
  const std::size_t share = memory_.size() / shards_.size();
  std::size_t first_size = share;
  while (first_size > kMostFirstBuckets) first_size /= 2;
  for (std::size_t i = 0; i < shards_.size(); ++i) {
    shards_[i].buckets = &memory_[i * share];
    shards_[i].size = first_size;
  }
}

std::optional<std::uint64_t> CountTable::find(const CountKey& key) {
  const std::uint64_t hash = key.hash();
  Shard& shard = shard_for(hash);
  const std::scoped_lock lock(shard.mutex);
  if (shard.stored == 0) return std::nullopt;  // Reading a fresh page would fault it in twice.
  const Bucket& bucket = shard.bucket_for(hash);
  if (bucket.deepest.key == key) return bucket.deepest.count;
  if (bucket.newest.key == key) return bucket.newest.count;
  return std::nullopt;
}

void CountTable::store(const CountKey& key, std::uint64_t count) {
  const std::uint64_t hash = key.hash();
  Shard& shard = shard_for(hash);
  const std::scoped_lock lock(shard.mutex);
  if (++shard.stored > shard.size && 2 * shard.size <= memory_.size() / shards_.size()) {
    shard.grow();
  }
  shard.bucket_for(hash).insert({key, count});
}

void CountTable::Bucket::insert(const Entry& entry) {
  if (entry.key.depth() >= deepest.key.depth()) {
    newest = deepest;
    deepest = entry;
  } else {
    newest = entry;
  }
}

// Bucket i splits into 2i and 2i + 1. From the top down, none is overwritten before it has moved.
void CountTable::Shard::grow() {
  size *= 2;
  for (std::size_t i = size / 2; i-- > 0;) {
    const Bucket old = buckets[i];
    buckets[2 * i] = buckets[2 * i + 1] = {};
    for (const Entry& entry : {old.newest, old.deepest}) {
      if (entry.key.depth() > 0) bucket_for(entry.key.hash()).insert(entry);
    }
  }
}

std::optional<Scope> CountTable::scope_of(const State& state) {
  const std::scoped_lock lock(scopes_mutex_);
  return scope_inside(state.parent);
}

std::optional<Scope> CountTable::scope_inside(const Ancestor* ancestor) {
  if (ancestor == nullptr) return Scope{0};
  const std::optional<Scope> outer = scope_inside(ancestor->parent);
  if (!outer) return std::nullopt;
  const std::tuple chain(*outer, ancestor->game, ancestor->square);
  if (const auto known = scopes_.find(chain); known != scopes_.end()) return known->second;
  if (scopes_.size() == kMostScopes) return std::nullopt;
  const auto scope = static_cast<Scope>(scopes_.size() + 1);
  scopes_.emplace(chain, scope);
  return scope;
}

}  // namespace supertris::detail
