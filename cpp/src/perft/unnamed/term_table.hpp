// The values of the terms seen before, shared by all threads.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "perft/sharded_table.hpp"
#include "perft/unnamed/term_key.hpp"
#include "perft/wide.hpp"

namespace supertris::detail::unnamed {

// A term may be worth 0 and still have walks, whose signs cancel.
struct TermValue {
  Wide sum;
  bool has_walks;
};

class TermTable {
 public:
  TermTable(int megabytes, int threads) : terms_(megabytes, threads) {}

  std::optional<TermValue> find(const TermKey& key, int depth);
  // Ignores a value that needs more than 58 bits, which only a few terms near the start have.
  void store(const TermKey& key, int depth, const TermValue& value);

 private:
  struct Entry {
    TermKey key;
    std::int64_t packed;  // 64 * sum + 32 * has_walks + depth. The depth is 0 in an unused entry.

    [[nodiscard]] int depth() const { return static_cast<int>(packed & 31); }
    [[nodiscard]] std::uint64_t hash() const { return key.hash(depth()); }
    [[nodiscard]] TermValue value() const {
      return {Wide::from_signed(packed >> 6), (packed & 32) != 0};
    }
  };

  struct alignas(128) Bucket {
    std::array<Entry, 4> entries;  // The newest comes first.

    void insert(const Entry& entry);
  };

  ShardedTable<Bucket> terms_;
};

}  // namespace supertris::detail::unnamed
