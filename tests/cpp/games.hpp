// Rules and random games to test on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "platform/isa.hpp"
#include "platform/mix.hpp"
#include "supertris/supertris.hpp"

namespace supertris::test {

class Random {
 public:
  explicit Random(std::uint64_t seed) : counter_(detail::mix(seed)) {}

  std::size_t below(std::size_t limit) { return detail::mix(++counter_) % limit; }

 private:
  std::uint64_t counter_;
};

// Every combination of options, with limits that bite early, late and in nested games.
inline std::vector<Rules> rule_combinations() {
  std::vector<Rules> combinations;
  for (const bool freedom : {false, true}) {
    for (const int sudoku : {0, 1, 2, 4, 5, 6}) {
      for (const int fractal : {0, 1, 255}) {
        combinations.push_back({combinations.size() % 2 == 1, freedom, sudoku, fractal});
      }
    }
  }
  for (const char* text : {"playable", "wild", "playable+wild+majority", "playable+ultra",
                           "wild+freedom+fractal=1", "playable+wild+fractal+sudoku=6"}) {
    combinations.push_back(Rules::parse(text));
  }
  return combinations;
}

inline std::vector<detail::Isa> instruction_sets() {
  std::vector sets{detail::Isa::kScalar, detail::Isa::kAvx2, detail::Isa::kAvx512};
  std::erase_if(sets, [](detail::Isa isa) { return isa > detail::best_isa(); });
  return sets;
}

inline std::string describe(const Board& board) {
  return "under " + board.rules().text() + " at " + board.position();
}

// Plays a random move. Up to `retries` times it takes back one that decides a grid and draws again,
// which leads to the ties, nested games and full lines that uniform play seldom reaches.
inline void play_randomly(Board& board, Random& random, int retries = 0) {
  const std::vector<Move> moves = board.legal_moves();
  for (;; --retries) {
    const Move& move = moves[random.below(moves.size())];
    board.push(move);
    Path grid = move.path();
    grid.pop_back();
    const bool wins_board = board.outcome(grid).value_or(Outcome{}).winner.has_value();
    grid.pop_back();
    if (retries == 0 || !(wins_board || board.outcome(grid))) return;
    board.pop();
  }
}

// A quarter turn clockwise for each of `k % 4`, after a flip for `k` from 4.
inline Move transformed(const Move& move, int k) {
  Path path = move.path();
  for (auto& step : path) {
    int index = k >= 4 ? step / 3 * 3 + 2 - step % 3 : step;
    for (int turn = 0; turn < k % 4; ++turn) index = index % 3 * 3 + 2 - index / 3;
    step = static_cast<std::uint8_t>(index);
  }
  return {Path(path.begin(), path.end() - 2), path[path.size() - 2], path.back()};
}

// Ties board 5 of the game in play, `rounds` times over.
inline Board deep_game(int rounds, const Rules& rules = {.fractal = kMaxLevel}) {
  constexpr std::string_view kTie = "54 45 52 25 56 65 57 75 59 99 95 53 35 58 85 51 15 55";
  Board board(rules);
  for (int level = 0; level < rounds; ++level) {
    const Path game(static_cast<std::size_t>(level), 4);
    for (std::size_t i = 0; i < kTie.size(); i += 3) {
      board.push(Move(game, kTie[i] - '1', kTie[i + 1] - '1'));
    }
  }
  return board;
}

}  // namespace supertris::test
