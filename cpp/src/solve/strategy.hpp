// Writing a proved result down as a walk over all replies, as docs/reference/proof-format.md
// specifies it. The solver's table has most of the moves, and what it has lost is proved again.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solve/solver.hpp"
#include "solve/strategy_positions.hpp"

namespace supertris::detail {

// Writes one walk: that by which `side` forces `goal`, 1 to win or 0 not to lose.
class StrategyWriter {
 public:
  StrategyWriter(Solver& solver, const Tree& start, int side, int goal, Budget& budget,
                 std::function<void()> poll);

  // Tells of an open position, with the opponent to move, in which the goal is known to hold.
  void recommend(const Tree& tree);

  // Nothing if the budget runs out, a line grows too long, or the goal turns out not to hold.
  std::optional<std::string> write();

 private:
  using Key = StrategyPositions::Key;

  struct Choice {
    Place place;
    Key key;  // Of the position after it, unless that is the end of the game.
    bool ends_game;
  };

  bool write_replies(Worker& worker);
  bool write_answer(Worker& worker);
  bool list_choices();
  std::optional<std::size_t> choose();
  [[nodiscard]] bool is_decided() const;
  [[nodiscard]] bool is_trapped() const;
  void write_entry(std::size_t entry);

  Solver& solver_;
  Tree tree_;
  int side_;
  int goal_;
  Budget& budget_;
  std::function<void()> poll_;
  StrategyPositions positions_;
  std::vector<Choice> choices_;
  std::string walk_;
};

}  // namespace supertris::detail
