// What the threads of a proof share: the numbers of positions, and where each thread is working.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <mutex>
#include <vector>

#include "search/transposition_table.hpp"
#include "solve/duel.hpp"
#include "solve/proof_numbers.hpp"

namespace supertris::detail {

// A position in the search, without the position itself: it is quicker to play the move again.
struct ProofNode {
  PositionKey key;
  ProofNumbers numbers{};
  std::uint64_t work = 0;   // The nodes spent on it so far.
  MoveCode move = kNoMove;  // The move that leads to it.
  MoveCode best = kNoMove;  // The move that wins or, failing that, the last that was tried.
};

class ProofTable {
 public:
  ProofTable(int hash_mb, int threads)
      : entries_(hash_mb, threads), is_shared_(threads > 1), crowds_(is_shared_ ? kCrowds : 0) {}

  void prefetch(const PositionKey& key) const { entries_.prefetch(key); }

  // Sets the node's numbers and work, if it has them.
  SUPERTRIS_INLINE bool recall(ProofNode& node) const {
    const std::optional<Entry> entry = entries_.probe(node.key);
    if (!entry) return false;
    node.numbers = {unpack(entry->proof), unpack(entry->disproof)};
    node.work = unpack(entry->work);
    return true;
  }

  [[nodiscard]] bool is_settled(const PositionKey& key) const {
    const std::optional<Entry> entry = entries_.probe(key);
    return entry && (entry->proof == 0 || entry->disproof == 0);
  }

  SUPERTRIS_INLINE void record(const ProofNode& node) {
    const auto [proof, disproof] = node.numbers;
    if (node.key.words == kNoKey.words) return;
    if (!node.numbers.is_settled()) {
      // What was out of reach on this line need not be so from another position.
      if (std::max(proof, disproof) >= kLargestFinite) return;
      if (is_shared_ && is_settled(node.key)) return;
    }
    entries_.store(node.key, {pack(proof), pack(disproof), pack(node.work)});
  }

  // The table grows with the work.
  void count_nodes(std::uint64_t nodes, Meter& meter) {
    const std::uint64_t total = nodes_ += nodes;
    if (const std::unique_lock lock(growing_, std::try_to_lock); lock) {
      entries_.make_room(total, meter);
    }
  }

  // The threads in a position. Positions share these counters, which at worst misleads a thread.
  std::atomic<int>& threads_at(const PositionKey& key) {
    return crowds_[(key.hash() >> 32) % kCrowds];
  }

 private:
  static constexpr std::size_t kCrowds = 1 << 14;

  // Each number is compressed by `pack`.
  struct Entry {
    std::int16_t proof;
    std::int16_t disproof;
    std::int16_t work;

    [[nodiscard]] int priority() const { return static_cast<int>(std::bit_width(unpack(work))); }
  };

  TranspositionTable<Entry> entries_;
  bool is_shared_;
  std::vector<std::atomic<int>> crowds_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::mutex growing_;
};

}  // namespace supertris::detail
