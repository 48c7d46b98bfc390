// The counts of positions seen before, shared by all threads.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>

#include "perft/key.hpp"
#include "perft/sharded_table.hpp"

namespace supertris::detail {

class CountTable {
 public:
  CountTable(int megabytes, int threads) : counts_(megabytes, threads) {}

  std::optional<std::uint64_t> find(const CountKey& key);
  void store(const CountKey& key, std::uint64_t count);

  // The name for a state's ancestors; nothing once all names are taken.
  std::optional<Scope> scope_of(const State& state);

 private:
  struct Entry {
    CountKey key;  // All zero, which is depth 0, in an unused entry.
    std::uint64_t count;

    [[nodiscard]] int depth() const { return key.depth(); }
    [[nodiscard]] std::uint64_t hash() const { return key.hash(); }
  };

  // The deepest entry seen, which saves the most work, and the newest of the others.
  struct alignas(64) Bucket {
    std::array<Entry, 2> entries;

    void insert(const Entry& entry);
  };

  std::optional<Scope> scope_inside(const Ancestor* ancestor);

  ShardedTable<Bucket> counts_;
  std::mutex scopes_mutex_;
  std::map<std::tuple<Scope, Game, int>, Scope> scopes_;
};

}  // namespace supertris::detail
