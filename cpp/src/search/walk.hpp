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
      : variant_{rules}, evaluator_(network, rules), plies_(kMaxPly + 1) {}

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
    for_each_move_in(ply, [&](int board) { return state(ply).game.empty_cells(board); }, visit);
  }

  // Leaves out the moves that lose the root game by sudoku. To lose a nested one may be wise.
  template <class Visit>
  SUPERTRIS_INLINE void for_each_safe_move(int ply, Visit visit) const {
    for_each_move_in(ply, [&](int board) { return sensible_cells(ply, board); }, visit);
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
    if (enters || (V::kFractal && (after.state.level != before.state.level ||
                                   after.state.game.nested != before.state.game.nested))) {
      describe_afresh(after);
      return;
    }
    after.outline.winnable = before.outline.winnable;
    if (V::kSudoku) after.outline.crowding = before.outline.crowding;
    note_winnable(after, board);
    after.key = with_square(before.key, after.state.game, board);
    finish_description(after, variant_.sudoku() > 0 ? crowd(after, board, move % 9) : bit(board));
  }

  // A move that wins the root game by a line, or kNoMove.
  [[nodiscard]] SUPERTRIS_INLINE MoveCode winning_move(int ply) const {
    const State& here = state(ply);
    if ((V::kFractal && here.level > 0) || !variant_.is_within(kWinsByLine)) return kNoMove;
    const Game& game = here.game;
    const Mask wanted = game.open & completing(game.squares_held(variant_, here.side));
    for (const int board : Members(allowed_boards<V>(here) & wanted)) {
      const Mask cells = completing(game.marks[here.side][board]) & safe_cells(ply, board);
      if (cells != 0) return static_cast<MoveCode>(9 * board + lowest(cells));
    }
    return kNoMove;
  }

  // Whether every move loses the root game by sudoku.
  [[nodiscard]] SUPERTRIS_INLINE bool is_trapped(int ply) const {
    const State& here = state(ply);
    return variant_.sudoku() > 0 && here.level == 0 &&
           (here.allowed & ~plies_[ply].outline.crowding[here.side].traps()) == 0 &&
           allowed_games<V>(here) == 0;
  }

  // Whether a safe move that closes nothing leaves the opponent trapped.
  [[nodiscard]] SUPERTRIS_INLINE bool can_trap(int ply) const {
    const State& here = state(ply);
    if (variant_.sudoku() == 0 || here.level > 0) return false;
    const Game& game = here.game;
    const Mask traps = plies_[ply].outline.crowding[here.side ^ 1].traps() &
                       game.taking_marks(variant_) & ~Mask{game.nested};
    if (traps == 0) return false;
    for (const int board : Members(allowed_boards<V>(here))) {
      const Mask quiet = safe_cells(ply, board) & ~completing(game.marks[here.side][board]);
      if ((quiet & traps) != 0 && size_of(game.empty_cells(board)) > 1) return true;
    }
    return false;
  }

  [[nodiscard]] SUPERTRIS_INLINE Prospects prospects(int ply) const {
    const Ply& here = plies_[ply];
    if (!variant_.is_within(kBoundedBySquares)) return {-1, 1};
    const auto best_for = [&](int side) {
      if (V::kFractal && here.state.level > 0) return frame_of(here.state)->best_at_root[side];
      return best_result(here.state.game, variant_, side, here.outline.winnable[side]);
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

  // The network's score for the side to move, in an open position's own game.
  SUPERTRIS_INLINE int own_estimate(int ply) {
    if (!plies_[ply].is_summed) sum(ply);
    const State& here = state(ply);
    return evaluator_.evaluate(plies_[ply].accumulator, rule_flags(variant_, here.level), here.side,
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
  static constexpr std::uint64_t kCodeMask = (1 << kSquareCodeBits) - 1;

  struct Ply {
    State state;
    PositionKey key;
    Outline outline;
    Mask changed_squares;  // Since the ply before. All of them, if the game is another.
    // The network's sums are worked out only when needed, from those of the ply before.
    bool is_summed;
    Mask framed;  // The squares whose `frames` are ready.
    Accumulator accumulator;
    std::array<Frame, V::kFractal ? 9 : 0> frames;
  };

  [[nodiscard]] SUPERTRIS_INLINE const Standing& standing(const State& state) const {
    return state.parent != nullptr ? frame_of(state)->nested : origin_->root();
  }

  [[nodiscard]] SUPERTRIS_INLINE Mask safe_cells(int ply, int board) const {
    const Ply& here = plies_[ply];
    if (!V::kSudoku) return here.state.game.empty_cells(board);
    return here.outline.crowding[here.state.side].safe_cells(here.state.game, board);
  }

  [[nodiscard]] SUPERTRIS_INLINE Mask sensible_cells(int ply, int board) const {
    const State& here = state(ply);
    return V::kFractal && here.level > 0 ? here.game.empty_cells(board) : safe_cells(ply, board);
  }

  template <class Cells, class Visit>
  SUPERTRIS_INLINE void for_each_move_in(int ply, Cells cells_of, Visit visit) const {
    const State& here = state(ply);
    for (const int board : Members(allowed_boards<V>(here))) {
      for (const int cell : Members(cells_of(board))) {
        visit(static_cast<MoveCode>(9 * board + cell));
      }
    }
    for (const int square : Members(allowed_games<V>(here))) {
      for (int index = 0; index < 81; ++index) {
        visit(static_cast<MoveCode>(81 * (square + 1) + index));
      }
    }
  }

  State enter_game(Ply& ply, int square) {
    if constexpr (V::kFractal) {
      Frame& frame = ply.frames[square];
      const State inside = enter(ply.state, square, frame);
      if (!contains(ply.framed, square)) {
        appraise(frame, standing(ply.state), ply.state.level, evaluator_, variant_.rules);
      }
      ply.framed |= bit(square);
      return inside;
    }
    return ply.state;
  }

  SUPERTRIS_INLINE void note_winnable(Ply& ply, int square) const {
    const Game& game = ply.state.game;
    const bool ties_nest = variant_.ties_nest(ply.state.level);
    for (int side = 0; side < 2; ++side) {
      ply.outline.winnable[side] &= ~(Mask{!game.is_winnable(side, square, ties_nest)} << square);
    }
  }

  // A key has three squares to a word.
  [[nodiscard]] SUPERTRIS_INLINE PositionKey with_square(const PositionKey& key, const Game& game,
                                                         int square) const {
    const int shift = square % 3 * kSquareCodeBits;
    const std::uint64_t code = std::uint64_t{square_code(game, variant_, square)} << shift;
    const std::uint64_t change = (key.words[square / 3] & kCodeMask << shift) ^ code;
    const auto word = [&](int i) { return key.words[i] ^ (i == square / 3 ? change : 0); };
    return {{word(0), word(1), word(2)}};
  }

  // Notes the mark that led to this ply. Returns the boards whose safe cells may have changed.
  SUPERTRIS_INLINE Mask crowd(Ply& ply, int board, int cell) const {
    Crowding& movers = ply.outline.crowding[ply.state.side ^ 1];
    const Mask changed = movers.mark(board, cell, variant_.sudoku());
    movers.recount(ply.state.game, changed);
    ply.outline.crowding[ply.state.side].recount(ply.state.game, bit(board));
    return changed;
  }

  SUPERTRIS_INLINE void finish_description(Ply& ply, Mask changed_squares) const {
    const State& here = ply.state;
    const std::uint64_t scope = V::kFractal ? standing(here).scope : 0;
    const auto turn = static_cast<std::uint64_t>(target_of(here.allowed) << 1 | here.side);
    // Ten bits are free in each word; shifting drops those of the scope that the next one holds.
    const auto squares = [&](int word) { return ply.key.words[word] << 10 >> 10; };
    ply.key = {{squares(0) | scope << 54, squares(1) | scope >> 10 << 54,
                squares(2) | (scope >> 20 << 5 | turn) << 54}};
    ply.changed_squares = changed_squares;
    ply.is_summed = false;
    ply.framed = 0;
  }

  void describe_afresh(Ply& ply) const {
    ply.key = {};
    ply.outline = outline_of(ply.state.game, {variant_.rules}, ply.state.level);
    for (int square = 0; square < 9; ++square) {
      ply.key = with_square(ply.key, ply.state.game, square);
    }
    finish_description(ply, kAll);
  }

  void sum(int ply) {
    Ply& after = plies_[ply];
    const Game& game = after.state.game;
    Features& features = after.accumulator.features;
    after.is_summed = true;
    if (after.changed_squares == kAll) {
      features = features_of(game, {variant_.rules}, after.state.level);
      evaluator_.refresh(after.accumulator, rule_flags(variant_, after.state.level));
      return;
    }
    const Ply& before = plies_[ply - 1];
    if (!before.is_summed) sum(ply - 1);
    features = before.accumulator.features;
    for_each_word(game, variant_, after.outline, after.changed_squares,
                  [&](int side, int word, std::uint32_t value) { features[side][word] = value; });
    evaluator_.update(before.accumulator, after.changed_squares, after.accumulator);
  }

  V variant_;
  Evaluator evaluator_;
  const Origin* origin_ = nullptr;
  std::vector<Ply> plies_;
};

}  // namespace supertris::detail
