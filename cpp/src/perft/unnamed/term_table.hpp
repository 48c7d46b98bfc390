// The values of the terms seen before, shared by all threads.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "perft/unnamed/term_key.hpp"
#include "perft/wide.hpp"
#include "platform/zeroed_array.hpp"

namespace supertris::detail::unnamed {

// A term may be worth 0 and still have walks, whose signs cancel.
struct TermValue {
  Wide sum;
  bool has_walks;
};

// Each shard has a lock, and doubles within its share of the memory as it fills, so that a short
// count touches few pages.
class TermTable {
 public:
  TermTable(int megabytes, int threads);

  std::optional<TermValue> find(const TermKey& key, int depth);
  // Ignores a value that needs more than 58 bits, which only a few terms near the start have.
  void store(const TermKey& key, int depth, const TermValue& value);

 private:
  struct Entry {
    TermKey key;
    std::int64_t packed;  // 64 * sum + 32 * has_walks + depth. The depth is 0 in an unused entry.

    [[nodiscard]] int depth() const { return static_cast<int>(packed & 31); }
    [[nodiscard]] TermValue value() const {
      return {Wide::from_signed(packed >> 6), (packed & 32) != 0};
    }
  };

  struct alignas(128) Bucket {
    std::array<Entry, 4> entries;  // The newest comes first.

    void insert(const Entry& entry);
  };

  struct alignas(64) Shard {
    std::mutex mutex;
    Bucket* buckets = nullptr;
    std::uint64_t size = 0;
    std::uint64_t stored = 0;

    [[nodiscard]] Bucket& bucket_for(std::uint64_t hash) const {
      return buckets[(hash >> 32) * size >> 32];
    }
    void double_in_place();
  };

  std::unique_lock<std::mutex> lock(Shard& shard) const;

  bool is_shared_;
  std::vector<Shard> shards_;
  ZeroedArray<Bucket> memory_;
};

}  // namespace supertris::detail::unnamed
