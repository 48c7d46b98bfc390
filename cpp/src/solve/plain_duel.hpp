// A duel by the plain rules, for all that no faster kind covers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "board/state.hpp"
#include "solve/duel.hpp"
#include "solve/proof_numbers.hpp"

namespace supertris::detail {

// The games that hold the position in question. A key has no room for them, so each gets a number,
// its *scope*, which stands for it and for all that hold it. The root game's is 0.
class Ancestry {
 public:
  // Moves on to the games that hold a state, and keeps the scopes of those that it had already.
  // Returns false if the scopes ran out and began again: clear the table.
  bool move_to(const State& state);

  [[nodiscard]] std::uint32_t scope(int level) const {
    return level > 0 ? named_[level - 1].scope : 0;
  }

 private:
  struct Named {
    Game game;
    int square;
    std::uint32_t scope;  // Of the game in that square.
  };

  std::vector<Named> named_;
  std::uint32_t last_scope_ = 0;
};

class PlainDuel {
 public:
  static constexpr int kMostMoves = detail::kMostMoves;

  PlainDuel() = default;

  // For an open position. `mover` is the part, attacker or defender, of its side to move. The first
  // two arguments and the state's ancestors must outlive the duel.
  PlainDuel(const AnyVariant& variant, const Ancestry& ancestry, const State& state, int mover);

  template <class Visit>
  void for_each_move(Visit visit) const {
    for (const int square : Members(state_.allowed)) {
      const bool is_nested = contains(state_.game.nested, square);
      const int first = is_nested ? 81 * (square + 1) : 9 * square;
      for (int index = 0; index < (is_nested ? 81 : 9); ++index) {
        if (!is_nested && !contains(state_.game.empty_cells(square), index)) continue;
        if (visit(static_cast<MoveCode>(first + index))) return;
      }
    }
  }

  [[nodiscard]] PlainDuel after(MoveCode move) const;
  [[nodiscard]] bool is_lost() const { return winner_ == (mover() ^ 1); }
  [[nodiscard]] bool is_won() const { return winner_ == mover() || has_winning_move(); }
  // kNoKey inside a game that the search itself has started.
  [[nodiscard]] PositionKey key() const;
  // Inside a nested game, the duel itself.
  [[nodiscard]] PlainDuel image(int k) const;

 private:
  friend class PlainGuide;

  [[nodiscard]] int mover() const { return state_.side ^ attacker_; }
  [[nodiscard]] int winner_by(const Game& root) const;
  [[nodiscard]] bool has_winning_move() const;

  const AnyVariant* variant_;
  const Ancestry* ancestry_;
  State state_;
  // The parent of a game that the last move started. A copy would leave a pointer to it dangling,
  // so only `after` makes one, for the duels that follow.
  Ancestor entered_;
  bool has_entered_;
  std::uint8_t attacker_;     // X or O.
  std::uint8_t winner_;       // The attacker, the defender or kUndecided.
  std::uint8_t named_level_;  // The games down to this level are those of the ancestry.
};

// Borrows the forecast of the fast duel that is most like the position's own game.
class PlainGuide {
 public:
  static const PlainGuide& built_in() {
    static const PlainGuide guide;
    return guide;
  }
  [[nodiscard]] static Forecast forecast(const PlainDuel& duel);
};

}  // namespace supertris::detail
