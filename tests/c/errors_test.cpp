#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>
#include <utility>

#include "handles.hpp"

using namespace supertris::test;

namespace {

// Calls a function with good arguments, but for a NULL in each of the places given in turn.
template <std::size_t... Places, class Result, class... Parameters>
void check_nulls(Result (*function)(Parameters...), std::type_identity_t<Parameters>... good) {
  Result failed{};
  if constexpr (std::is_same_v<Result, int>) failed = SUPERTRIS_ERROR_ARGUMENT;
  const auto check_place = [&](auto place) {
    std::tuple arguments{good...};
    std::get<place>(arguments) = nullptr;
    CHECK_FAILS(failed, SUPERTRIS_ERROR_ARGUMENT, "must not be NULL",
                std::apply(function, arguments));
  };
  (check_place(std::integral_constant<std::size_t, Places>{}), ...);
}

}  // namespace

TEST(a_null_is_an_error) {
  const Handle board = played(nullptr);
  const Handle options(supertris_options_new());
  const Handle engine(supertris_engine_new(nullptr));
  CHECK_OK(supertris_options_set_depth(options, 1));
  supertris_result* found = nullptr;
  CHECK_OK(supertris_engine_search(engine, board, options, &found));
  const Handle result(found);
  std::array<char, 999> text{};
  std::array<std::uint8_t, 81> bytes{};
  std::uint64_t count = 0;
  double number = 0;

  check_nulls<0>(supertris_board_copy, board);
  check_nulls<0, 1>(supertris_board_push, board, "5-3");
  check_nulls<0>(supertris_board_pop, board);
  check_nulls<0, 1>(supertris_board_is_legal, board, "5-3");
  check_nulls<0, 1>(supertris_board_key, board, &count);
  for (const auto write :
       {supertris_board_legal_moves, supertris_board_position, supertris_board_rules,
        supertris_board_history, supertris_board_target, supertris_board_active_game}) {
    check_nulls<0, 1>(write, board, text.data(), text.size());
  }
  for (const auto read : {supertris_board_ply, supertris_board_turn, supertris_board_is_over}) {
    check_nulls<0>(read, board);
  }
  for (const auto read : {supertris_board_is_game, supertris_board_outcome, supertris_board_reason,
                          supertris_board_winning_line}) {
    check_nulls<0>(read, board, "");
  }
  for (const auto write : {supertris_board_cells, supertris_board_squares}) {
    check_nulls<0, 2>(write, board, "", bytes.data(), bytes.size());
  }

  for (const auto set :
       {supertris_options_set_threads, supertris_options_set_hash_mb, supertris_options_set_level,
        supertris_options_set_depth, supertris_options_set_lines}) {
    check_nulls<0>(set, options, 1);
  }
  check_nulls<0>(supertris_options_set_seed, options, 1);
  check_nulls<0>(supertris_options_set_nodes, options, 1);
  check_nulls<0>(supertris_options_set_seconds, options, 1);
  check_nulls<0>(supertris_options_set_moves, options, "");
  check_nulls<0>(supertris_options_set_progress, options, nullptr, nullptr);
  check_nulls<0>(supertris_options_set_poll, options, nullptr, nullptr);
  check_nulls<0>(supertris_options_set_stop, options, nullptr);
  check_nulls<0>(supertris_stop_set, nullptr);
  check_nulls<0>(supertris_stop_clear, nullptr);

  check_nulls<0, 2>(supertris_perft, board, 1, &count);
  check_nulls<0, 3>(supertris_perft_with, board, 1, nullptr, &count);
  check_nulls<0>(supertris_playouts, board, 1, nullptr, &count, &count, &count, &count);
  check_nulls<0, 1, 3>(supertris_engine_search, engine, board, options, &found);
  check_nulls<0>(supertris_solve, board, nullptr, nullptr, nullptr);

  check_nulls<0, 1>(supertris_result_move, result, text.data(), text.size());
  check_nulls<0, 1>(supertris_result_score, result, &number);
  check_nulls<0>(supertris_result_depth, result);
  check_nulls<0, 1>(supertris_result_nodes, result, &count);
  check_nulls<0, 1>(supertris_result_seconds, result, &number);
  check_nulls<0>(supertris_result_line_count, result);
  check_nulls<0, 2>(supertris_result_line_moves, result, 0, text.data(), text.size());
  check_nulls<0, 2>(supertris_result_line_score, result, 0, &number);

  supertris_board_free(nullptr);
  supertris_options_free(nullptr);
  supertris_stop_free(nullptr);
  supertris_engine_free(nullptr);
  supertris_result_free(nullptr);
}

TEST(bad_text_gets_a_short_ascii_message) {
  const Handle board = played("fractal");
  const Handle options(supertris_options_new());
  const auto check_refused = [](bool has_failed) {
    const std::string message = supertris_last_error();
    CHECK(has_failed);
    CHECK_IN(message, supertris_last_error_code() == SUPERTRIS_ERROR_NOTATION);
    CHECK(message.size() < 300);
    CHECK_IN(message, std::all_of(message.begin(), message.end(),
                                  [](char letter) { return letter >= ' ' && letter <= '~'; }));
  };
  for (const std::string& bad :
       {std::string("5-0"), std::string("%s%n"), std::string("\xff\xfe"), std::string("5-\xc3"),
        std::string("sudoku=\x80"), "\xe2" + std::string(kWinInOne + 1),
        kWinInOne + std::string("\xf0"), std::string(900, '\x80'), std::string(2'000'000, '(')}) {
    check_refused(supertris_board_new(bad.c_str(), "fractal") == nullptr);
    check_refused(supertris_board_new(nullptr, bad.c_str()) == nullptr);
    check_refused(supertris_board_push(board, bad.c_str()) < 0);
    check_refused(supertris_board_is_legal(board, bad.c_str()) < 0);
    check_refused(supertris_board_outcome(board, bad.c_str()) < 0);
    check_refused(supertris_options_set_moves(options, bad.c_str()) < 0);
  }
  CHECK(supertris_board_ply(board) == 0);
}

TEST(errors_name_their_cause) {
  const Handle board = played(nullptr, "5-3");
  std::array<std::uint8_t, 81> bytes{};
  CHECK_ERROR(SUPERTRIS_ERROR_ILLEGAL_MOVE, "in board 3", supertris_board_push(board, "1-1"));
  CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "lead to a grid", supertris_board_outcome(board, "5-3"));
  CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "square 5 is not a nested game",
              supertris_board_cells(board, "5", bytes.data(), bytes.size()));
  CHECK_OK(supertris_board_pop(board));
  CHECK_ERROR(SUPERTRIS_ERROR_STATE, "no move to undo", supertris_board_pop(board));
}

TEST(numbers_out_of_range_are_refused) {
  const Handle board = played(nullptr);
  const Handle options(supertris_options_new());
  std::uint64_t count = 7;
  for (const int bad : {INT_MIN, -1, (1 << 20) + 1, INT_MAX}) {
    for (const auto set :
         {supertris_options_set_threads, supertris_options_set_hash_mb, supertris_options_set_level,
          supertris_options_set_depth, supertris_options_set_lines}) {
      CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "must be from", set(options, bad));
    }
    CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "depth", supertris_perft(board, bad, &count));
  }
  for (const double bad : {-1.0, std::nan("")}) {
    CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "seconds", supertris_options_set_seconds(options, bad));
  }
  CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "nodes", supertris_options_set_nodes(options, 0));
  std::string moves;
  for (int i = 0; i < 730; ++i) moves += "5-3 ";
  CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "729", supertris_options_set_moves(options, moves.c_str()));
  CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "games",
              supertris_playouts(board, UINT64_MAX, nullptr, &count, nullptr, nullptr, nullptr));
  CHECK(count == 7);
  CHECK_OK(supertris_perft_with(board, 1, options, &count));  // No refused option was set.
}

TEST(a_job_refuses_an_option_that_it_does_not_take) {
  const Handle options(supertris_options_new());
  CHECK_OK(supertris_options_set_level(options, 3));
  const Handle engine(supertris_engine_new(options));
  supertris_result* result = nullptr;
  CHECK_ERROR(SUPERTRIS_ERROR_ARGUMENT, "a search does not take the option level",
              supertris_engine_search(engine, played(nullptr), options, &result));
}

TEST(a_short_buffer_is_an_error_and_is_never_overrun) {
  const Handle board = played(nullptr, "5-3 3-5");
  for (std::size_t size = 0; size <= 7; ++size) {
    std::string buffer(9, '?');
    CHECK_FAILS(7U, SUPERTRIS_ERROR_BUFFER, "size of 8",
                supertris_board_history(board, buffer.data(), size));
    const std::string written = size == 0 ? "" : std::string("5-3 3-5", size - 1) + '\0';
    CHECK(buffer == written + std::string(9 - size, '?'));
  }
  std::array<std::uint8_t, 81> bytes{};
  CHECK_ERROR(SUPERTRIS_ERROR_BUFFER, "81", supertris_board_cells(board, "", bytes.data(), 80));
  CHECK_ERROR(SUPERTRIS_ERROR_BUFFER, "size of 9",
              supertris_board_squares(board, "", bytes.data(), 8));
  CHECK(bytes == std::array<std::uint8_t, 81>{});

  std::string buffer = "old";
  CHECK(supertris_board_history(nullptr, buffer.data(), buffer.size()) == 0);
  CHECK(buffer[0] == '\0');
}

TEST(each_thread_has_its_own_last_error) {
  CHECK(supertris_board_new(nullptr, "mine") == nullptr);
  std::string at_first = "?";
  std::thread([&] {
    const Handle board = played(nullptr, "5-3");
    text_of(supertris_board_position, board);  // Asking for a length is no error.
    at_first = supertris_last_error();
    supertris_board_pop(nullptr);
  }).join();
  CHECK(at_first.empty());
  CHECK(std::string(supertris_last_error()).starts_with("unknown rule 'mine'"));
}

TEST(an_exception_from_a_callback_does_not_cross) {
  const Handle options(supertris_options_new());
  CHECK_OK(supertris_options_set_progress(
      options, [](const supertris_result*, void*) -> int { throw std::runtime_error("from C++"); },
      nullptr));
  supertris_result* result = nullptr;
  CHECK_ERROR(SUPERTRIS_ERROR_OTHER, "from C++",
              supertris_engine_search(Handle(supertris_engine_new(nullptr)), played(nullptr),
                                      options, &result));
  CHECK(result == nullptr);
}
