#include <chrono>

#include "board.hpp"
#include "options.hpp"
#include "result.hpp"

using namespace supertris;
using namespace supertris::c;

int supertris_solve(const supertris_board* board, const supertris_options* options, int* winner,
                    supertris_result** result) {
  return guarded([&] {
    const Board copy = board_of(board);  // A callback may play on the original.
    const supertris_options given =
        options_for("the solver", options, {"seconds", "hash_mb", "poll", "stop"});
    const auto start = std::chrono::steady_clock::now();
    const std::optional<Solution> solution =
        solve(copy, {.seconds = given.seconds,
                     .hash_mb = given.hash_mb.value_or(SolveOptions{}.hash_mb),
                     .poll = abandoning_poll(given)});
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (!solution) {
      throw Error(SUPERTRIS_ERROR_UNSOLVED,
                  "no proof was found: time ran out, or it would need too long a line");
    }
    if (result != nullptr) {
      SearchResult found{
          .move = solution->move, .nodes = solution->nodes, .seconds = elapsed.count()};
      if (solution->winner) found.score = solution->winner == copy.turn() ? 1 : -1;
      *result = new supertris_result{found};
    }
    if (winner != nullptr) *winner = player_code(solution->winner);
  });
}
