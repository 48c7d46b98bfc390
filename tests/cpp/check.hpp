// The few lines of test harness that let the C++ tests build anywhere, with nothing to download.
#pragma once

#include <string>

namespace supertris::test {

bool add_test(const char* name, void (*body)()) noexcept;
[[noreturn]] void fail(const char* file, int line, const std::string& what);

// What a thrown `Error` says, or "nothing was thrown".
template <class Error, class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace supertris::test

#define TEST(name)                                                         \
  static void name();                                                      \
  static const bool name##_added = supertris::test::add_test(#name, name); \
  static void name()

// `context` is a string, evaluated only on failure.
#define CHECK_IN(context, ...) \
  ((__VA_ARGS__)               \
       ? void()                \
       : supertris::test::fail(__FILE__, __LINE__, std::string(#__VA_ARGS__ " ") + (context)))

#define CHECK(...) CHECK_IN("", __VA_ARGS__)

#define CHECK_THROWS(Error, words, ...)                                                 \
  CHECK(supertris::test::message_of<Error>([&] { (void)(__VA_ARGS__); }).find(words) != \
        std::string::npos)
