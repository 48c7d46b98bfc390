// Pieces shared by the readers and writers of rules, moves and positions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "supertris/move.hpp"

namespace supertris::detail {

inline constexpr std::string_view kSpaces = " \t\n\v\f\r";

// Throws NotationError if the text is too long.
void require_length(std::string_view name, std::string_view text, std::size_t limit);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
// Keeps empty pieces, so that there is always one more piece than separators.
std::vector<std::string_view> split(std::string_view text, char separator);
// A user's text, short and printable enough for an error message.
std::string quote(std::string_view text);

// Digits from 1 to 9 joined by dashes.
std::optional<Path> read_path(std::string_view text);
std::string path_text(const Path& path);
// A path for an error message: a long one loses its middle.
std::string brief_text(const Path& path);

}  // namespace supertris::detail
