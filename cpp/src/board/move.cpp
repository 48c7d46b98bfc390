#include "supertris/move.hpp"

#include "board/text.hpp"
#include "platform/require.hpp"
#include "supertris/errors.hpp"
#include "supertris/limits.hpp"

namespace supertris {

Move::Move(int board, int cell) : Move(Path{}, board, cell) {}

Move::Move(const Path& game, int board, int cell) {
  detail::require_between("a move's level", static_cast<long long>(game.size()), 0, kMaxLevel);
  const auto append = [this](int step) {
    detail::require_between("each step of a move's path", step, 0, 8);
    steps_ += static_cast<char>(step);
  };
  for (const int square : game) append(square);
  append(board);
  append(cell);
}

Move Move::at(int row, int col, const Path& game) {
  detail::require_between("row", row, 0, 8);
  detail::require_between("col", col, 0, 8);
  return {game, row / 3 * 3 + col / 3, row % 3 * 3 + col % 3};
}

Move Move::from_index(int index, const Path& game) {
  detail::require_between("a move's index", index, 0, 80);
  return {game, index / 9, index % 9};
}

Move Move::parse(std::string_view text) {
  detail::require_length("a move", text, kMaxMoveText);
  const std::optional<Path> path = detail::read_path(detail::trimmed(text));
  if (!path || path->size() < 2) {
    throw NotationError(detail::quote(text) +
                        " is not a move: write digits from 1 to 9 joined by dashes, as in 5-3");
  }
  if (path->size() > kMaxLevel + 2) {
    throw NotationError("a move may go at most " + std::to_string(kMaxLevel) + " levels deep");
  }
  return {Path(path->begin(), path->end() - 2), path->end()[-2], path->back()};
}

std::string Move::text() const { return detail::path_text(path()); }

}  // namespace supertris
