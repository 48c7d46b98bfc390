// Finding the different positions of one bucket, on one thread.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "platform/workers.hpp"
#include "positions/key_set.hpp"
#include "positions/partition.hpp"

namespace supertris::detail::positions {

class Walker {
 public:
  // A quarter of the bytes is left for the trees, the buckets that wait, and the thread's stack.
  Walker(const Partition& partition, int depth, bool merges_images, std::uint64_t bytes,
         Worker& worker)
      : partition_(partition),
        depth_(depth),
        merges_images_(merges_images),
        found_(bytes / 2),
        passed_(bytes / 4),
        worker_(worker) {}

  // The bucket's positions, or nothing if it has to be split. Where images are merged, a position
  // counts once for each symmetry that fixes it.
  std::optional<std::uint64_t> count(const Bucket& bucket, const std::vector<Walk>& walks) {
    bucket_ = &bucket;
    symmetries_ = merges_images_ ? bucket.symmetries : bit(0);
    count_ = visits_ = 0;
    has_forgotten_ = false;
    found_.clear();
    passed_.clear();
    for (const Walk& walk : walks) {
      tree_.copy_position(*walk.start);
      quotas_ = walk.quotas;
      if (!visit(depth_)) return std::nullopt;
    }
    return count_;
  }

 private:
  // Under these, a move that neither wins nor fills its board only makes a mark and names a square.
  static constexpr Options kOnlyBoardsMatter =
      option::kMajority | option::kFreedom | option::kFractal | option::kPlayable | option::kWild;
  static constexpr std::size_t kKeysInCache = 1 << 14;
  static constexpr std::uint64_t kLongWalk = 1 << 20;
  static constexpr std::uint64_t kVisitsBetweenChecks = 1 << 6;

  // Each game takes three words of a key, one for each row of squares. A square has 20 bits: X's
  // cells, O's cells, whether O won it (which the marks do not always tell), and whether it is a
  // nested game. The top four bits of the game's first word say where in it the target is, or are
  // 0. So two positions with one side to move have the same key exactly if they have the same text.
  static std::uint64_t square_bits(int square, std::uint64_t bits) {
    return bits << square % 3 * 20;
  }
  static std::uint64_t target_bits(int board) {
    return static_cast<std::uint64_t>(board + 2) << 60;
  }

  std::uint64_t* write_games(NodeId id, std::uint64_t* out) {
    const Node& node = tree_.nodes()[id];
    std::array<std::uint64_t, 3> rows{};
    SUPERTRIS_UNROLL
    for (int square = 0; square < 9; ++square) {
      const Mask flags = (node.game.won[1] >> square & 1) | (node.game.nested >> square & 1) << 1;
      const Mask marks = node.game.marks[0][square] | node.game.marks[1][square] << 9;
      rows[square / 3] |= square_bits(square, marks | flags << 18);
    }
    if (id == tree_.target().node) {
      rows[0] |= target_bits(tree_.target().board);
      active_rows_ = out;
    }
    for (const std::uint64_t row : rows) *out++ = row;
    for (const int square : Members(node.game.nested)) {
      out = write_games(node.children[square], out);
    }
    return out;
  }

  // Smaller buckets keep the set in the cache, but each walks the first plies again. That pays if
  // the last ply is most of the walk, and only for boards, whose quotas bite from the first move.
  // Otherwise a bucket is kept until its walk is long and has outgrown the memory.
  [[nodiscard]] bool is_worth_splitting() const {
    const bool is_wide = found_.size() > std::max<std::uint64_t>(kKeysInCache, visits_);
    const bool is_long = has_forgotten_ && visits_ > kLongWalk;
    return (is_wide && partition_.has_unpinned_boards(*bucket_)) ||
           (is_long && partition_.has_unpinned_places(*bucket_));
  }

  // This and the functions below return false to give the bucket up.
  bool visit(int depth) {
    key_.resize(3 * tree_.nodes().size());
    write_games(0, key_.data());
    if (depth == 0) return note();
    if (++visits_ % kVisitsBetweenChecks == 0) {
      worker_.check();
      if (is_worth_splitting()) return false;
    }
    const KeySet::Insertion insertion = passed_.insert(key_, hash_of(key_));
    if (insertion == KeySet::Insertion::kKnown) return true;
    if (insertion == KeySet::Insertion::kFull) {
      passed_.clear();
      has_forgotten_ = true;
    }
    // Looking for a position's symmetries takes the tree, and not only the key.
    const bool skips_quiet_moves = depth == 1 && symmetries_ == bit(0);
    if (skips_quiet_moves && !note_quiet_moves()) return false;
    // Before the last ply, a quiet move is useless if the reply's board has no quota.
    const Mask replies = quotas_[0][partition_.pool_of(tree_.side() ^ 1)].available;
    const Mask skipped = skips_quiet_moves ? kAll : depth > 1 ? ~replies : 0;

    const NodeId node = tree_.target().node;
    const Mask boards = quotas(0).available;
    for (const int square : Members(tree_.allowed_squares())) {
      const NodeId child = tree_.nodes()[node].children[square];
      for (const int board : Members(child != 0 ? boards : boards & bit(square))) {
        if (!play_board(child != 0 ? child : node, board, skipped, depth)) return false;
      }
    }
    return true;
  }

  bool play_board(NodeId node, int board, Mask skipped_if_quiet, int depth) {
    Quotas& boards = quotas(0);
    Quotas& cells = quotas(1 + board);
    const Mask moves = tree_.nodes()[node].game.empty_cells(board) & cells.available &
                       ~(quiet_cells(node, board) & skipped_if_quiet);
    for (const int cell : Members(moves)) {
      boards.add(board, -1);
      cells.add(cell, -1);
      tree_.play(place_at(node, board, cell));
      if (!visit(depth - 1)) return false;
      tree_.undo();
      cells.add(cell, 1);
      boards.add(board, 1);
    }
    return true;
  }

  // Their keys differ from this position's in a few bits, so they need not be played.
  bool note_quiet_moves() {
    const Target target = tree_.target();
    std::uint64_t* const rows = active_rows_;
    rows[0] ^= target_bits(target.board);
    for (const int board : Members(tree_.allowed_squares() & quotas(0).available)) {
      for (const int cell :
           Members(quiet_cells(target.node, board) & quotas(1 + board).available)) {
        const auto toggle = [&] {
          rows[board / 3] ^= square_bits(board, bit(9 * tree_.side() + cell));
          rows[0] ^= target_bits(cell);
        };
        toggle();
        if (!note()) return false;
        toggle();
      }
    }
    return true;
  }

  SUPERTRIS_INLINE bool note() {
    const std::uint64_t hash = hash_of(key_);
    if ((hash & (bucket_->slices - 1)) != bucket_->slice) return true;
    const KeySet::Insertion insertion = found_.insert(key_, hash);
    if (insertion == KeySet::Insertion::kNew) {
      count_ += symmetries_ == bit(0) ? 1 : size_of(symmetries_fixing(tree_, symmetries_));
    }
    return insertion != KeySet::Insertion::kFull;
  }

  // A quiet move stays in the target's game, closes nothing, and sends the opponent to the board
  // that its cell names.
  [[nodiscard]] Mask quiet_cells(NodeId node, int board) const {
    const Game& game = tree_.nodes()[node].game;
    const Mask boards = game.open & ~Mask{game.nested};
    const Mask empty = game.empty_cells(board);
    if (!tree_.variant().is_within(kOnlyBoardsMatter) || node != tree_.target().node ||
        !contains(boards, board) || size_of(empty) == 1) {
      return 0;
    }
    return empty & boards & ~completing(game.marks[tree_.side()][board]);
  }

  Quotas& quotas(int grid) { return quotas_[grid][partition_.pool_of(tree_.side())]; }

  const Partition& partition_;
  int depth_;
  bool merges_images_;
  KeySet found_;   // The positions at the last ply.
  KeySet passed_;  // Those on the way. It only saves walking them again, so it may forget.
  Worker& worker_;

  const Bucket* bucket_ = nullptr;
  Mask symmetries_ = 0;  // Those that may fix a position and add to its count.
  std::uint64_t count_ = 0;
  std::uint64_t visits_ = 0;
  bool has_forgotten_ = false;
  Tree tree_{Rules{}, 0};
  ByGridAndPool<Quotas> quotas_{};
  Key key_;
  std::uint64_t* active_rows_ = nullptr;  // The target's game in `key_`.
};

}  // namespace supertris::detail::positions
