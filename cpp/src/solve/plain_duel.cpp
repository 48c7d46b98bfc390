#include "solve/plain_duel.hpp"

#include <algorithm>

#include "board/square_code.hpp"
#include "solve/guide.hpp"

namespace supertris::detail {
namespace {

// A key has ten bits free in each word, and the turn takes six.
constexpr std::uint32_t kScopes = 1 << 24;

// There are two shortcuts, each for the options that it names. Under the first, taking a board that
// completes a line of squares wins the game, unless the move breaks the sudoku limit.
constexpr Options kLinesWin = option::kMajority | option::kFreedom | option::kSudoku |
                              option::kFractal | option::kPlayable | option::kWild;
// Under the second, only squares can win the game.
constexpr Options kOnlySquaresWin = kLinesWin & ~option::kSudoku;

}  // namespace

bool Ancestry::move_to(const State& state) {
  const bool scopes_last = last_scope_ + kMaxLevel + 1 < kScopes;
  if (!scopes_last) *this = {};
  std::size_t kept = std::min<std::size_t>(named_.size(), state.level);
  named_.resize(state.level);
  std::size_t level = state.level;
  for (const Ancestor* outer = state.parent; outer != nullptr; outer = outer->parent) {
    Named& named = named_[--level];
    if (named.game != outer->game || named.square != outer->square) kept = std::min(kept, level);
    named.game = outer->game;
    named.square = outer->square;
  }
  for (; kept < named_.size(); ++kept) named_[kept].scope = ++last_scope_;
  return scopes_last;
}

PlainDuel::PlainDuel(const AnyVariant& variant, const Ancestry& ancestry, const State& state,
                     int mover)
    : variant_(&variant),
      ancestry_(&ancestry),
      state_(state),
      has_entered_(false),
      attacker_(static_cast<std::uint8_t>(state.side ^ mover)),
      named_level_(state.level) {
  const Game* root = &state.game;
  for (const Ancestor* outer = state.parent; outer != nullptr; outer = outer->parent) {
    root = &outer->game;
  }
  winner_ = static_cast<std::uint8_t>(winner_by(*root));
}

PlainDuel PlainDuel::after(MoveCode move) const {
  PlainDuel next = *this;
  State& state = next.state_;
  if (has_entered_) state.parent = &entered_;
  next.has_entered_ = move >= 81;
  if (next.has_entered_) state = enter(state, move / 81 - 1, next.entered_);
  play(state, *variant_, move % 81 / 9, move % 9);
  next.named_level_ = std::min(named_level_, state.level);
  if (state.allowed == 0) {
    next.winner_ = state.result.winner == attacker_ ? kAttacker : kDefender;
  } else if (state.level == 0) {
    next.winner_ = static_cast<std::uint8_t>(winner_by(state.game));
  }
  return next;
}

PositionKey PlainDuel::key() const {
  if (state_.level > named_level_) return kNoKey;
  const std::uint64_t scope = ancestry_->scope(state_.level);
  const auto turn =
      static_cast<std::uint64_t>(target_of(state_.allowed) << 2 | state_.side << 1 | attacker_);
  // Shifting drops the bits of the scope that the next word holds.
  PositionKey key = {{scope << 54, scope >> 10 << 54, (scope >> 20 << 6 | turn) << 54}};
  for (int square = 0; square < 9; ++square) {
    const std::uint64_t code = square_code(state_.game, *variant_, square);
    key.words[square / 3] |= code << square % 3 * kSquareCodeBits;
  }
  return key;
}

PlainDuel PlainDuel::image(int k) const {
  PlainDuel image = *this;
  if (state_.level == 0) image.state_ = image_of(state_, k);
  return image;
}

// The winner of the duel, if the squares that each side can still get in the root game decide it.
int PlainDuel::winner_by(const Game& root) const {
  if (!variant_->is_within(kOnlySquaresWin)) return kUndecided;
  const auto attainable = [&](int side) {
    return root.won[side] | root.winnable_squares(side, variant_->ties_nest(0));
  };
  const auto has_line_left = [&](int side) {
    return has_line(variant_->wild() ? kAll ^ root.won[side ^ 1] : attainable(side));
  };
  const int defender = attacker_ ^ 1;
  const bool counts = variant_->majority(0);
  if (!has_line_left(attacker_) &&
      (!counts || size_of(attainable(attacker_)) <= size_of(root.won[defender]))) {
    return kDefender;
  }
  const bool is_ahead = counts && size_of(root.won[attacker_]) > size_of(attainable(defender));
  return is_ahead && !has_line_left(defender) ? kAttacker : kUndecided;
}

bool PlainDuel::has_winning_move() const {
  if (state_.level > 0 || !variant_->is_within(kLinesWin)) return false;
  const Game& game = state_.game;
  const int side = state_.side;
  const Mask squares = game.squares_held(*variant_, side);
  for (const int board : Members(state_.allowed & game.open & completing(squares))) {
    for (const int cell : Members(completing(game.marks[side][board]) & game.empty_cells(board))) {
      const int limit = variant_->sudoku();
      if (limit == 0 || game.fullest_line(side, board, cell) < limit) return true;
    }
  }
  return false;
}

Forecast PlainGuide::forecast(const PlainDuel& duel) {
  State state = duel.state_;
  Rules rules = duel.variant_->rules;
  rules.majority = duel.variant_->majority(state.level);
  // The fast duels have no moves in closed boards.
  const Mask open = state.game.open;
  state.allowed =
      static_cast<std::uint16_t>((state.allowed & open) != 0 ? state.allowed & open : open);
  Forecast forecast =
      rules.sudoku > 0
          ? Guide<SudokuClues>::built_in().forecast(SudokuDuel(rules, state, duel.mover()))
          : Guide<FlatClues>::built_in().forecast(FlatDuel(rules, state, duel.mover()));
  // A line can sink into one new game after another, so each counts as far more work.
  constexpr int kWorkOfNewGame = 8 * kLogScale;
  const int more = kWorkOfNewGame * (state.level - duel.named_level_);
  forecast.work_if_lost += more;
  forecast.work_if_won += more;
  return forecast;
}

}  // namespace supertris::detail
