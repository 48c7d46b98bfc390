#include "supertris/perft.hpp"

#include "board.hpp"
#include "options.hpp"

using namespace supertris;
using namespace supertris::c;

int supertris_perft(const supertris_board* board, int depth, uint64_t* count) {
  return supertris_perft_with(board, depth, nullptr, count);
}

int supertris_perft_with(const supertris_board* board, int depth, const supertris_options* options,
                         uint64_t* count) {
  return guarded([&] {
    const Board copy = board_of(board);  // A callback may play on the original.
    required(count, "count");
    const supertris_options given =
        options_for("perft", options, {"threads", "hash_mb", "poll", "stop"});
    *count = perft(copy, depth,
                   {.threads = given.threads,
                    .hash_mb = given.hash_mb.value_or(PerftOptions{}.hash_mb),
                    .poll = abandoning_poll(given)});
  });
}
