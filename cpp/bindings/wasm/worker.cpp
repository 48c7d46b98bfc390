// What js/src/worker.ts needs beyond the C interface: callbacks into JavaScript, and forced wins.
#include <algorithm>
#include <cstdint>

#include "../c/board.hpp"
#include "supertris/engine.hpp"

using namespace supertris;
using namespace supertris::c;

extern "C" {

// The worker's own functions, of the C interface's two types of callback.
[[clang::import_module("worker"), clang::import_name("poll")]] int worker_poll(void* context);
[[clang::import_module("worker"), clang::import_name("progress")]] int worker_progress(
    const supertris_result* so_far, void* context);

int supertris_wasm_set_poll(supertris_options* options) {
  return supertris_options_set_poll(options, worker_poll, nullptr);
}

int supertris_wasm_set_progress(supertris_options* options) {
  return supertris_options_set_progress(options, worker_progress, nullptr);
}

// For each legal move in order, writes the length of the win that it forces, or 0.
int supertris_wasm_forced_wins(const supertris_board* board, int within, std::uint8_t* out) {
  return guarded([&] {
    const auto wins = forced_wins(board->board, within, [] { worker_poll(nullptr); });
    for (const Move& move : board->board.legal_moves()) {
      const auto win = std::ranges::find(wins, move, &std::pair<Move, int>::first);
      *out++ = win != wins.end() ? win->second : 0;
    }
  });
}
}
