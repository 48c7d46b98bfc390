#include "positions/partition.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "board/notation.hpp"
#include "board/symmetry.hpp"

namespace supertris::detail::positions {
namespace {

constexpr std::array<int, 8> kPinningOrder = {0, 2, 6, 8, 1, 3, 5, 7};
constexpr Mask kAllSymmetries = 0xFF;
constexpr std::uint64_t kSlicesInASplit = 4;

std::string text_of_image(const Tree& tree, int k) {
  std::string text(longest_position(tree.nodes().size()), ' ');
  text.resize(static_cast<std::size_t>(write_position(tree, k, text.data()) - text.data()));
  return text;
}

// Whether the image of one of X's marks lies on one of these.
bool maps_x_onto(const Game& game, int k, const std::array<std::uint16_t, 9>& marks) {
  for (int board = 0; board < 9; ++board) {
    if ((kImageOfMask[k][game.marks[0][board]] & marks[kImageOfIndex[k][board]]) != 0) return true;
  }
  return false;
}

// Whether a board may tie and be replaced within so many moves.
bool may_nest(const Tree& tree, int depth) {
  for (const Node& node : tree.nodes()) {
    if (!node.result.is_open() || !tree.variant().ties_nest(node.level)) continue;
    for (const int board : Members(node.game.open & ~Mask{node.game.nested})) {
      if (size_of(node.game.empty_cells(board)) <= depth) return true;
    }
  }
  return false;
}

// Compares the last four tallies with their images. If they are the least, this keeps the
// symmetries that fix them; if not, the bucket is left to that image.
bool is_least_image(Bucket& bucket) {
  const std::size_t first = bucket.tallies.size() - 4;
  std::array<int, 9> own{};
  for (std::size_t i = first; i < first + 4; ++i) own[kPinningOrder[i % 8]] = bucket.tallies[i];
  for (const int k : Members(bucket.symmetries)) {
    std::array<int, 9> image{};
    for (int place = 0; place < 9; ++place) image[kImageOfIndex[k][place]] = own[place];
    if (image < own) return false;
    if (image != own) bucket.symmetries ^= bit(k);
  }
  return true;
}

}  // namespace

Mask symmetries_fixing(const Tree& tree, Mask symmetries) {
  const Game& game = tree.nodes()[tree.target().node].game;
  std::array<std::uint16_t, 9> not_x{};
  for (int board = 0; board < 9; ++board) {
    not_x[board] = static_cast<std::uint16_t>(kAll ^ game.marks[0][board]);
  }
  for (const int k : Members(symmetries & ~bit(0))) {
    if (maps_x_onto(game, k, not_x) || text_of_image(tree, k) != text_of_image(tree, 0)) {
      symmetries ^= bit(k);
    }
  }
  return symmetries;
}

Partition::Partition(const Tree& tree, int depth, bool merges_images)
    : depth_(depth),
      pools_(may_nest(tree, depth) ? 1 : 2),
      group_(symmetries_fixing(tree, kAllSymmetries)) {
  for (int ply = 0; ply < depth; ++ply) ++moves_[pool_of(tree.side() + ply)];
  add_start(tree);
  if (!merges_images) return;

  // A position and its image can both be reached only if that symmetry puts no X on an O.
  const Game& root = tree.nodes()[0].game;
  for (const int k : Members(kAllSymmetries ^ group_)) {
    if (pools_ == 1 || !maps_x_onto(root, k, root.marks[1])) group_ = kAllSymmetries;
  }
  std::vector<std::string> texts = {text_of_image(tree, 0)};
  for (const int k : Members(group_)) {
    std::string text = text_of_image(tree, k);
    if (std::find(texts.begin(), texts.end(), text) != texts.end()) continue;
    add_start(read_position(text, tree.rules()));
    texts.push_back(std::move(text));
  }
}

void Partition::add_start(const Tree& tree) {
  Start start{Tree(tree.rules(), 0)};
  start.tree.copy_position(tree);
  for (const Node& node : tree.nodes()) {
    const Game& game = node.game;
    const Mask boards = game.taking_marks(tree.variant()) & ~Mask{game.nested};
    for (int board = 0; board < 9; ++board) {
      const auto count = [board](Mask cells, auto& of_boards, auto& of_cells) {
        of_boards[board] += size_of(cells);
        for (const int cell : Members(cells)) ++of_cells[cell];
      };
      const Mask wiped_out = contains(game.nested, board) ? kAll : 0;
      for (const int side : {0, 1}) {
        const int pool = pool_of(side);
        const Mask marks = game.marks[side][board] | (side == 0 ? wiped_out : 0);
        count(marks, start.tallies[0][pool], start.tallies[1 + board][pool]);
      }
      if (contains(boards, board) && node.result.is_open()) {
        count(game.empty_cells(board), start.room[0], start.room[1 + board]);
      }
    }
  }
  if (pools_ == 1) {
    for (auto& room : start.room) room.fill(depth_);
  }
  starts_.push_back(std::move(start));
}

std::optional<Walk> Partition::walk_of(const Start& start, const Bucket& bucket) const {
  if (depth_ > std::accumulate(start.room[0].begin(), start.room[0].end(), 0)) return {};
  Walk walk{.start = &start.tree, .share = 1 / static_cast<double>(starts_.size() * bucket.slices)};
  auto tally = bucket.tallies.begin();
  for (int grid = 0; grid < 10; ++grid) {
    std::array<int, 9> room = start.room[grid];
    for (int pool = 0; pool < pools_; ++pool) {
      Quotas& quotas = walk.quotas[grid][pool];
      if (tally == bucket.tallies.end()) {
        quotas.add(Quotas::kShared, depth_);
        continue;
      }
      int moves = grid == 0 ? moves_[pool] : walk.quotas[0][pool].left[grid - 1];
      int all_room = std::accumulate(room.begin(), room.end(), 0);
      int shared_room = all_room;
      const auto allot = [&](int place, int quota, int& own_room) {
        if (quota < 0 || quota > std::min(moves, own_room)) return false;
        quotas.add(place, quota);
        // The multivariate hypergeometric distribution, a move at a time.
        for (int i = 1; i <= quota; ++i) walk.share *= 1.0 * moves-- / i * own_room-- / all_room--;
        return true;
      };
      for (const int place : kPinningOrder) {
        if (tally == bucket.tallies.end()) break;
        quotas.unpinned ^= bit(place);
        shared_room -= room[place];
        if (!allot(place, *tally++ - start.tallies[grid][pool][place], room[place])) return {};
      }
      if (!allot(Quotas::kShared, moves, shared_room)) return {};
      room[Quotas::kShared] = shared_room;  // The next pool is pinned only after all of this one.
    }
  }
  return walk;
}

std::vector<Walk> Partition::walks_of(const Bucket& bucket) const {
  std::vector<Walk> walks;
  for (const Start& start : starts_) {
    if (const std::optional<Walk> walk = walk_of(start, bucket)) walks.push_back(*walk);
  }
  return walks;
}

std::vector<Bucket> Partition::split(const Bucket& bucket) const {
  std::vector<Bucket> parts;
  Bucket part = bucket;
  part.is_too_large = false;
  if (!has_unpinned_places(bucket)) {
    part.slices *= kSlicesInASplit;
    for (; part.slice < part.slices; part.slice += bucket.slices) parts.push_back(part);
    return parts;
  }

  const auto pinned = static_cast<int>(bucket.tallies.size());
  const int grid = pinned / 8 / pools_;
  const int pool = pinned / 8 % pools_;
  part.tallies.push_back(0);
  for (const Start& start : starts_) {
    for (int marks = 0; marks <= moves_[pool]; ++marks) {
      part.tallies.back() = start.tallies[grid][pool][kPinningOrder[pinned % 8]] + marks;
      const auto is_same = [&](const Bucket& other) { return other.tallies == part.tallies; };
      if (std::none_of(parts.begin(), parts.end(), is_same) && walk_of(start, part)) {
        parts.push_back(part);
      }
    }
  }
  if (parts.size() == 1) parts[0].is_too_large = bucket.is_too_large;
  if (grid > 0 || pinned % 4 != 3) return parts;
  std::vector<Bucket> least;
  for (Bucket& image : parts) {
    if (is_least_image(image)) least.push_back(std::move(image));
  }
  return least;
}

}  // namespace supertris::detail::positions
