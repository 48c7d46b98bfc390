// One thread's walk of the move tree, down to the depth where a kernel takes over.
#pragma once

#include <cstdint>
#include <optional>

#include "perft/kernel.hpp"
#include "perft/parts.hpp"
#include "perft/plain.hpp"
#include "perft/table.hpp"
#include "platform/workers.hpp"

namespace supertris::detail {

template <class V>
class Walker {
 public:
  // Without `bulk` the last ply is played too. The kernel and the table may be null.
  Walker(const V& variant, bool bulk, Kernel* kernel, CountTable* table, Worker& worker)
      : variant_(variant), bulk_(bulk), kernel_(kernel), table_(table), worker_(worker) {}

  // Counts from a state whose game may differ from the last call's.
  std::uint64_t count(const State& state, int depth) {
    Surroundings around{nullptr, std::nullopt, shallowest_lookup(state, depth)};
    if (!V::kFractal || state.level == 0) {
      if (table_ != nullptr) around.scope = 0;
      return count_fully(around, state, depth);
    }
    Exits exits(state, variant_.rules, depth);
    around.exits = &exits;
    if (table_ != nullptr && depth >= kShallowestScopedDepth)
      around.scope = table_->scope_of(state);
    return count_fully(around, state, depth);
  }

 private:
  // Leaves between checks: a few milliseconds of the slowest counting.
  static constexpr std::uint64_t kCheckInterval = 1 << 21;
  // What a node is charged besides its leaves, since a deep count may have none.
  static constexpr std::uint64_t kNodeCost = 256;
  // Naming a nested game's ancestors is cheap only beside this many plies.
  static constexpr int kShallowestScopedDepth = 8;

  // What stays the same for as long as play stays in one game.
  struct Surroundings {
    Exits* exits;
    std::optional<Scope> scope;  // Nothing if the table is not used.
    int shallowest_lookup;

    [[nodiscard]] bool looks_up(int depth) const { return scope && depth >= shallowest_lookup; }
  };

  // A look-up makes the kernel count a vector that is not full. At six plies that pays only late in
  // a game, where many lines transpose. Earlier, it takes seven to make the cost negligible.
  [[nodiscard]] int shallowest_lookup(State state, int depth) const {
    constexpr int kMostEmptyCellsWhenLate = 33;
    if (kernel_ == nullptr) return 5;
    state.allowed = state.game.open;
    return count_moves<V>(state) - depth <= kMostEmptyCellsWhenLate ? 6 : 7;
  }

  std::uint64_t finish_kernel() { return kernel_ != nullptr ? kernel_->finish() : 0; }

  // The kernel must have nothing queued, and is left so.
  std::uint64_t count_fully(const Surroundings& around, const State& state, int depth) {
    const std::uint64_t total = count_in(around, state, depth);
    return checked_sum(total, finish_kernel());
  }

  // This and the next return what was counted meanwhile: less what the kernel now has queued, and
  // with what it had queued before.
  std::uint64_t count_in(const Surroundings& around, const State& state, int depth) {
    if (state.allowed == 0) return depth == 0 ? 1 : 0;
    if (!around.looks_up(depth)) return count_afresh(around, state, depth);
    const CountKey key = count_key(state, variant_.rules, *around.scope, depth);
    if (const std::optional<std::uint64_t> known = table_->find(key)) return *known;
    const std::uint64_t earlier = finish_kernel();
    std::uint64_t total = count_afresh(around, state, depth);
    total = checked_sum(total, finish_kernel());
    table_->store(key, total);
    return checked_sum(earlier, total);
  }

  std::uint64_t count_afresh(const Surroundings& around, const State& state, int depth) {
    if (depth < kShallowestKernelDepth) {
      return charge(bulk_ ? count_plainly<true>(state, variant_, depth)
                          : count_plainly<false>(state, variant_, depth));
    }
    if (kernel_ != nullptr && suits_kernel(state, variant_, depth)) {
      return charge(kernel_->add(state, around.exits, depth));
    }
    std::uint64_t total = charge(0);
    if (depth > most_moves_left(state, variant_).value_or(depth)) return total;
    const auto add_other_game = [&](const State& other, int remaining) {
      total = checked_sum(total, finish_kernel());
      total = checked_sum(total, count(other, remaining));
    };
    for (const int square : Members(allowed_games<V>(state))) {
      Ancestor frame;
      add_other_game(enter(state, square, frame), depth);
    }
    for_each_child(state, variant_, [&](const State& child) {
      if (V::kFractal && child.level != state.level) {
        add_other_game(child, depth - 1);
      } else {
        total = checked_sum(total, count_in(around, child, depth - 1));
      }
    });
    return total;
  }

  std::uint64_t charge(std::uint64_t leaves) {
    unchecked_ += leaves + kNodeCost;
    if (unchecked_ >= kCheckInterval) {
      unchecked_ = 0;
      worker_.check();
    }
    return leaves;
  }

  V variant_;
  bool bulk_;
  Kernel* kernel_;
  CountTable* table_;
  Worker& worker_;
  std::uint64_t unchecked_ = 0;
};

}  // namespace supertris::detail
