#include "perft/unnamed/term_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace supertris::detail::unnamed {
namespace {

// From this many buckets on, a shard is worth the large pages that it touches.
constexpr std::uint64_t kLargeShard = 4096;

// Enough that threads seldom wait, and that doubling one does not hold up a stop for long.
std::size_t shards_for(int megabytes, int threads) {
  const int for_threads = threads == 1 ? 1 : std::min(16 * threads, 512);
  return std::bit_ceil(static_cast<std::size_t>(std::max(for_threads, megabytes / 64)));
}

}  // namespace

TermTable::TermTable(int megabytes, int threads)
    : is_shared_(threads > 1),
      shards_(shards_for(megabytes, threads)),
      memory_(megabytes * kMegabyte / sizeof(Bucket)) {
  const std::size_t share = memory_.size() / shards_.size();
  const int doublings = std::max(0, static_cast<int>(std::bit_width(share)) - 7);
  Bucket* next = &memory_[0];
  for (Shard& shard : shards_) {
    shard.buckets = next;
    shard.size = share >> doublings;
    next += share;
  }
}

std::unique_lock<std::mutex> TermTable::lock(Shard& shard) const {
  return is_shared_ ? std::unique_lock(shard.mutex) : std::unique_lock<std::mutex>();
}

std::optional<TermValue> TermTable::find(const TermKey& key, int depth) {
  const std::uint64_t hash = key.hash(depth);
  Shard& shard = shards_[hash & (shards_.size() - 1)];
  const auto locked = lock(shard);
  for (const Entry& entry : shard.bucket_for(hash).entries) {
    if (entry.depth() == 0) break;
    if (entry.key == key && entry.depth() == depth) return entry.value();
  }
  return std::nullopt;
}

void TermTable::store(const TermKey& key, int depth, const TermValue& value) {
  const Entry entry{
      key, static_cast<std::int64_t>(value.sum.low << 6) + (value.has_walks ? 32 : 0) + depth};
  if (entry.value().sum != value.sum) return;
  const std::uint64_t hash = key.hash(depth);
  Shard& shard = shards_[hash & (shards_.size() - 1)];
  const auto locked = lock(shard);
  if (++shard.stored > 2 * shard.size && 2 * shard.size * shards_.size() <= memory_.size()) {
    if (shard.size / kLargeShard == 1) memory_.prefer_large_pages();
    shard.double_in_place();
  }
  shard.bucket_for(hash).insert(entry);
}

// Gives up the oldest of the shallowest entries.
void TermTable::Bucket::insert(const Entry& entry) {
  std::size_t victim = 0;
  for (std::size_t i = 1; i < entries.size() && entries[victim].depth() > 0; ++i) {
    if (entries[i].depth() <= entries[victim].depth()) victim = i;
  }
  for (; victim > 0; --victim) entries[victim] = entries[victim - 1];
  entries[0] = entry;
}

// The entries of bucket i go to 2i and 2i + 1, which have been emptied by then.
void TermTable::Shard::double_in_place() {
  std::uint64_t unmoved = size;
  size *= 2;
  while (unmoved-- > 0) {
    for (const Entry& entry : std::exchange(buckets[unmoved], {}).entries) {
      if (entry.depth() > 0) bucket_for(entry.key.hash(entry.depth())).insert(entry);
    }
  }
}

}  // namespace supertris::detail::unnamed
