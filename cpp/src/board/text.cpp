#include "board/text.hpp"

#include "supertris/errors.hpp"

namespace supertris::detail {

void require_length(std::string_view name, std::string_view text, std::size_t limit) {
  if (text.size() > limit) {
    throw NotationError(std::string(name) + " may have at most " + std::to_string(limit) +
                        " characters, not " + std::to_string(text.size()));
  }
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {  // Not std::tolower, which depends on the program's locale.
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string quoted = "'";
  for (const char letter : text.substr(0, kLongest)) {
    quoted += letter >= ' ' && letter <= '~' ? letter : '?';
  }
  return quoted + (text.size() > kLongest ? "'..." : "'");
}

std::optional<Path> read_path(std::string_view text) {
  Path path;
  for (const std::string_view digit : split(text, '-')) {
    if (digit.size() != 1 || digit[0] < '1' || digit[0] > '9') return std::nullopt;
    path.push_back(static_cast<std::uint8_t>(digit[0] - '1'));
  }
  return path;
}

std::string path_text(const Path& path) {
  std::string text;
  for (const int step : path) {
    if (!text.empty()) text += '-';
    text += static_cast<char>('1' + step);
  }
  return text;
}

std::string brief_text(const Path& path) {
  constexpr std::size_t kLongest = 12;
  if (path.size() <= kLongest) return path_text(path);
  return path_text({path.begin(), path.begin() + 4}) + "-...-" +
         path_text({path.end() - 4, path.end()});
}

}  // namespace supertris::detail
