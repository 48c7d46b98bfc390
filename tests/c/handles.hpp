// What the tests of the C interface share: handles that free themselves, and text as strings.
#pragma once

#include <memory>
#include <sstream>
#include <string>
#include <string_view>

#include "../cpp/check.hpp"
#include "supertris/supertris.h"

// Checks a call's result, and the code and words of the error that it leaves.
#define CHECK_FAILS(result, code, words, ...)                                          \
  do {                                                                                 \
    supertris_board_new(nullptr, "stale"); /* So that an earlier error cannot pass. */ \
    CHECK((__VA_ARGS__) == (result));                                                  \
    CHECK_IN(supertris_last_error(), supertris_last_error_code() == (code));           \
    CHECK_IN(supertris_last_error(),                                                   \
             std::string(supertris_last_error()).find(words) != ~size_t{});            \
  } while (false)

#define CHECK_ERROR(code, words, ...) CHECK_FAILS(code, code, words, __VA_ARGS__)
#define CHECK_OK(...) CHECK_IN(supertris_last_error(), (__VA_ARGS__) == SUPERTRIS_OK)

namespace supertris::test {

struct Free {
  void operator()(supertris_board* board) const { supertris_board_free(board); }
  void operator()(supertris_options* options) const { supertris_options_free(options); }
  void operator()(supertris_stop* stop) const { supertris_stop_free(stop); }
  void operator()(supertris_engine* engine) const { supertris_engine_free(engine); }
  void operator()(supertris_result* result) const { supertris_result_free(result); }
};

template <class T>
class Handle {
 public:
  explicit Handle(T* pointer) : pointer_(pointer) {
    CHECK_IN(supertris_last_error(), pointer != nullptr);
  }

  operator T*() const { return pointer_.get(); }

 private:
  std::unique_ptr<T, Free> pointer_;
};

// Asks a function for the length of its text, and then for the text.
template <class Write, class... Arguments>
std::string text_of(Write write, const Arguments&... arguments) {
  std::string text(write(arguments..., nullptr, 0), '?');
  CHECK(write(arguments..., text.data(), text.size() + 1) == text.size());
  return text;
}

inline void play(supertris_board* board, const std::string& moves) {
  std::istringstream words(moves);
  for (std::string move; words >> move;) CHECK_OK(supertris_board_push(board, move.c_str()));
}

inline Handle<supertris_board> played(const char* rules, const std::string& moves = "") {
  Handle board(supertris_board_new(nullptr, rules));
  play(board, moves);
  return board;
}

// These tie the centre board, and send the opponent there.
inline constexpr std::string_view kTie =
    "5-4 4-5 5-2 2-5 5-6 6-5 5-7 7-5 5-9 9-9 9-5 5-3 3-5 5-8 8-5 5-1 1-5 5-5";

// X wins at once with 3-3, and with no other move.
inline constexpr const char* kWinInOne =
    "xxx....../...xxx.../xx......./oo......./oo......./oo......./o......../o......../......... x 3";

}  // namespace supertris::test
