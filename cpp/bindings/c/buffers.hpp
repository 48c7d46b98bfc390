// Writing into the caller's buffers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "errors.hpp"
#include "supertris/move.hpp"

namespace supertris::c {

void require_room(std::size_t size, std::size_t needed);

// As snprintf, but a buffer that is too short also becomes the last error.
std::size_t copy_text(std::string_view text, char* out, std::size_t size);

// The body of a C function that writes the text that `make` returns.
template <class Make>
std::size_t write_text(char* out, std::size_t size, Make make) noexcept {
  return guarded([&] {
    if (size > 0) *required(out, "out") = '\0';
    return copy_text(make(), out, size);
  });
}

std::string joined(const std::vector<Move>& moves);

}  // namespace supertris::c
