/* Usage: play [RULES [MOVE...]]. Draws the position and counts from it, then lets the engine play
 * both sides to the end, and asks the solver whether the last moves could have gone otherwise. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <supertris/supertris.h>

/* No move or path is longer, even 255 games deep. */
enum { kLongestMove = 514 };

static void fail(void) {
  fprintf(stderr, "error: %s\n", supertris_last_error());
  exit(EXIT_FAILURE);
}

static int check(int result) {
  if (result < 0) fail();
  return result;
}

/* Under `fractal`, this is the nested game in play. A square that is itself a game shows as #. */
static void draw_active_game(const supertris_board* board) {
  char path[kLongestMove];
  uint8_t cells[81];
  uint8_t squares[9];
  supertris_board_active_game(board, path, sizeof path);
  check(supertris_board_cells(board, path, cells, sizeof cells));
  check(supertris_board_squares(board, path, squares, sizeof squares));
  for (int row = 0; row < 9; ++row) {
    for (int col = 0; col < 9; ++col) {
      const int square = row / 3 * 3 + col / 3;
      const int cell = row % 3 * 3 + col % 3;
      putchar(squares[square] == SUPERTRIS_NESTED ? '#' : ".xo"[cells[9 * square + cell]]);
      fputs(col == 8 ? "\n" : col % 3 == 2 ? "  " : " ", stdout);
    }
    if (row % 3 == 2) putchar('\n');
  }
}

static const char* verdict(int winner) {
  return winner == SUPERTRIS_X ? "x wins" : winner == SUPERTRIS_O ? "o wins" : "a draw";
}

static void play_to_the_end(supertris_board* board) {
  supertris_options* options = supertris_options_new();
  check(supertris_options_set_level(options, 5));
  supertris_engine* engine = supertris_engine_new(options);
  if (engine == NULL) fail();
  supertris_options_free(options);

  printf("moves:");
  while (!check(supertris_board_is_over(board))) {
    supertris_result* result = NULL;
    char move[kLongestMove];
    check(supertris_engine_search(engine, board, NULL, &result));
    supertris_result_move(result, move, sizeof move);
    supertris_result_free(result);
    check(supertris_board_push(board, move));
    printf(" %s", move);
  }
  printf("\nresult: %s\n", verdict(check(supertris_board_outcome(board, NULL))));
  supertris_engine_free(engine);
}

static void solve_the_ending(supertris_board* board) {
  int undone = 0;
  while (undone < 4 && supertris_board_pop(board) == SUPERTRIS_OK) ++undone;
  supertris_options* options = supertris_options_new();
  check(supertris_options_set_seconds(options, 10));
  int winner = SUPERTRIS_OPEN;
  const int code = supertris_solve(board, options, &winner, NULL);
  supertris_options_free(options);
  if (code != SUPERTRIS_ERROR_UNSOLVED) check(code);
  printf("with best play from %d moves earlier: %s\n", undone,
         code == SUPERTRIS_OK ? verdict(winner) : "unknown");
}

int main(int argc, char** argv) {
  supertris_board* board = supertris_board_new(NULL, argc > 1 ? argv[1] : NULL);
  if (board == NULL) fail();
  for (int i = 2; i < argc; ++i) check(supertris_board_push(board, argv[i]));
  draw_active_game(board);

  uint64_t count = 0;
  check(supertris_perft(board, 4, &count));
  printf("perft 4: %" PRIu64 "\n", count);
  check(supertris_playouts(board, 1000, NULL, &count, NULL, NULL, NULL));
  printf("x wins %" PRIu64 " of 1000 random games\n", count);

  play_to_the_end(board);
  solve_the_ending(board);
  supertris_board_free(board);
  return EXIT_SUCCESS;
}
