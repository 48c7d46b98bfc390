// The library's own exceptions. A number out of range throws std::invalid_argument.
#pragma once

#include <stdexcept>

// Visible, so that a program can catch them from a shared library that holds this one.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

namespace supertris {

/// Text is not valid rules, a move or a position; `what()` says why.
class NotationError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A move cannot be played in this position; `what()` says why.
class IllegalMoveError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace supertris

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
