// Playouts under `fractal`: the bit-sliced kernel plays their flat stretches, and the plain rules
// join those up.
//
// A nested game is played to its end once it is started, and its ancestors do not change meanwhile.
// So while the game in play has no open nested square, its moves are those of a flat game, at any
// level. Such a *stretch* lasts until a move ties a board or closes the game. Nearly all moves lie
// in stretches, and a lane of the kernel can play any stretch beside any others.
//
// The kernel plays a round of plies, and a lane stops where its stretch ends. Then all positions
// are transposed into a table of ordinary masks, and the dealer serves each lane that has stopped:
//
// 1. A game that the kernel saw won owes its parent only the winner and the last square. Any other
//    last move is taken back and played again by the plain rules, which nest the board or count the
//    squares.
// 2. If the root has closed, the run's next game takes the lane.
// 3. While there is an open nested square, the dealer plays the moves itself. One soon enters it.
// 4. The next stretch starts there. Its position goes into the table, which is transposed back.
//
// Each game has a random stream of its own, which goes with it. So a game is the one that the plain
// path plays, whichever lane it gets and however long it waits.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "board/variant.hpp"
#include "playout/kernel.hpp"
#include "playout/streams.hpp"

namespace supertris::detail {

inline constexpr std::size_t kMostGames = 512;

// Longer rounds transpose less often, but leave stopped lanes idle for longer. It is even, so the
// same side is to move at the start of each round in a stretch.
inline constexpr int kRoundPlies = 12;

// A row for each lane. Side 0 is whoever started the stretch, so it moves first in every lane.
struct alignas(64) LaneTable {
  // The padding spreads the entries of a row over the sets of the cache.
  using Column = std::array<std::uint16_t, kMostGames + 32>;

  std::array<std::array<Column, 9>, 2> marks;
  std::array<Column, 2> won;
  Column open;
  Column nested;
  Column target;
  Column plies;  // In this stretch.
  // In a lane that has stopped, as masks: who won by a line or by `sudoku`, and the last move.
  Column winner;
  Column last_board;
  Column last_cell;
};

class Dealer {
 public:
  Dealer(const State& start, const Rules& rules, const GameRun& run, Worker& worker);

  // Writes the next stretch into a row that is unused or has stopped, and returns its stream.
  // Returns null if there is none, and the row must not be served again.
  const GameStream* serve(std::size_t row);

  [[nodiscard]] LaneTable& table() { return table_; }
  [[nodiscard]] const PlayoutResult& result() const { return result_; }

 private:
  // The rest of a row's game.
  struct Lane {
    GameStream stream;
    const Ancestor* parent = nullptr;
    std::uint8_t level = 0;
    std::uint8_t lowest_level = 0;  // The ancestors outside this level are those of the start.
    std::uint8_t first_side = 0;    // The table's side 0.
  };

  bool go_on(std::size_t row);
  void replay_last_move(std::size_t row, State& state) const;
  bool play_to_stretch(std::size_t row, State& state);
  void start_stretch(std::size_t row, const State& state);
  void count_game(const Lane& lane, int winner);
  Ancestor& frame_for(std::size_t row, int level);

  LaneTable table_{};
  std::array<Lane, kMostGames> lanes_{};
  // The ancestors that games have added: [level above the lane's lowest][row].
  std::vector<std::vector<Ancestor>> lane_frames_;
  std::vector<Ancestor> plain_frames_;
  State start_;
  AnyVariant variant_;
  GameRun run_;
  Worker* worker_;
  std::uint64_t started_ = 0;
  PlayoutResult result_;
};

}  // namespace supertris::detail
