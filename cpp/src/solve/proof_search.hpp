// One thread's depth-first proof-number search (df-pn) of duels, in negamax form.
//
// To win, one move must leave the opponent lost, so a node's proof number is the least of its
// children's disproof numbers. To lose, every move must fail, so its disproof number is the sum of
// their proof numbers. A leaf gets its numbers from the guide, which is never trusted with more.
//
// The search always follows the most-proving child, and returns when a number reaches its
// threshold: that is, when another move on the way there has become clearly more promising.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <new>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "search/scores.hpp"
#include "solve/duel.hpp"
#include "solve/proof_table.hpp"

namespace supertris::detail {

// With fewer marks than this, mirror images often meet, so each stands for all eight.
inline constexpr int kFewMarks = 5;

template <class Duel>
struct Question {
  Duel duel;
  int marks;
  bool is_symmetric;  // It is one of its own mirror images.
};

template <class Duel, class Guide>
class ProofSearch {
 public:
  // For training: told what is known of a duel, each time that the search leaves it.
  using Observer = std::function<void(const Duel& duel, const ProofNode& node)>;

  ProofSearch(const Guide& guide, ProofTable& table, Observer observer = {})
      : guide_(guide), table_(table), observer_(std::move(observer)) {}

  // Works until the root is settled, the meter is spent, it has searched about `most_nodes`, or
  // `is_over` is set. That is for a thread among others, and null for one alone.
  ProofNode run(const Question<Duel>& question, Meter& meter, std::uint64_t most_nodes,
                const std::atomic<bool>* is_over = nullptr) {
    question_ = &question;
    meter_ = &meter;
    is_over_ = is_over;
    last_node_ = nodes_ + most_nodes;
    moot_ply_ = kNever;
    claims_ = 0;
    ProofNode root{.key = question.duel.key()};
    if (question.duel.is_lost() || (table_.recall(root) && root.numbers.is_lost())) {
      root.numbers = ProofNumbers::lost();
      meter.count_node();
      question.duel.for_each_move([&](MoveCode move) { return (root.best = move) != kNoMove; });
    } else {
      search(question.duel, root, &stack_[0], 0, {kInfiniteWork, kInfiniteWork});
    }
    return root;
  }

 private:
  static constexpr int kNever = kMaxPly + 1;
  static constexpr std::uint64_t kNodesBetweenChecks = 256;

  // Works on a node until it is settled or a number reaches its threshold. `children` is free
  // space.
  void search(const Duel& duel, ProofNode& node, ProofNode* children, int ply,
              ProofNumbers thresholds) {
    const std::uint64_t nodes_before = nodes_++;
    meter_->count_node();
    if (meter_->is_spent() || nodes_ >= last_node_) moot_ply_ = 0;
    if (nodes_ % kNodesBetweenChecks == 0) check();
    ProofNode* end = children;
    const bool is_won =
        expand(duel, node, end, ply) || search_children(duel, node, children, end, ply, thresholds);
    if (is_won) node.numbers = ProofNumbers::won();
    node.work += nodes_ - nodes_before;
    if (observer_) observer_(duel, node);
    table_.record(node);
  }

  // Returns true, with `node.best` set, if it finds that a move wins. Otherwise it sets the
  // numbers.
  SUPERTRIS_INLINE bool search_children(const Duel& duel, ProofNode& node, ProofNode* children,
                                        ProofNode* end, int ply, ProofNumbers thresholds) {
    for (;;) {
      ProofNode* best = children;
      ProofNumber second_best = kInfiniteWork;
      ProofNumbers numbers = ProofNumbers::lost();
      for (ProofNode* child = children; child != end; ++child) {
        const ProofNumber number = child->numbers.disproof;
        second_best = std::min(second_best, std::max(number, numbers.proof));
        best = number < numbers.proof ? child : best;
        numbers = {std::min(numbers.proof, number),
                   std::min(numbers.disproof + child->numbers.proof, kLargestFinite)};
      }
      node.numbers = numbers;
      if (numbers.reaches(thresholds) || ply >= moot_ply_) return false;

      ProofNumber most_disproof = std::min(thresholds.proof, with_epsilon(second_best));
      const bool is_shared =
          is_over_ != nullptr && std::min(numbers.proof, numbers.disproof) > 100 * kOneNode;
      // If every move must be refuted, then threads can each take their own.
      if (is_shared && numbers.disproof < numbers.proof) {
        best = least_crowded(children, end);
        most_disproof = std::max(most_disproof, with_epsilon(best->numbers.disproof));
      }
      node.best = best->move;
      const ProofNumbers limits = {
          .proof = thresholds.disproof - (numbers.disproof - best->numbers.proof),
          .disproof = most_disproof};
      if (is_shared) claim(best->key, ply + 1);
      search(child_of(duel, best->move, ply), *best, end, ply + 1, limits);
      if (is_shared) {
        release(best->key, ply + 1);
        if (catch_up(node, children, end)) return true;
      } else {
        if (best->numbers.is_lost()) return true;
        if (best->numbers.is_won()) *best = *--end;
      }
    }
  }

  // The 1 + epsilon trick. Returning to a move costs work, so it is left only when well behind.
  static ProofNumber with_epsilon(ProofNumber number) {
    return number + number / 8 + 100 * kOneNode;
  }

  [[nodiscard]] bool merges_images(int ply) const {
    return question_->marks + ply < kFewMarks || (ply == 0 && question_->is_symmetric);
  }

  [[nodiscard]] SUPERTRIS_INLINE Duel child_of(const Duel& duel, MoveCode move, int ply) const {
    return merges_images(ply) ? canonical(duel.after(move)) : duel.after(move);
  }

  // The image with the least key.
  SUPERTRIS_NOINLINE static Duel canonical(const Duel& duel) {
    Duel least = duel;
    for (int k = 1; k < 8; ++k) {
      const Duel image = duel.image(k);
      if (image.key().words < least.key().words) least = image;
    }
    return least;
  }

  // Lists the children that are not settled, from `end` on. Returns true, with `node.best` set, if
  // a move is known to win: the one whose proof was least work.
  SUPERTRIS_INLINE bool expand(const Duel& duel, ProofNode& node, ProofNode*& end, int ply) {
    ProofNode* const children = end;
    int count = 0;
    bool is_won = false;
    duel.for_each_move([&](MoveCode move) {
      node.best = move;
      static_assert(std::is_trivially_destructible_v<Duel>);
      // Made in place: copying what has just been written in parts stalls the processor.
      const Duel& after = *new (&leaves_[count]) Duel(child_of(duel, move, ply));
      is_won = after.is_lost();
      if (is_won || after.is_won()) return is_won;
      const PositionKey key = after.key();
      const auto is_twin = [&](const ProofNode& other) { return other.key.words == key.words; };
      if (merges_images(ply) && key.words != kNoKey.words &&
          std::any_of(children, children + count, is_twin)) {
        return false;
      }
      table_.prefetch(key);
      new (&children[count++]) ProofNode{.key = key, .move = move};
      return false;
    });
    if (is_won) return true;

    // The children of a new node are seldom in the table, so the guide works while it is fetched.
    const bool is_new = node.work == 0;
    for (int i = 0; i < count && is_new; ++i) children[i].numbers = forecast(leaves_[i]);
    const ProofNode* refuted = nullptr;
    for (ProofNode* child = children; child != children + count; ++child) {
      if (table_.recall(*child) && child->numbers.is_lost() &&
          (refuted == nullptr || child->work < refuted->work)) {
        refuted = child;
      }
    }
    if (refuted != nullptr) {
      node.best = refuted->move;
      return true;
    }
    for (int i = 0; i < count; ++i) {
      ProofNode& child = children[i];
      if (!is_new && child.work == 0) child.numbers = forecast(leaves_[i]);
      if (child.numbers.is_won()) continue;
      if (ply + 1 == kMaxPly) child.numbers = ProofNumbers::hopeless();
      if (end != &child) *end = child;
      ++end;
    }
    return false;
  }

  SUPERTRIS_NOINLINE ProofNumbers forecast(const Duel& duel) {
    return ProofNumbers::from(guide_.forecast(duel));
  }

  // ---- Working beside other threads ----

  ProofNode* least_crowded(ProofNode* children, ProofNode* end) const {
    const auto rank = [&](const ProofNode& child) {
      return std::tuple(child.numbers.is_hopeless(),
                        table_.threads_at(child.key).load(std::memory_order_relaxed),
                        child.numbers.disproof);
    };
    return std::min_element(
        children, end, [&](const ProofNode& a, const ProofNode& b) { return rank(a) < rank(b); });
  }

  void claim(const PositionKey& key, int ply) {
    ++table_.threads_at(key);
    claimed_[claims_++] = {key, ply};
  }

  void release(const PositionKey& key, int ply) {
    --table_.threads_at(key);
    --claims_;
    if (moot_ply_ == ply) moot_ply_ = kNever;
  }

  // Reads what all threads have found out about the children. Returns true if a move wins.
  bool catch_up(ProofNode& node, ProofNode* children, ProofNode*& end) {
    for (ProofNode* child = end; child-- != children;) {
      ProofNode latest = *child;
      table_.recall(latest);
      const bool is_news = latest.numbers.is_settled() || latest.work > child->work;
      if (is_news && !child->numbers.is_settled()) *child = latest;
      if (child->numbers.is_lost()) {
        node.best = child->move;
        return true;
      }
      if (child->numbers.is_won()) *child = *--end;
    }
    return false;
  }

  // Finds out whether to stop, or to leave a position that another thread has settled.
  void check() {
    table_.count_nodes(kNodesBetweenChecks, *meter_);
    if (is_over_ != nullptr && *is_over_) moot_ply_ = 0;
    for (int i = 0; i < claims_; ++i) {
      if (table_.is_settled(claimed_[i].key)) moot_ply_ = std::min(moot_ply_, claimed_[i].ply);
    }
  }

  struct Claim {
    PositionKey key;
    int ply;
  };

  const Guide& guide_;
  ProofTable& table_;
  Observer observer_;
  ZeroedArray<ProofNode> stack_{kMaxPly * Duel::kMostMoves};        // The children along the line.
  std::vector<Duel> leaves_ = std::vector<Duel>(Duel::kMostMoves);  // Those of the last expansion.
  std::uint64_t nodes_ = 0;

  const Question<Duel>* question_ = nullptr;
  Meter* meter_ = nullptr;
  const std::atomic<bool>* is_over_ = nullptr;
  std::uint64_t last_node_ = 0;
  int moot_ply_ = kNever;  // The search returns from this ply, and from all below it.
  std::array<Claim, kMaxPly> claimed_{};
  int claims_ = 0;
};

}  // namespace supertris::detail
