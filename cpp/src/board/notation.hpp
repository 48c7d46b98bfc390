// Reading and writing positions.
#pragma once

#include <string>
#include <string_view>

#include "board/tree.hpp"

namespace supertris::detail {

// Throws NotationError, with the reason, if the text is malformed or play cannot leave it behind.
Tree read_position(std::string_view text, const Rules& rules);

std::string write_position(const Tree& tree);

}  // namespace supertris::detail
