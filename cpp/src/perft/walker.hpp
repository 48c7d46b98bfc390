// One thread's walk of the move tree, down to the depth where a kernel takes over.
#pragma once

#include <cstdint>
#include <optional>

#include "perft/kernel.hpp"
#include "perft/parts.hpp"
#include "perft/payoff.hpp"
#include "perft/plain.hpp"
#include "perft/table.hpp"
#include "platform/workers.hpp"

namespace supertris::detail {

template <class V>
class Walker {
 public:
  // Without `bulk` the last ply is played too, and the kernel is null. Without a table, `payoff` is
  // null too.
  Walker(const V& variant, bool bulk, Kernel kernel, CountTable* table, Payoff* payoff,
         Worker& worker)
      : variant_(variant),
        bulk_(bulk),
        kernel_(kernel),
        table_(table),
        payoff_(payoff),
        worker_(worker) {}

  // Counts from a state whose game may differ from the last call's.
  std::uint64_t count(const State& state, int depth) {
    if (!V::kFractal || state.level == 0) {
      return count_in({nullptr, table_ != nullptr ? std::optional<Scope>(0) : std::nullopt}, state,
                      depth);
    }
    Exits exits(state, variant_.rules, depth);
    const bool uses_table = table_ != nullptr && depth >= kShallowestScopedDepth;
    return count_in({&exits, uses_table ? table_->scope_of(state) : std::nullopt}, state, depth);
  }

 private:
  // Leaves between checks: a few milliseconds of the slowest counting.
  static constexpr std::uint64_t kCheckInterval = 1 << 21;
  // What a node is charged besides its leaves, since a deep count may have none.
  static constexpr std::uint64_t kNodeCost = 256;
  // Naming a nested game's ancestors is cheap only beside this many plies.
  static constexpr int kShallowestScopedDepth = 8;

  // What holds for as long as play stays in one game.
  struct Surroundings {
    Exits* exits;
    std::optional<Scope> scope;  // Nothing if the table is not used.
  };

  [[nodiscard]] bool looks_up(const Surroundings& around, int depth) const {
    return around.scope && payoff_->is_worth_trying(depth);
  }

  std::uint64_t count_in(const Surroundings& around, const State& state, int depth) {
    if (state.allowed == 0) return depth == 0 ? 1 : 0;
    std::optional<CountKey> key;
    if (looks_up(around, depth)) {
      key = count_key(state, variant_.rules, *around.scope, depth);
      const std::optional<std::uint64_t> known = table_->find(*key);
      payoff_->record(depth, known.has_value());
      if (known) return *known;
    }
    const std::uint64_t total = count_afresh(around, state, depth);
    // The table may have come into use meanwhile.
    if (looks_up(around, depth)) {
      table_->store(key ? *key : count_key(state, variant_.rules, *around.scope, depth), total);
    }
    return total;
  }

  std::uint64_t count_afresh(const Surroundings& around, const State& state, int depth) {
    if (depth < kShallowestKernelDepth) {
      return charge(bulk_ ? count_plainly<true>(state, variant_, depth)
                          : count_plainly<false>(state, variant_, depth));
    }
    if (kernel_ != nullptr && suits_kernel(state, variant_, depth) &&
        !looks_up(around, depth - 1)) {
      return charge(kernel_(state, variant_.rules, around.exits, depth));
    }
    std::uint64_t total = charge(0);
    for (const int square : Members(allowed_games<V>(state))) {
      Ancestor frame;
      total = checked_sum(total, count(enter(state, square, frame), depth));
    }
    for_each_child(state, variant_, [&](const State& child) {
      const bool has_left = V::kFractal && child.level != state.level;
      total = checked_sum(total,
                          has_left ? count(child, depth - 1) : count_in(around, child, depth - 1));
    });
    return total;
  }

  std::uint64_t charge(std::uint64_t leaves) {
    unchecked_ += leaves + kNodeCost;
    if (unchecked_ >= kCheckInterval) {
      unchecked_ = 0;
      if (payoff_ != nullptr) payoff_->refresh();
      worker_.check();
    }
    return leaves;
  }

  V variant_;
  bool bulk_;
  Kernel kernel_;
  CountTable* table_;
  Payoff* payoff_;
  Worker& worker_;
  std::uint64_t unchecked_ = 0;
};

}  // namespace supertris::detail
