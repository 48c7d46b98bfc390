#include "solve/strategy_positions.hpp"

#include <algorithm>
#include <utility>

#include "board/symmetry.hpp"
#include "platform/mix.hpp"

namespace supertris::detail {

StrategyPositions::StrategyPositions(const Rules& rules)
    : sudoku_(rules.sudoku > 0), playable_(rules.playable), slots_(1'024) {}

StrategyPositions::Key StrategyPositions::key_of(const Tree& tree) {
  const Node& node = tree.nodes()[tree.target().node];
  const Mask target = tree.target().is_free() ? 0 : bit(tree.target().board);
  Key key{{~std::uint64_t{0}}, 0};
  for (const Node* inner = &node; inner->level > 0; inner = &tree.nodes()[inner->parent]) {
    const auto outer = image_of(tree.nodes()[inner->parent].game, bit(inner->square), 0);
    const auto unused = static_cast<std::uint32_t>(surroundings_.size() + 1);
    key.surroundings =
        surroundings_.try_emplace({outer[0], outer[1], outer[2], key.surroundings}, unused)
            .first->second;
  }

  // A glance at the target and at the boards' parities rules out most images.
  Mask odd = 0;
  for (const int board : Members(node.game.open)) {
    odd |= static_cast<Mask>(size_of(node.game.empty_cells(board)) & 1) << board;
  }
  const auto glance = [&](int k) { return kImageOfMask[k][target] << 9 | kImageOfMask[k][odd]; };
  const int images = node.level == 0 ? 8 : 1;
  int least = glance(0);
  for (int k = 1; k < images; ++k) least = std::min(least, glance(k));
  for (int k = 0; k < images; ++k) {
    if (glance(k) == least) key.squares = std::min(key.squares, image_of(node.game, target, k));
  }
#ifdef __GNUC__
  __builtin_prefetch(&slots_[first_slot(key)]);
#endif
  return key;
}

void StrategyPositions::set(const Key& key, Status status) {
  if (4 * size_ >= 3 * slots_.size()) {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.status != Status::kUnknown) slots_[slot_of(slot.key)] = slot;
    }
  }
  Slot& slot = slots_[slot_of(key)];
  size_ += slot.status == Status::kUnknown ? 1 : 0;
  slot = {key, status};
}

// A square has nine bits for each side, both set for a mark whose owner no longer matters, and
// three for what it is.
std::array<std::uint64_t, 3> StrategyPositions::image_of(const Game& game, Mask target,
                                                         int k) const {
  constexpr Mask kTarget = 4;
  std::array<std::uint64_t, 3> words{};
  for (int square = 0; square < 9; ++square) {
    const Mask x = game.marks[0][square];
    const Mask o = game.marks[1][square];
    const bool is_open = contains(game.open, square);
    const Mask blurred = sudoku_     ? 0
                         : is_open   ? (x | o) & ~(kOnLinesAvoiding[x] | kOnLinesAvoiding[o])
                         : playable_ ? x | o
                                     : kAll;
    // An open nested game reads as a full board, which no open board is.
    const Mask filled = is_open && contains(game.nested, square) ? kAll : blurred;
    const Mask owner = is_open                         ? 0
                       : contains(game.won[0], square) ? 1
                       : contains(game.won[1], square) ? 2
                                                       : 3;
    const Mask code = Mask{kImageOfMask[k][x | filled]} << 12 |
                      Mask{kImageOfMask[k][o | filled]} << 3 |
                      (contains(target, square) ? kTarget : 0) | owner;
    const int image = kImageOfIndex[k][square];
    words[image / 3] |= std::uint64_t{code} << image % 3 * 21;
  }
  return words;
}

std::size_t StrategyPositions::first_slot(const Key& key) const {
  std::uint64_t hash = key.surroundings;
  for (const std::uint64_t word : key.squares) hash = mix(hash ^ word);
  return static_cast<std::size_t>(hash) & (slots_.size() - 1);
}

std::size_t StrategyPositions::slot_of(const Key& key) const {
  std::size_t index = first_slot(key);
  while (slots_[index].status != Status::kUnknown && slots_[index].key != key) {
    index = (index + 1) & (slots_.size() - 1);
  }
  return index;
}

}  // namespace supertris::detail
