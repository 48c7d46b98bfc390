// What the rules' module needs beyond the C interface: moves as numbers, which are far quicker to
// pass than text, and a few of Python's readings of a position.
//
// A move's number is `81 * node + Move::index()`, so it is below 81 in the root game. The same
// moves from the same start always make the same nodes.
#include "../c/board.hpp"

#include <cstdint>
#include <span>
#include <string>

#include "../c/buffers.hpp"
#include "board/key.hpp"
#include "board/legality.hpp"
#include "board/options.hpp"
#include "board/text.hpp"
#include "playout/runner.hpp"

using namespace supertris;
using namespace supertris::c;
using namespace supertris::detail;

namespace {

Place place_of(int number) { return place_at(number / 81, number % 81 / 9, number % 9); }

}  // namespace

extern "C" {

// Writes the legal moves, and returns how many there are; or -1 if one is in a nested game.
int supertris_wasm_root_moves(const supertris_board* board, std::uint8_t* out) {
  const Tree& tree = board->board.tree();
  if (tree.target().node != 0 || is_index_ambiguous(tree)) return -1;
  int count = 0;
  tree.for_each_allowed_board([&](NodeId, int square, Mask cells) {
    for (const int cell : Members(cells)) out[count++] = 9 * square + cell;
  });
  return count;
}

// Plays a move of the root game and returns 1, or returns 0 if it is not legal.
int supertris_wasm_push_root_move(supertris_board* board, int number) {
  Tree& tree = board->board.tree();
  if (tree.target().node != 0 || !is_allowed(tree, number / 9, number % 9)) return 0;
  return guarded([&] {
    tree.play(place_of(number));
    return 1;
  });
}

// The number and the text of a move that the history holds.
int supertris_wasm_move_number(const supertris_board* board, int ply) {
  const Place place = board->board.tree().history()[ply].place;
  return static_cast<int>(81 * place.node) + 9 * place.board + place.cell;
}

size_t supertris_wasm_move_text(const supertris_board* board, int ply, char* out, size_t size) {
  const Tree& tree = board->board.tree();
  return write_text(out, size, [&] { return tree.move_at(tree.history()[ply].place).text(); });
}

// Plays moves that were legal from this position before, and does not check them again.
int supertris_wasm_replay(supertris_board* board, const int* numbers, size_t count) {
  return guarded([&] {
    for (const int number : std::span(numbers, count)) board->board.tree().play(place_of(number));
  });
}

int supertris_wasm_play_randomly(supertris_board* board, std::uint64_t seed) {
  return guarded([&] { play_randomly(board->board.tree(), seed); });
}

int supertris_wasm_canonical_key(const supertris_board* board, std::uint64_t* key) {
  return guarded([&] { *key = canonical_key(board->board.tree()); });
}

// 1 if a move may yet be played in the grid, and 0 if not. The path must lead to a grid.
int supertris_wasm_takes_marks(const supertris_board* board, const char* path) {
  return guarded([&] {
    const Tree& tree = board->board.tree();
    NodeId id = 0;
    for (const int square : read_path(path).value_or(Path{})) {
      const Node& node = tree.nodes()[id];
      if (!contains(node.game.taking_marks(tree.variant()), square)) return 0;
      id = node.children[square];
    }
    return int{!tree.is_over()};
  });
}

// A line for each option: its word and, for a limit, the usual value and the highest.
size_t supertris_wasm_rule_options(char* out, size_t size) {
  return write_text(out, size, [] {
    std::string table;
    for (const Option& row : kOptions) {
      table += row.word;
      if (row.limit != nullptr) {
        table += ' ' + std::to_string(row.usual) + ' ' + std::to_string(row.highest);
      }
      table += '\n';
    }
    return table;
  });
}
}
