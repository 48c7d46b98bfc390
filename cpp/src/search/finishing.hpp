// How far a game is from its end. Once the result is settled, this is all that is left to play for.
// _backend/pure/finishing.py makes the same guess.
#pragma once

#include "board/game.hpp"

namespace supertris::detail {

// A guess at the plies until a game closes, by a line or for want of open squares, if `side`
// hurries and the other player delays. The squares in `done` count as won by `side`.
int plies_to_close(const Game& game, int side, bool ties_nest, Mask done = 0);

}  // namespace supertris::detail
