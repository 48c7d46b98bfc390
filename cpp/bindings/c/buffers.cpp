#include "buffers.hpp"

namespace supertris::c {

void require_room(std::size_t size, std::size_t needed) {
  if (size < needed) {
    throw Error(SUPERTRIS_ERROR_BUFFER, "the buffer needs a size of " + std::to_string(needed) +
                                            ", not " + std::to_string(size));
  }
}

std::size_t copy_text(std::string_view text, char* out, std::size_t size) {
  if (size > 0) out[text.copy(out, size - 1)] = '\0';
  if (out != nullptr) guarded([&] { require_room(size, text.size() + 1); });
  return text.size();
}

std::string joined(const std::vector<Move>& moves) {
  std::string text;
  for (const Move& move : moves) {
    if (!text.empty()) text += ' ';
    text += move.text();
  }
  return text;
}

}  // namespace supertris::c
