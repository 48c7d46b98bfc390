#include <array>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "handles.hpp"

using namespace supertris::test;

namespace {

using Options = Handle<supertris_options>;

template <class Value>
Options option(int (*set)(supertris_options*, Value), std::type_identity_t<Value> value) {
  Handle options(supertris_options_new());
  CHECK_OK(set(options, value));
  return options;
}

Handle<supertris_engine> small_engine() {
  return Handle(supertris_engine_new(option(supertris_options_set_hash_mb, 1)));
}

Handle<supertris_result> search(supertris_engine* engine, const supertris_board* board,
                                const supertris_options* options) {
  supertris_result* result = nullptr;
  CHECK_OK(supertris_engine_search(engine, board, options, &result));
  return Handle(result);
}

template <class Value>
Value value_of(int (*read)(const supertris_result*, Value*), const supertris_result* result) {
  Value value{};
  CHECK_OK(read(result, &value));
  return value;
}

std::array<std::uint64_t, 4> playouts(const supertris_board* board, std::uint64_t games,
                                      const supertris_options* options) {
  std::array<std::uint64_t, 4> counts{};
  auto& [x_wins, o_wins, draws, plies] = counts;
  CHECK_OK(supertris_playouts(board, games, options, &x_wins, &o_wins, &draws, &plies));
  return counts;
}

// Calls `check(job, code)` for each kind of job, with the code that it gives if stopped. Unless it
// is, the job takes years.
void for_each_endless_job(
    const std::function<void(const std::function<int(supertris_options*)>&, int)>& check) {
  const Handle board = played(nullptr);
  std::uint64_t count = 0;
  check([&](auto options) { return supertris_perft_with(board, 30, options, &count); },
        SUPERTRIS_ERROR_STOPPED);
  check(
      [&](auto options) {
        return supertris_playouts(board, 100'000'000'000'000, options, &count, nullptr, nullptr,
                                  nullptr);
      },
      SUPERTRIS_ERROR_STOPPED);
  check([&](auto options) { return supertris_solve(board, options, nullptr, nullptr); },
        SUPERTRIS_ERROR_STOPPED);
  check(
      [&](auto options) {
        CHECK_OK(supertris_options_set_seconds(options, INFINITY));
        const Handle result = search(small_engine(), board, options);
        return supertris_board_push(played(nullptr),
                                    text_of(supertris_result_move, result).c_str());
      },
      SUPERTRIS_OK);
}

}  // namespace

TEST(perft_counts_with_and_without_options) {
  std::uint64_t count = 0;
  CHECK_OK(supertris_perft(played(nullptr), 6, &count));
  CHECK(count == 4'020'960U);
  const Handle options = option(supertris_options_set_threads, 2);
  CHECK_OK(supertris_options_set_hash_mb(options, 1));
  CHECK_OK(supertris_perft_with(played(nullptr), 7, options, &count));
  CHECK(count == 33'782'544U);
}

TEST(playouts_follow_the_seed_and_not_the_threads) {
  const Handle board = played(nullptr);
  const Handle options = option(supertris_options_set_seed, 1);
  const auto counts = playouts(board, 2'000, options);
  CHECK(counts[0] + counts[1] + counts[2] == 2'000U);
  CHECK(counts != playouts(board, 2'000, nullptr));
  CHECK_OK(supertris_options_set_threads(options, 3));
  CHECK(counts == playouts(board, 2'000, options));

  CHECK(playouts(played("sudoku=1", "1-1 1-5 5-1 1-4"), 5, nullptr) ==
        std::array<std::uint64_t, 4>{5, 0, 0, 0});
}

TEST(a_search_gives_its_lines_and_reports_each_depth) {
  const Handle board = played(nullptr, "5-3");
  const Handle options = option(supertris_options_set_depth, 4);
  CHECK_OK(supertris_options_set_lines(options, 5));
  CHECK_OK(supertris_options_set_moves(options, " 3-1  3-2 3-4 "));
  std::vector<int> depths;
  const auto note_depth = [](const supertris_result* so_far, void* context) {
    static_cast<std::vector<int>*>(context)->push_back(supertris_result_depth(so_far));
    return 0;
  };
  CHECK_OK(supertris_options_set_progress(options, note_depth, &depths));
  const Handle result = search(small_engine(), board, options);
  CHECK(depths == std::vector{1, 2, 3, 4});
  CHECK(value_of(supertris_result_seconds, result) > 0);
  CHECK(supertris_result_line_count(result) == 3);
  CHECK(text_of(supertris_result_line_moves, result, 0).substr(0, 3) ==
        text_of(supertris_result_move, result));
  double better = value_of(supertris_result_score, result);
  for (int index = 0; index < 3; ++index) {
    double score = 2;
    CHECK_OK(supertris_result_line_score(result, index, &score));
    CHECK(score <= better);
    better = score;
    play(Handle(supertris_board_copy(board)), text_of(supertris_result_line_moves, result, index));
  }
  for (const int index : {-1, 3}) {
    CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "no line",
                supertris_result_line_score(result, index, &better));
  }
}

TEST(a_search_obeys_its_nodes_and_its_level) {
  const Handle board = played(nullptr);
  const Handle result = search(small_engine(), board, option(supertris_options_set_nodes, 3'000));
  CHECK(value_of(supertris_result_nodes, result) >= 3'000U);
  CHECK(value_of(supertris_result_nodes, result) < 4'000U);
  const Handle weak(supertris_engine_new(option(supertris_options_set_level, 3)));
  CHECK(supertris_result_depth(search(weak, board, nullptr)) == 2);
}

TEST(the_engine_and_the_solver_agree_under_every_rule) {
  const Handle engine = small_engine();
  for (const char* rules : {"classic", "majority", "freedom", "sudoku=8", "fractal", "playable",
                            "wild", "fractal=2+freedom+majority+playable+wild"}) {
    const Handle board(supertris_board_new(kWinInOne, rules));
    const Handle found = search(engine, board, nullptr);
    CHECK_IN(rules, text_of(supertris_result_move, found) == "3-3");
    CHECK_IN(rules, value_of(supertris_result_score, found) == 1);

    int winner = 0;
    supertris_result* result = nullptr;
    CHECK_OK(supertris_solve(board, option(supertris_options_set_hash_mb, 1), &winner, &result));
    const Handle proved(result);
    CHECK_IN(rules, winner == SUPERTRIS_X);
    CHECK_IN(rules, value_of(supertris_result_score, proved) == 1);
    CHECK_IN(rules, text_of(supertris_result_move, proved) == "3-3");
  }
}

TEST(a_finished_game_has_a_result_and_no_move) {
  const Handle board(supertris_board_new(kWinInOne, nullptr));
  play(board, "3-3");
  supertris_result* proved = nullptr;
  CHECK_OK(supertris_solve(board, nullptr, nullptr, &proved));
  for (const auto& result : {Handle(proved), search(small_engine(), board, nullptr)}) {
    CHECK(text_of(supertris_result_move, result).empty());
    CHECK(value_of(supertris_result_score, result) == -1);
  }
}

TEST(the_solver_finds_a_draw_or_runs_out_of_time) {
  const Handle board(supertris_board_new(
      "oxxoooxox/xooooxxox/xoxoxx.xx/xo.xoxoxx/xoo.ooxxx/oxoxxooox/xxooxxxoo/oxoxxooox/o.o.xxooo "
      "x -",
      "majority"));
  int winner = 0;
  CHECK_OK(supertris_solve(board, nullptr, &winner, nullptr));
  CHECK(winner == SUPERTRIS_DRAW);
  CHECK_ERROR(
      SUPERTRIS_ERROR_UNSOLVED, "no proof",
      supertris_solve(played(nullptr), option(supertris_options_set_seconds, 0), &winner, nullptr));
}

TEST(another_thread_stops_every_job) {
  const Handle stop(supertris_stop_new());
  for_each_endless_job([&](const auto& job, int code) {
    CHECK_OK(supertris_stop_clear(stop));
    const Handle options = option(supertris_options_set_stop, stop);
    std::atomic<bool> has_begun = false;
    const auto note_start = [](void* context) {
      *static_cast<std::atomic<bool>*>(context) = true;
      return 0;
    };
    CHECK_OK(supertris_options_set_poll(options, note_start, &has_begun));
    std::thread stopper([&] {
      while (!has_begun) std::this_thread::yield();
      supertris_stop_set(stop);
    });
    const int found = job(options);
    const bool was_polled = has_begun.exchange(true);
    stopper.join();
    CHECK(was_polled);
    CHECK(found == code);
  });
}

TEST(a_stop_that_was_set_beforehand_works_even_once_freed) {
  for_each_endless_job([](const auto& job, int code) {
    supertris_stop* stop = supertris_stop_new();
    const Handle options = option(supertris_options_set_stop, stop);
    CHECK_OK(supertris_stop_set(stop));
    supertris_stop_free(stop);
    CHECK(job(options) == code);
  });
}

TEST(a_poll_stops_every_job) {
  for_each_endless_job([](const auto& job, int code) {
    const Handle options(supertris_options_new());
    CHECK_OK(supertris_options_set_poll(options, [](void*) { return 1; }, nullptr));
    CHECK(job(options) == code);
  });
}

TEST(a_callback_may_play_on_the_board_and_stop_but_not_search_again) {
  struct Context {
    Handle<supertris_engine> engine = small_engine();
    Handle<supertris_board> board = played(nullptr);
    int second_search = 0;
  } context;
  const auto meddle = [](const supertris_result*, void* pointer) {
    auto& [engine, board, second_search] = *static_cast<Context*>(pointer);
    supertris_result* result = nullptr;
    second_search = supertris_engine_search(engine, board, nullptr, &result);
    supertris_board_push(board, "1-1");
    return 1;
  };
  const Handle options = option(supertris_options_set_seconds, INFINITY);
  CHECK_OK(supertris_options_set_progress(options, meddle, &context));
  CHECK(supertris_result_depth(search(context.engine, context.board, options)) == 1);
  CHECK(context.second_search == SUPERTRIS_ERROR_STATE);
  const Handle next = search(context.engine, context.board, option(supertris_options_set_depth, 2));
  CHECK(text_of(supertris_result_move, next).starts_with("1-"));
}
