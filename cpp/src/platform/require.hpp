// Argument checks for the public interface.
#pragma once

#include <stdexcept>
#include <string>

namespace supertris::detail {

inline void require_between(const char* name, long long value, long long low, long long high) {
  if (value < low || value > high) {
    throw std::invalid_argument(std::string(name) + " must be from " + std::to_string(low) +
                                " to " + std::to_string(high) + ", not " + std::to_string(value));
  }
}

}  // namespace supertris::detail
