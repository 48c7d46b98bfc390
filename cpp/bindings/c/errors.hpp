// The boundary of the C interface, where exceptions become codes and messages.
#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>

#include "supertris/supertris.h"

namespace supertris::c {

// A failure whose code no exception of the C++ library stands for.
class Error : public std::runtime_error {
 public:
  Error(int code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

// In a `catch`: makes its exception this thread's last error, and returns the code.
int record_exception() noexcept;

// Runs the body of a C function. If it throws, the result is the error's code where that is an
// `int`, and otherwise NULL or 0. A body with no result gives SUPERTRIS_OK.
template <class Body>
auto guarded(Body body) noexcept {
  using Result = std::invoke_result_t<Body>;
  if constexpr (std::is_void_v<Result>) {
    return guarded([&] {
      body();
      return int{SUPERTRIS_OK};
    });
  } else {
    try {
      return body();
    } catch (...) {
      [[maybe_unused]] const int code = record_exception();
      if constexpr (std::is_same_v<Result, int>) {
        return code;
      } else {
        return Result{};
      }
    }
  }
}

[[noreturn]] void refuse_null(const char* name);

template <class T>
T* required(T* argument, const char* name) {
  if (argument == nullptr) refuse_null(name);
  return argument;
}

}  // namespace supertris::c
