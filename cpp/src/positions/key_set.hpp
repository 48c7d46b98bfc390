// An exact set of keys in a fixed amount of memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "platform/inline.hpp"
#include "platform/zeroed_array.hpp"

namespace supertris::detail::positions {

using Key = std::vector<std::uint64_t>;

SUPERTRIS_INLINE std::uint64_t hash_of(const Key& key) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : key) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return hash * 0xBF58476D1CE4E5B9;
}

// Keys lie end to end in a log, each behind a header with its tag (the top half of its hash) and
// its length. An index with linear probing holds each key's tag and its place in the log, which is
// never 0. Only as much of the index is in use as the keys need, so a small set stays in the cache.
class KeySet {
 public:
  enum class Insertion { kNew, kKnown, kFull };

  explicit KeySet(std::uint64_t bytes)
      : index_(std::bit_floor(words_in(bytes) / 2)), log_(words_in(bytes) - index_.size()) {
    clear();
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  // Expects about as many keys again.
  void clear() {
    end_ = 0;
    reindex();
    size_ = 0;
  }

  SUPERTRIS_INLINE Insertion insert(const Key& key, std::uint64_t hash) {
    const std::uint64_t tag = hash & ~kLowHalf;
    const std::uint64_t header = tag | key.size();
    std::size_t slot = slot_at(tag >> 32);
    for (; index_[slot] != 0; slot = slot_at(slot + 1)) {
      if ((index_[slot] & ~kLowHalf) != tag) continue;
      const std::uint64_t* const words = &log_[static_cast<std::uint32_t>(index_[slot])];
      if (words[-1] == header && std::equal(key.begin(), key.end(), words)) {
        return Insertion::kKnown;
      }
    }
    if (end_ + key.size() >= log_.size() || 2 * size_ >= index_.size()) return Insertion::kFull;
    std::uint64_t* entry = &log_[end_];
    *entry = header;
    for (const std::uint64_t word : key) *++entry = word;
    index_[slot] = tag | (end_ + 1);
    end_ += 1 + key.size();
    if (4 * ++size_ > slots_ && slots_ < index_.size()) reindex();
    return Insertion::kNew;
  }

 private:
  static constexpr std::uint64_t kLowHalf = 0xFFFFFFFF;
  static constexpr std::size_t kFewestSlots = 1 << 10;

  // A place must fit in the low half of a word.
  static std::uint64_t words_in(std::uint64_t bytes) { return std::min(bytes / 8, kLowHalf); }

  [[nodiscard]] std::size_t slot_at(std::uint64_t number) const {
    return static_cast<std::size_t>(number) & (slots_ - 1);
  }

  void reindex() {
    slots_ = std::min(std::bit_ceil(kFewestSlots + 8 * size_), index_.size());
    std::fill_n(&index_[0], slots_, 0);
    for (std::size_t at = 0; at < end_; at += 1 + static_cast<std::uint32_t>(log_[at])) {
      std::size_t slot = slot_at(log_[at] >> 32);
      while (index_[slot] != 0) slot = slot_at(slot + 1);
      index_[slot] = (log_[at] & ~kLowHalf) | (at + 1);
    }
  }

  ZeroedArray<std::uint64_t> index_;
  ZeroedArray<std::uint64_t> log_;
  std::size_t slots_ = 0;  // A power of two.
  std::size_t end_ = 0;
  std::size_t size_ = 0;
};

}  // namespace supertris::detail::positions
