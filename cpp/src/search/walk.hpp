// One thread's line of play from the origin: positions, their keys and their evaluations.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "board/move_code.hpp"
#include "board/square_code.hpp"
#include "board/state.hpp"
#include "search/finishing.hpp"
#include "search/frames.hpp"
#include "search/scores.hpp"
#include "search/transposition_table.hpp"

namespace supertris::detail {

// The worst and the best result, 1, 0 or -1, that the side to move can still get.
struct Prospects {
  int worst;
  int best;
};

// The walk has two shortcuts, each for the options that it names. Under the first, taking a board
// that completes a line of squares wins the game, unless the move breaks the sudoku limit.
inline constexpr Options kWinsByLine = option::kMajority | option::kFreedom | option::kSudoku |
                                       option::kFractal | option::kPlayable | option::kWild;
// Under the second, a side can do no better than its won and winnable squares allow.
inline constexpr Options kBoundedBySquares =
    option::kMajority | option::kFreedom | option::kFractal | option::kPlayable | option::kWild;

template <class V>
class Walk {
 public:
  Walk(const Rules& rules, const Network& network)
      : variant_{rules}, network_(network), plies_(kMaxPly + 1) {}

  // The origin must outlive the walk from it.
  void start(const Origin& origin) {
    origin_ = &origin;
    plies_[0].state = origin.state();
    describe_afresh(plies_[0]);
  }

  [[nodiscard]] const V& variant() const { return variant_; }
  [[nodiscard]] const State& state(int ply) const { return plies_[ply].state; }
  [[nodiscard]] const PositionKey& key(int ply) const { return plies_[ply].key; }

  // Whether the key names this position alone.
  [[nodiscard]] bool is_key_exact(int ply) const {
    return !V::kFractal || standing(state(ply)).is_named();
  }

  // How much a change in this position's own game changes a score.
  [[nodiscard]] double leverage(int ply) const {
    constexpr double kMost = 2;  // Beyond the searched game's win, scores grow slowly.
    return std::min(standing(state(ply)).stakes.swing, kMost);
  }

  // For the side to move. From a nested game, 0 stands for that game being even, and not the root.
  [[nodiscard]] int draw_score(int ply) const {
    return V::kFractal ? origin_->score(origin_->root().stakes, state(ply).side, 0) : 0;
  }

  template <class Visit>
  SUPERTRIS_INLINE void for_each_move(int ply, Visit visit) const {
    const State& here = state(ply);
    for (const int board : Members(allowed_boards<V>(here))) {
      for (const int cell : Members(here.game.empty_cells(board))) {
        visit(static_cast<MoveCode>(9 * board + cell));
      }
    }
    for (const int square : Members(allowed_games<V>(here))) {
      for (int index = 0; index < 81; ++index)
        visit(static_cast<MoveCode>(81 * (square + 1) + index));
    }
  }

  // For a move from the table, which may be another position's if the key was not exact.
  [[nodiscard]] bool is_legal(int ply, MoveCode move) const {
    const State& here = state(ply);
    if (move >= 81) return move != kNoMove && contains(allowed_games<V>(here), move / 81 - 1);
    return contains(allowed_boards<V>(here), move / 9) &&
           contains(here.game.empty_cells(move / 9), move % 9);
  }

  // Makes the position after a move that of the next ply.
  SUPERTRIS_INLINE void play(int ply, MoveCode move) {
    Ply& before = plies_[ply];
    Ply& after = plies_[ply + 1];
    const bool enters = V::kFractal && move >= 81;
    after.state = enters ? enter_game(before, move / 81 - 1) : before.state;
    const int board = (enters ? move % 81 : move) / 9;
    detail::play(after.state, variant_, board, move % 9);
    if (after.state.allowed == 0) return;
    if (enters || (V::kFractal && after.state.level != before.state.level)) {
      describe_afresh(after);
      return;
    }
    after.squares = before.squares;
    after.winnable = before.winnable;
    describe_square(after, board);
    finish_description(after, board);
  }

  // A move that wins the root game by a line, or kNoMove.
  [[nodiscard]] SUPERTRIS_INLINE MoveCode winning_move(int ply) const {
    const State& here = state(ply);
    if ((V::kFractal && here.level > 0) || !variant_.is_within(kWinsByLine)) return kNoMove;
    const Game& game = here.game;
    const Mask boards = allowed_boards<V>(here) & game.open & completing(game.won[here.side]);
    for (const int board : Members(boards)) {
      for (const int cell :
           Members(completing(game.marks[here.side][board]) & game.empty_cells(board))) {
        if (variant_.sudoku() == 0 ||
            game.fullest_line(here.side, board, cell) < variant_.sudoku()) {
          return static_cast<MoveCode>(9 * board + cell);
        }
      }
    }
    return kNoMove;
  }

  [[nodiscard]] SUPERTRIS_INLINE Prospects prospects(int ply) const {
    const Ply& here = plies_[ply];
    if (!variant_.is_within(kBoundedBySquares)) return {-1, 1};
    const auto best_for = [&](int side) {
      if (V::kFractal && here.state.level > 0) return frame_of(here.state)->best_at_root[side];
      return best_result(here.state.game, variant_, side, here.winnable[side]);
    };
    return {-best_for(here.state.side ^ 1), best_for(here.state.side)};
  }

  // A guess at the plies until the root game ends, if that side hurries.
  [[nodiscard]] int plies_left(int ply, int side) const {
    const State& here = state(ply);
    const int outside = here.parent != nullptr ? frame_of(here)->plies_outside[side] : 0;
    const int inside = plies_to_close(here.game, side, variant_.ties_nest(here.level));
    return std::min(outside + inside, kLongestGuess);
  }

  // How many lines of squares a side could still complete in the position's own game.
  [[nodiscard]] SUPERTRIS_INLINE int lines_left(int ply, int side) const {
    const Mask attainable = state(ply).game.won[side] | plies_[ply].winnable[side];
    int lines = 0;
    for (const Mask line : kLines) lines += (attainable & line) == line ? 1 : 0;
    return lines;
  }

  // The network's score for the side to move, in an open position's own game.
  SUPERTRIS_INLINE int own_estimate(int ply) {
    if (!plies_[ply].is_summed) sum(ply);
    const State& here = state(ply);
    return network_.evaluate(plies_[ply].sums, rule_flags(variant_, here.level), here.side,
                             target_of(here.allowed));
  }

  // That plus an error, on the search's scale.
  SUPERTRIS_INLINE int estimate(int ply, int error = 0) {
    const int score = own_estimate(ply) + error;
    const State& here = state(ply);
    if (V::kFractal && (here.level > 0 || origin_->state().level > 0)) {
      return origin_->score(standing(here).stakes, here.side, expectation(score));
    }
    return std::clamp(score, -kMostEstimated, kMostEstimated);
  }

 private:
  static constexpr int kAnotherGame = -1;
  static constexpr std::uint64_t kCodeMask = (1 << kSquareCodeBits) - 1;

  struct Ply {
    State state;
    PositionKey key;
    std::array<std::uint64_t, 3> squares;  // The key's squares alone, three to a word.
    std::array<Mask, 2> winnable;
    int changed_square;
    // The network's sums are worked out only when needed, from those of the ply before.
    bool is_summed;
    Mask framed;  // The squares whose `frames` are ready.
    Features features;
    Accumulators sums;
    std::array<Frame, V::kFractal ? 9 : 0> frames;
  };

  [[nodiscard]] SUPERTRIS_INLINE const Standing& standing(const State& state) const {
    return state.parent != nullptr ? frame_of(state)->nested : origin_->root();
  }

  State enter_game(Ply& ply, int square) {
    if constexpr (V::kFractal) {
      Frame& frame = ply.frames[square];
      const State inside = enter(ply.state, square, frame);
      if (!contains(ply.framed, square)) {
        appraise(frame, standing(ply.state), ply.state.level, network_, variant_.rules);
      }
      ply.framed |= bit(square);
      return inside;
    }
    return ply.state;
  }

  SUPERTRIS_INLINE void describe_square(Ply& ply, int square) const {
    const Game& game = ply.state.game;
    const bool ties_nest = variant_.ties_nest(ply.state.level);
    for (int side = 0; side < 2; ++side) {
      if (!game.is_winnable(side, square, ties_nest)) ply.winnable[side] &= ~bit(square);
    }
    const std::uint64_t code = square_code(game, variant_, square);
    const int shift = square % 3 * kSquareCodeBits;
    std::uint64_t& word = ply.squares[square / 3];
    word = (word & ~(kCodeMask << shift)) | code << shift;
  }

  SUPERTRIS_INLINE void finish_description(Ply& ply, int changed_square) const {
    const State& here = ply.state;
    const std::uint64_t scope = V::kFractal ? standing(here).scope : 0;
    const auto turn = static_cast<std::uint64_t>(target_of(here.allowed) << 1 | here.side);
    // Ten bits are free in each word; shifting drops those of the scope that the next one holds.
    ply.key = {{ply.squares[0] | scope << 54, ply.squares[1] | scope >> 10 << 54,
                ply.squares[2] | (scope >> 20 << 5 | turn) << 54}};
    ply.changed_square = changed_square;
    ply.is_summed = false;
    ply.framed = 0;
  }

  void describe_afresh(Ply& ply) const {
    ply.squares = {};
    ply.winnable = {kAll, kAll};
    for (int square = 0; square < 9; ++square) describe_square(ply, square);
    finish_description(ply, kAnotherGame);
  }

  void sum(int ply) {
    Ply& after = plies_[ply];
    const Game& game = after.state.game;
    after.is_summed = true;
    if (after.changed_square == kAnotherGame) {
      after.features = features_of(game, {variant_.rules}, after.state.level);
      network_.refresh(after.features, rule_flags(variant_, after.state.level), after.sums);
      return;
    }
    const Ply& before = plies_[ply - 1];
    if (!before.is_summed) sum(ply - 1);
    Changes changes;
    if (variant_.sudoku() > 0) {  // A full line changes other boards too.
      after.features = features_of(game, {variant_.rules}, after.state.level);
      changes.compare(before.features, after.features);
    } else {
      after.features = before.features;
      for (int side = 0; side < 2; ++side) {
        const auto set = [&](int word, std::uint32_t value) {
          changes.compare(side, word, before.features[side][word], value);
          after.features[side][word] = value;
        };
        set(after.changed_square, square_word(game, side, after.changed_square, 0));
        set(kOverviewWord, overview_word(game, side, after.winnable[side]));
      }
    }
    network_.update(before.sums, changes, after.sums);
  }

  V variant_;
  const Network& network_;
  const Origin* origin_ = nullptr;
  std::vector<Ply> plies_;
};

}  // namespace supertris::detail
