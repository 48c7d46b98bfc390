#include "playout/dealer.hpp"

#include <algorithm>

#include "playout/one_game.hpp"

namespace supertris::detail {
namespace {

// A round takes as long as playing its plies one by one in this many games. So the last games of a
// run leave the kernel.
constexpr std::uint64_t kFewestInLanes = 40;

bool has_open_nested_square(const State& state) {
  return (state.game.open & state.game.nested) != 0;
}

}  // namespace

Dealer::Dealer(const State& start, const Rules& rules, const GameRun& run, Worker& worker)
    : plain_frames_(static_cast<std::size_t>(rules.fractal)),
      start_(start),
      variant_{rules},
      run_(run),
      worker_(&worker) {}

SUPERTRIS_INLINE void Dealer::count_game(const Lane& lane, int winner) {
  add_results(result_, winner, 1);
  result_.plies += lane.stream.plies();
}

SUPERTRIS_INLINE void Dealer::start_stretch(std::size_t row, const State& state) {
  const Game& game = state.game;
  for (int side = 0; side < 2; ++side) {
    const int own = side ^ state.side;
    SUPERTRIS_UNROLL
    for (int board = 0; board < 9; ++board) table_.marks[side][board][row] = game.marks[own][board];
    table_.won[side][row] = game.won[own];
  }
  table_.open[row] = game.open;
  table_.nested[row] = game.nested;
  table_.target[row] = static_cast<std::uint16_t>(forced_board(state));
  table_.plies[row] = 0;
  Lane& lane = lanes_[row];
  lane.parent = state.parent;
  lane.level = state.level;
  lane.first_side = state.side;
}

// Counting from the lowest level keeps the frames few, even for games that start 255 levels deep.
// A game that has reached a new lowest level has left all the frames that it had.
Ancestor& Dealer::frame_for(std::size_t row, int level) {
  std::uint8_t& lowest_level = lanes_[row].lowest_level;
  lowest_level = std::min(lowest_level, static_cast<std::uint8_t>(level));
  const auto height = static_cast<std::size_t>(level - lowest_level);
  if (height == lane_frames_.size()) lane_frames_.emplace_back(kMostGames);
  return lane_frames_[height][row];
}

// Returns whether the game has another stretch. If not, it has been counted.
bool Dealer::play_to_stretch(std::size_t row, State& state) {
  Lane& lane = lanes_[row];
  if (run_.count - result_.games() < kFewestInLanes) {
    result_ += plain_playout(state, variant_, lane.stream, plain_frames_);
    worker_->check();
    return false;
  }
  while (state.allowed != 0 && has_open_nested_square(state)) {
    one_game::Choice choice = one_game::choose(state, lane.stream);
    if (contains(state.game.nested, choice.square)) {
      state = enter(state, choice.square, frame_for(row, state.level));
      choice = {choice.rank / 9, choice.rank % 9};
    }
    play(state, variant_, choice.square,
         one_game::kMemberOfRank[state.game.empty_cells(choice.square)][choice.rank]);
  }
  if (state.allowed == 0) {
    count_game(lane, state.result.winner);
    return false;
  }
  start_stretch(row, state);
  return true;
}

SUPERTRIS_INLINE void Dealer::replay_last_move(std::size_t row, State& state) const {
  Game& game = state.game;
  for (int side = 0; side < 2; ++side) {
    const int own = side ^ lanes_[row].first_side;
    SUPERTRIS_UNROLL
    for (int board = 0; board < 9; ++board) game.marks[own][board] = table_.marks[side][board][row];
    game.won[own] = table_.won[side][row];
  }
  game.open = table_.open[row];
  game.nested = table_.nested[row];
  const int board = lowest(table_.last_board[row]);
  game.reopen_square(board);
  game.marks[state.side][board] ^= table_.last_cell[row];
  play(state, variant_, board, lowest(table_.last_cell[row]));
}

// Takes a game on from the end of a stretch, and returns whether it has another.
SUPERTRIS_INLINE bool Dealer::go_on(std::size_t row) {
  Lane& lane = lanes_[row];
  const unsigned plies = table_.plies[row];
  lane.stream.skip(plies);
  const bool is_won = table_.winner[row] != 0;
  const int winner = lane.first_side ^ table_.winner[row] >> 1;
  if (is_won && lane.level == 0) {
    count_game(lane, winner);
    return false;
  }
  State state;
  state.side = static_cast<std::uint8_t>((lane.first_side + plies - 1) % 2);
  state.level = lane.level;
  state.parent = lane.parent;
  if (is_won) {  // The reason makes no difference to the parent.
    finish_move(state, variant_, lowest(table_.last_board[row]), {decided(winner, Reason::kLine)});
  } else {
    replay_last_move(row, state);
  }
  return play_to_stretch(row, state);
}

const GameStream* Dealer::serve(std::size_t row) {
  Lane& lane = lanes_[row];
  if (table_.plies[row] != 0 && go_on(row)) return &lane.stream;
  while (started_ < run_.count) {
    lane.stream = GameStream(run_.seed, run_.first + started_++);
    lane.lowest_level = start_.level;
    if (!has_open_nested_square(start_)) {
      start_stretch(row, start_);
      return &lane.stream;
    }
    if (State state = start_; play_to_stretch(row, state)) return &lane.stream;
  }
  return nullptr;
}

}  // namespace supertris::detail
