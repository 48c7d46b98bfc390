// Perft without naming the squares: the derivation, and the terms that it adds up.
//
// A move in cell k sends the opponent to square k, wherever k lies. So a game is a walk on nine
// squares, in which cell k of board b is a step from b to k, and only lines tell one square from
// another. The method gets rid of the lines, and then of most of the marks.
//
// Let V(p, d) be the number of sequences of d moves from position p, and extend V linearly to sums
// and differences of positions. A *plain* board is one that never closes: its marks have no colour,
// and only block their cells. Three rewritings turn a position into a sum of *terms*.
//
// 1. Lines become goals. A board plays like a plain one until it closes. By inclusion and exclusion
//    over its lines,
//
//        [the board has a line] = sum over the goals g of weight(g) * [all of g is marked],
//
//    where a *goal* is a union of lines, each with the side that is to mark it. So
//
//        board = plain board + sum over the goals g of weight(g) * (board with goal g).
//
//    A board with a goal is plain, except that only the right side may mark a cell of the goal. The
//    move that marks its last cell leaves (closed board - plain board), and until that move the
//    term is worth 0. Each way to fill the board without a line is one more goal, for the tie.
//    All goals are chosen at the start (expansion.cpp), and after that no rule looks at the grid.
//
// 2. Marks become debts. Write each mark as
//
//        marked cell = empty cell + (marked cell - empty cell),
//
//    and call the bracket a *debt*. Only its second half can be played in, so a move there leaves
//    -(marked cell), which is -(empty cell) - (debt). Until that move the term is worth 0.
//
// 3. So do closed boards. Write closed board = plain board + (closed board - plain board). The
//    bracket is worth 0 until a player is sent there or may play there. Closing a board leaves the
//    bracket, and no term without it.
//
// A term thus holds nothing but what the moves to come must use: each goal cell and each debt is a
// *duty*, which takes a move of its own. The term's value is a signed sum over its *walks*, the
// sequences of moves that use up all its duties and brackets (evaluator.cpp). Almost all terms ask
// for more moves than are left, and have no walk (bounds.hpp). The rest are small graphs on nine
// anonymous squares, and a table counts each graph once, however its squares are numbered
// (term_key.cpp). They grow about 4 times a ply, where the count grows 9 times.
//
// The end of the game is inclusion and exclusion once more, over the lines of squares. In the terms
// that it subtracts, some boards *must* close for one side, so reaching their goal leaves the
// closed board with nothing taken off. A game that ends with no square open has no moves anyway.
//
// A tie under `fractal` leaves an empty game. The method serves only counts that are too short to
// come out of such a game again, so a move into it is worth the count of an empty game.
//
// All arithmetic is modulo 2^128, which is exact because the count itself is smaller.
#pragma once

#include <array>
#include <cstdint>

#include "board/state.hpp"

namespace supertris::detail::unnamed {

// What a square holds.
enum class Kind : std::uint8_t {
  kPlain,
  kClosed,  // A closed board, less a plain one.
  kNested,  // An empty game, less a plain board.
  // The others have a goal, and say what reaching it does.
  kToWin,
  kXMustWin,
  kOMustWin,
  kToFill,
  kMustFill,
  kToNest,
};

constexpr bool wins_board(Kind kind) { return kind >= Kind::kToWin && kind <= Kind::kOMustWin; }

constexpr bool must_close(Kind kind) {
  return kind == Kind::kXMustWin || kind == Kind::kOMustWin || kind == Kind::kMustFill;
}

// Why a cell must be played in. The first two are also the sides.
enum Duty : std::uint8_t { kGoalOfX, kGoalOfO, kDebt };

// A number for each square, in seven bits apiece.
using PerSquare = std::uint64_t;

constexpr PerSquare one_at(int square) { return PerSquare{1} << 7 * square; }

inline constexpr auto kOnesAt = tabulate<PerSquare>([](Mask squares) {
  PerSquare ones = 0;
  for (const int square : Members(squares)) ones |= one_at(square);
  return ones;
});

constexpr int number_at(PerSquare numbers, int square) {
  return static_cast<int>(numbers >> 7 * square & 127);
}

constexpr int sum_of(PerSquare numbers) { return number_at(numbers * kOnesAt[kAll], 8); }

// It is changed in place and changed back, and keeps the sums that the bounds read.
class Term {
 public:
  struct Step {
    std::uint8_t board;
    std::uint8_t cell;
    Duty duty;
  };

  int target = kFreeTarget;
  int side = 0;
  bool inner_ties_nest = false;  // Whether a tie inside one of its nested games nests again.

  [[nodiscard]] Kind kind(int square) const { return kinds_[square]; }
  [[nodiscard]] Mask plain() const { return plain_; }
  [[nodiscard]] Mask with_goal() const { return with_goal_; }
  [[nodiscard]] Mask cells(int duty, int board) const { return cells_[duty][board]; }
  [[nodiscard]] Mask goal(int board) const {
    return cells(kGoalOfX, board) | cells(kGoalOfO, board);
  }
  [[nodiscard]] bool is_used_up() const { return size_ == 0 && plain_ == kAll; }

  // How many cells with this duty send to each square, and how many duties each board holds.
  [[nodiscard]] PerSquare arrivals(int duty) const { return arrivals_[duty]; }
  [[nodiscard]] PerSquare departures() const { return departures_; }

  // A digest of what a square is, whatever its number: its kind, and its steps out and in by duty.
  [[nodiscard]] std::uint32_t outline(int square) const { return outlines_[square]; }

  // The cells with a duty, in no order.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const Step* begin() const { return steps_.data(); }
  [[nodiscard]] const Step* end() const { return steps_.data() + size_; }

  void set_kind(int square, Kind kind) {
    outlines_[square] +=
        static_cast<std::uint32_t>(kind) - static_cast<std::uint32_t>(kinds_[square]);
    kinds_[square] = kind;
    with_goal_ = kind >= Kind::kToWin ? with_goal_ | bit(square) : with_goal_ & ~bit(square);
    plain_ = kind == Kind::kPlain ? plain_ | bit(square) : plain_ & ~bit(square);
  }

  void add(Duty duty, int board, int cell) {
    place_[board][cell] = static_cast<std::uint8_t>(size_);
    steps_[size_++] = {static_cast<std::uint8_t>(board), static_cast<std::uint8_t>(cell), duty};
    cells_[duty][board] ^= bit(cell);
    arrivals_[duty] += one_at(cell);
    departures_ += one_at(board);
    outlines_[board] += 0x10U << 4 * duty;
    outlines_[cell] += 0x10000U << 4 * duty;
  }

  void remove(Duty duty, int board, int cell) {
    const Step last = steps_[--size_];
    steps_[place_[board][cell]] = last;
    place_[last.board][last.cell] = place_[board][cell];
    cells_[duty][board] ^= bit(cell);
    arrivals_[duty] -= one_at(cell);
    departures_ -= one_at(board);
    outlines_[board] -= 0x10U << 4 * duty;
    outlines_[cell] -= 0x10000U << 4 * duty;
  }

 private:
  std::array<PerSquare, 3> arrivals_{};
  PerSquare departures_ = 0;
  Mask plain_ = kAll;
  Mask with_goal_ = 0;
  int size_ = 0;
  std::array<Kind, 9> kinds_{};
  std::array<std::uint32_t, 9> outlines_{};
  std::array<std::array<Mask, 9>, 3> cells_{};  // [duty][board]
  std::array<Step, 81> steps_{};
  std::array<std::array<std::uint8_t, 9>, 9> place_{};  // Where a cell is in `steps_`.
};

}  // namespace supertris::detail::unnamed
