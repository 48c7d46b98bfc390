// The few lines of test harness that let the C++ tests build anywhere, with nothing to download.
#pragma once

#include <ranges>
#include <sstream>
#include <string>
#include <type_traits>

// The checks take an expression apart with `<<`, and compare literals through references.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wsign-compare"
#endif

namespace supertris::test {

bool add_test(const char* name, void (*body)()) noexcept;
[[noreturn]] void fail(const char* file, int line, const std::string& what);

template <class T>
std::string show(const T& value) {
  std::ostringstream text;
  text.precision(17);
  if constexpr (std::is_enum_v<T>) {
    text << static_cast<int>(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    text << +value;
  } else if constexpr (requires { text << value; }) {
    text << '"' << value << '"';
  } else if constexpr (requires { value.text(); }) {
    text << value.text();
  } else if constexpr (requires { value.position(); }) {
    text << value.position();
  } else if constexpr (requires { value.has_value(); }) {
    text << (value ? show(*value) : "nothing");
  } else if constexpr (std::ranges::range<T>) {
    text << '{';
    for (const auto& item : value) text << (text.tellp() > 1 ? ", " : "") << show(item);
    text << '}';
  } else {
    text << '?';
  }
  return text.str();
}

// `values << a == b` compares as `a == b` does, and keeps both values as text if that fails.
// The operators take an rvalue, so that they win over those of std::optional.
template <class Left>
struct Operand {
  const Left& left;
  std::string& values;

  explicit operator bool() const { return static_cast<bool>(left); }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SUPERTRIS_COMPARISON(op)                                             \
  template <class Right>                                                     \
  bool operator op(const Right& right) && {                                  \
    if (left op right) return true;                                          \
    values = ", as " + show(left) + " " #op " " + show(right) + " is false"; \
    return false;                                                            \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  SUPERTRIS_COMPARISON(==)
  SUPERTRIS_COMPARISON(!=)
  SUPERTRIS_COMPARISON(<)
  SUPERTRIS_COMPARISON(<=)
  SUPERTRIS_COMPARISON(>)
  SUPERTRIS_COMPARISON(>=)
};

struct Values {
  std::string text;

  template <class Left>
  Operand<Left> operator<<(const Left& left) {
    return {left, text};
  }
};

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

// A failure prints both sides of the first comparison, so give each comparison its own check.
// `context` is a string, evaluated only on failure.
#define CHECK_IN(context, ...)                                                                \
  do {                                                                                        \
    supertris::test::Values checked;                                                          \
    if (checked << __VA_ARGS__) break;                                                        \
    supertris::test::fail(__FILE__, __LINE__, #__VA_ARGS__ + checked.text + " " + (context)); \
  } while (false)

#define CHECK(...) CHECK_IN("", __VA_ARGS__)

#define CHECK_THROWS(Error, words, ...)                                                          \
  do {                                                                                           \
    const std::string thrown = supertris::test::message_of<Error>([&] { (void)(__VA_ARGS__); }); \
    CHECK_IN("but it said: " + thrown, thrown.find(words) != std::string::npos);                 \
  } while (false)
