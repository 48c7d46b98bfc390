#include "batch/batch.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "check.hpp"
#include "games.hpp"

using namespace supertris;
using namespace supertris::test;
using detail::kActions;
using detail::kPlanes;
using detail::Slot;

namespace {

constexpr std::size_t kGames = 3;
using Flags = std::vector<std::uint8_t>;

struct Batch {
  std::array<Slot, kGames> games{}, starts{}, finals{};
  std::array<std::uint8_t, kGames> actions{};
  std::array<float, kGames> rewards{};
  std::array<bool, kGames> done{};

  std::optional<std::size_t> step(const Rules& rules) {
    return detail::play_step(
        rules, {games, starts.data(), finals.data(), actions.data(), rewards.data(), done.data()});
  }
};

// The outputs are exact in size, so that AddressSanitizer sees a store that spills past the end,
// and start dirty, as NumPy's do.
Flags masks_of(std::span<const Slot> games) {
  Flags out(games.size() * kActions, 0xff);
  detail::write_legal_masks(games, out.data());
  return out;
}

Flags observations_of(std::span<const Slot> games) {
  Flags out(games.size() * kPlanes * kActions, 0xff);
  detail::write_observations(games, out.data());
  return out;
}

bool show_the_same(std::span<const Slot> games, std::span<const Board> boards) {
  Flags masks(boards.size() * kActions);
  Flags observations(boards.size() * kPlanes * kActions);
  for (std::size_t i = 0; i < boards.size(); ++i) {
    for (int action = 0; action < 81; ++action) {
      const Move move(action / 9, action % 9);
      const std::size_t cell = i * kPlanes * kActions + (9 * move.row() + move.col());
      if (const std::optional<Player> mark = boards[i].mark(move)) {
        observations[cell + (*mark == boards[i].turn() ? 0 : kActions)] = 1;
      } else if (boards[i].is_legal(move)) {
        masks[i * kActions + action] = observations[cell + 2 * kActions] = 1;
      }
    }
  }
  return masks_of(games) == masks && observations_of(games) == observations;
}

float reward_for_the_last_move(const Board& board) {
  const std::optional<Player> winner = board.outcome().value_or(Outcome{}).winner;
  if (!winner) return 0;
  return *winner == board.turn() ? -1 : 1;
}

}  // namespace

TEST(a_batch_plays_as_boards_do) {
  Random random(1);
  for (const Rules& rules : rule_combinations()) {
    if (rules.fractal != 0) continue;
    Batch batch;
    std::vector<Board> boards(kGames, Board(rules));
    for (int ply = 0; ply < 170; ++ply) {  // At least two whole games each.
      for (std::size_t i = 0; i < kGames; ++i) {
        play_randomly(boards[i], random, static_cast<int>(i));
        batch.actions[i] = static_cast<std::uint8_t>(boards[i].history().back().index());
      }
      CHECK(!batch.step(rules));
      for (std::size_t i = 0; i < kGames; ++i) {
        CHECK_IN(describe(boards[i]), batch.done[i] == boards[i].is_over());
        CHECK_IN(describe(boards[i]), batch.rewards[i] == reward_for_the_last_move(boards[i]));
        if (!batch.done[i]) continue;
        CHECK_IN(describe(boards[i]), show_the_same({&batch.finals[i], 1}, {&boards[i], 1}));
        boards[i] = Board(rules);
      }
      CHECK_IN(describe(boards[0]), show_the_same(batch.games, boards));
    }
  }
}

TEST(an_illegal_action_changes_no_game_of_a_batch) {
  Batch opened;
  opened.actions.fill(40);
  CHECK(!opened.step({}));
  for (int action = 0; action < detail::kPass; ++action) {
    Batch batch = opened;
    batch.actions = {36, 37, static_cast<std::uint8_t>(action)};
    const bool is_legal = action / 9 == 4 && action != 40;
    CHECK(batch.step({}) == (is_legal ? std::nullopt : std::optional<std::size_t>(2)));
    CHECK(is_legal != (observations_of(batch.games) == observations_of(opened.games)));
  }
}
