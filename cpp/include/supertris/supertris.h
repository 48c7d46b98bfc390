/* The C interface to supertris: Super (Ultimate) Tic-Tac-Toe under every rule. It is C99.
 *
 * Text     Positions, moves and rules are NUL-terminated ASCII, in the manual's notation. Text
 *          counts from 1: the move "5-3" is cell 3 of board 5. Indices count from 0.
 * Paths    A `path` names a grid by the squares that lead to it. "" or NULL is the root game, "5"
 *          is its centre square, and "5-3" is a square of the game nested there.
 * Errors   A function that returns `int` gives a negative SUPERTRIS_ERROR_ code if it fails, and
 *          one that returns a handle gives NULL. It then leaves its outputs alone, and
 *          supertris_last_error says why. No pointer may be NULL unless its comment says so, but a
 *          NULL is always an error and never a crash.
 * Buffers  A function that returns `size_t` writes text as snprintf does: at most `size` bytes,
 *          with the NUL. It returns the whole text's length, so a result of `size` or more means
 *          that the buffer was too short, which is SUPERTRIS_ERROR_BUFFER. To ask for the length
 *          alone, pass NULL and 0. After any other error it returns 0, and the text is empty.
 * Handles  Each has its own _free function, which ignores NULL. Handles may be freed in any order,
 *          but not while a call is using them. No pointer to text or to a buffer is kept.
 * Threads  Any number of threads may pass one handle as `const`, while none changes it. A stop may
 *          be set from any thread at any time. A job needs up to 512 KB of its caller's stack. */
#ifndef SUPERTRIS_SUPERTRIS_H
#define SUPERTRIS_SUPERTRIS_H

#include <stddef.h>
#include <stdint.h>

#if !defined(SUPERTRIS_BUILDING_SHARED)
#define SUPERTRIS_API
#elif defined(_WIN32)
#define SUPERTRIS_API __declspec(dllexport)
#else
#define SUPERTRIS_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */
typedef struct supertris_board supertris_board;     /* A game, with the moves that led to it. */
typedef struct supertris_options supertris_options; /* The settings of a long job. */
typedef struct supertris_stop supertris_stop;       /* A flag that ends long jobs. */
typedef struct supertris_engine supertris_engine;   /* A player that keeps its table. */
typedef struct supertris_result supertris_result;   /* What a search or a proof found. */

/* Callbacks run on the thread that started the job. They return 0 to go on, and anything else to
 * stop it. They may call the library, but must not leave by longjmp. */
typedef int (*supertris_poll_callback)(void* context);
typedef int (*supertris_progress_callback)(const supertris_result* so_far, void* context);
/* NOLINTEND(modernize-use-using) */

/* The library's version, such as "0.2.0". The text is never freed. */
SUPERTRIS_API const char* supertris_version(void);

/* ---- Errors --------------------------------------------------------------------------------- */

/* Later versions may add codes, so treat every negative number as an error. */
enum {
  SUPERTRIS_OK = 0,
  SUPERTRIS_ERROR_ARGUMENT = -1,     /* A NULL, a number out of range, or a path to nowhere. */
  SUPERTRIS_ERROR_NOTATION = -2,     /* Text that is no position, move, path or rules. */
  SUPERTRIS_ERROR_ILLEGAL_MOVE = -3, /* A move that cannot be played here. */
  SUPERTRIS_ERROR_BUFFER = -4,       /* A buffer that is too short. */
  SUPERTRIS_ERROR_STATE = -5,        /* No move to undo, or an engine that is already searching. */
  SUPERTRIS_ERROR_STOPPED = -6,      /* A stop or a callback ended the job. */
  SUPERTRIS_ERROR_UNSOLVED = -7,     /* The solver reached a limit before it had a proof. */
  SUPERTRIS_ERROR_OVERFLOW = -8,     /* A count past 64 bits. */
  SUPERTRIS_ERROR_MEMORY = -9,       /* The system refused memory. */
  SUPERTRIS_ERROR_OTHER = -10        /* Anything else, such as an exception from a callback. */
};

/* Why this thread's last failed call failed; "" if none has. Like errno, it is not cleared by a
 * success. The text is good until this thread's next call of the library. */
SUPERTRIS_API const char* supertris_last_error(void);
/* The code of that failure, or SUPERTRIS_OK. */
SUPERTRIS_API int supertris_last_error_code(void);

/* ---- Boards --------------------------------------------------------------------------------- */

/* The players, and what a cell or a grid holds. */
enum {
  SUPERTRIS_OPEN = 0, /* An empty cell, or an undecided grid. */
  SUPERTRIS_X = 1,
  SUPERTRIS_O = 2,
  SUPERTRIS_DRAW = 3,
  SUPERTRIS_NESTED = 4 /* An undecided square that is a nested game. */
};

/* A NULL position is the empty game with X to move. `rules` are words joined by +, such as
 * "fractal+sudoku=5", and NULL is "classic". */
SUPERTRIS_API supertris_board* supertris_board_new(const char* position, const char* rules);
/* The copy has the same history, and shares nothing. */
SUPERTRIS_API supertris_board* supertris_board_copy(const supertris_board* board);
SUPERTRIS_API void supertris_board_free(supertris_board* board);

/* Plays a move. If that fails, the board is unchanged. */
SUPERTRIS_API int supertris_board_push(supertris_board* board, const char* move);
/* Undoes the last move. */
SUPERTRIS_API int supertris_board_pop(supertris_board* board);
/* 1 if the move can be played, and 0 if not. Text that is no move is an error. */
SUPERTRIS_API int supertris_board_is_legal(const supertris_board* board, const char* move);
/* The legal moves in ascending order, joined by spaces; none once the game is over. */
SUPERTRIS_API size_t supertris_board_legal_moves(const supertris_board* board, char* out,
                                                 size_t size);

/* The position and the rules, as supertris_board_new reads them. */
SUPERTRIS_API size_t supertris_board_position(const supertris_board* board, char* out, size_t size);
SUPERTRIS_API size_t supertris_board_rules(const supertris_board* board, char* out, size_t size);
/* The moves played on this board, joined by spaces, and their number. */
SUPERTRIS_API size_t supertris_board_history(const supertris_board* board, char* out, size_t size);
SUPERTRIS_API int supertris_board_ply(const supertris_board* board);
/* SUPERTRIS_X or SUPERTRIS_O. It passes after the last move of a game too. */
SUPERTRIS_API int supertris_board_turn(const supertris_board* board);
/* 1 if the game has ended, and 0 if not. */
SUPERTRIS_API int supertris_board_is_over(const supertris_board* board);
/* A hash of the rules and the position. It is the same in every version, platform and language. */
SUPERTRIS_API int supertris_board_key(const supertris_board* board, uint64_t* key);

/* ---- The tree of games ---------------------------------------------------------------------- */

/* A grid is a game of nine squares or a board of nine cells, both in reading order. A square is a
 * board until, under `fractal`, a tie turns it into a nested game. */

/* Why a grid ended. */
enum {
  SUPERTRIS_REASON_NONE = 0, /* It has not. */
  SUPERTRIS_REASON_LINE = 1,
  SUPERTRIS_REASON_MAJORITY = 2,
  SUPERTRIS_REASON_SUDOKU = 3,
  SUPERTRIS_REASON_DRAW = 4
};

/* The path of the grid that must be played in. */
SUPERTRIS_API size_t supertris_board_target(const supertris_board* board, char* out, size_t size);
/* The path of the innermost game that is or holds the target: the one to show. */
SUPERTRIS_API size_t supertris_board_active_game(const supertris_board* board, char* out,
                                                 size_t size);

/* 1 if the grid is a game, open or not, and 0 if it is a board. */
SUPERTRIS_API int supertris_board_is_game(const supertris_board* board, const char* path);
/* The grid's winner, SUPERTRIS_DRAW or SUPERTRIS_OPEN. The root's is the result of the game. */
SUPERTRIS_API int supertris_board_outcome(const supertris_board* board, const char* path);
/* A SUPERTRIS_REASON_ for that outcome. */
SUPERTRIS_API int supertris_board_reason(const supertris_board* board, const char* path);
/* The line that won the grid, with bit i set for its cell or square i; 0 unless a line did. */
SUPERTRIS_API int supertris_board_winning_line(const supertris_board* board, const char* path);

/* Writes a game's 81 cells, each at 9 * square + cell: SUPERTRIS_OPEN, SUPERTRIS_X or SUPERTRIS_O.
 * A square that is a nested game reads as empty. `size` must be at least 81. */
SUPERTRIS_API int supertris_board_cells(const supertris_board* board, const char* path,
                                        uint8_t* out, size_t size);
/* Writes the outcomes of a game's 9 squares, with SUPERTRIS_NESTED for an open nested game. `size`
 * must be at least 9. */
SUPERTRIS_API int supertris_board_squares(const supertris_board* board, const char* path,
                                          uint8_t* out, size_t size);

/* ---- Options and stopping ------------------------------------------------------------------- */

/* Each job below names the options that it takes, and refuses any other that has been set. It
 * copies them when it starts, and NULL means the defaults. */
SUPERTRIS_API supertris_options* supertris_options_new(void);
SUPERTRIS_API void supertris_options_free(supertris_options* options);

/* From 1, the default, to 1024. */
SUPERTRIS_API int supertris_options_set_threads(supertris_options* options, int threads);
/* The most memory for a table, in MiB, up to 1048576. Only perft takes 0. */
SUPERTRIS_API int supertris_options_set_hash_mb(supertris_options* options, int hash_mb);
/* The default is 0. With one thread and no time limit, the same seed gives the same results. */
SUPERTRIS_API int supertris_options_set_seed(supertris_options* options, uint64_t seed);
/* From 1 to 10, each a fixed amount of work on one thread. The default is full strength. */
SUPERTRIS_API int supertris_options_set_level(supertris_options* options, int level);

/* Limits. The time is 0 or more, and may be INFINITY. The depth is from 1 to 255. */
SUPERTRIS_API int supertris_options_set_seconds(supertris_options* options, double seconds);
SUPERTRIS_API int supertris_options_set_depth(supertris_options* options, int depth);
SUPERTRIS_API int supertris_options_set_nodes(supertris_options* options, uint64_t nodes);
/* How many of the best moves get a line and a score of their own: from 1, the default, to 729. */
SUPERTRIS_API int supertris_options_set_lines(supertris_options* options, int lines);
/* The only first moves to search: up to 729, joined by spaces. NULL or "" allows all. */
SUPERTRIS_API int supertris_options_set_moves(supertris_options* options, const char* moves);

/* `progress` is called after each depth, with a result that is good only during the call, and
 * `poll` about 20 times a second. Either may be NULL, and so may the `context` that they get. */
SUPERTRIS_API int supertris_options_set_progress(supertris_options* options,
                                                 supertris_progress_callback progress,
                                                 void* context);
SUPERTRIS_API int supertris_options_set_poll(supertris_options* options,
                                             supertris_poll_callback poll, void* context);
/* The job ends within about 50 ms of `stop` being set, or at once if it already is. A search then
 * gives its best move so far, and other jobs SUPERTRIS_ERROR_STOPPED. `stop` may be NULL. */
SUPERTRIS_API int supertris_options_set_stop(supertris_options* options,
                                             const supertris_stop* stop);

/* A stop starts clear, and once set it stays so until it is cleared. Many jobs may share one, and
 * it may be freed while they run. */
SUPERTRIS_API supertris_stop* supertris_stop_new(void);
SUPERTRIS_API void supertris_stop_free(supertris_stop* stop);
SUPERTRIS_API int supertris_stop_set(supertris_stop* stop);
SUPERTRIS_API int supertris_stop_clear(supertris_stop* stop);

/* ---- Counting and random games -------------------------------------------------------------- */

/* The exact number of legal sequences of `depth` moves, from 0 to 255. */
SUPERTRIS_API int supertris_perft(const supertris_board* board, int depth, uint64_t* count);
/* The same. Options: threads, hash_mb (by default 0, for no table), poll and stop. */
SUPERTRIS_API int supertris_perft_with(const supertris_board* board, int depth,
                                       const supertris_options* options, uint64_t* count);

/* Plays up to 10^14 games to their end, each move uniform among the legal ones. `plies` gets the
 * moves of all games together. Any of the four outputs may be NULL. The number of threads does not
 * change them. Options: seed, threads, poll and stop. */
SUPERTRIS_API int supertris_playouts(const supertris_board* board, uint64_t games,
                                     const supertris_options* options, uint64_t* x_wins,
                                     uint64_t* o_wins, uint64_t* draws, uint64_t* plies);

/* ---- The engine and the solver -------------------------------------------------------------- */

/* Options: level, hash_mb (by default 32), threads and seed. */
SUPERTRIS_API supertris_engine* supertris_engine_new(const supertris_options* options);
SUPERTRIS_API void supertris_engine_free(supertris_engine* engine);

/* Searches until it reaches a limit or proves a win or a loss, and always at least one move ahead.
 * With no limit it takes one second, or the work of the engine's level. The caller frees `*result`.
 * Options: seconds, depth, nodes, lines, moves, progress, poll and stop. */
SUPERTRIS_API int supertris_engine_search(supertris_engine* engine, const supertris_board* board,
                                          const supertris_options* options,
                                          supertris_result** result);

/* Proves who wins with best play: SUPERTRIS_X, SUPERTRIS_O or SUPERTRIS_DRAW. `*result`, which the
 * caller frees, has a move that achieves it, and a score of 1, 0 or -1. Either output may be NULL.
 * It gives SUPERTRIS_ERROR_UNSOLVED if time runs out, or if a proof would need a line of over 120
 * moves. Options: seconds (by default no limit), hash_mb (by default 256), poll and stop. */
SUPERTRIS_API int supertris_solve(const supertris_board* board, const supertris_options* options,
                                  int* winner, supertris_result** result);

SUPERTRIS_API void supertris_result_free(supertris_result* result);
/* The best move; "" if the game is over. */
SUPERTRIS_API size_t supertris_result_move(const supertris_result* result, char* out, size_t size);
/* The expected result for the side to move, from -1 to 1. It is 1 or -1 only when proved. */
SUPERTRIS_API int supertris_result_score(const supertris_result* result, double* score);
/* The work done: the last depth completed (0 for the solver), the nodes and the time. */
SUPERTRIS_API int supertris_result_depth(const supertris_result* result);
SUPERTRIS_API int supertris_result_nodes(const supertris_result* result, uint64_t* nodes);
SUPERTRIS_API int supertris_result_seconds(const supertris_result* result, double* seconds);

/* The number of a search's lines, which come best first. A line is a move and what the engine
 * expects to follow it, joined by spaces. With a score of 1 or -1 it runs to the end of the game.
 */
SUPERTRIS_API int supertris_result_line_count(const supertris_result* result);
SUPERTRIS_API size_t supertris_result_line_moves(const supertris_result* result, int index,
                                                 char* out, size_t size);
SUPERTRIS_API int supertris_result_line_score(const supertris_result* result, int index,
                                              double* score);

#ifdef __cplusplus
}
#endif

#endif
