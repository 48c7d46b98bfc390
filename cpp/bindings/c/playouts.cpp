#include "supertris/playouts.hpp"

#include "board.hpp"
#include "options.hpp"

using namespace supertris;
using namespace supertris::c;

int supertris_playouts(const supertris_board* board, uint64_t games,
                       const supertris_options* options, uint64_t* x_wins, uint64_t* o_wins,
                       uint64_t* draws, uint64_t* plies) {
  return guarded([&] {
    const Board copy = board_of(board);  // A callback may play on the original.
    const supertris_options given =
        options_for("playouts", options, {"seed", "threads", "poll", "stop"});
    const PlayoutResult result =
        playouts(copy, games,
                 {.seed = given.seed, .threads = given.threads, .poll = abandoning_poll(given)});
    if (x_wins != nullptr) *x_wins = result.x_wins;
    if (o_wins != nullptr) *o_wins = result.o_wins;
    if (draws != nullptr) *draws = result.draws;
    if (plies != nullptr) *plies = result.plies;
  });
}
