#include "perft/unnamed/expansion.hpp"

#include <algorithm>
#include <optional>

namespace supertris::detail::unnamed {
namespace {

std::vector<Mask> subsets_of(Mask mask) {
  std::vector<Mask> subsets{0};
  for (Mask subset = mask; subset != 0; subset = (subset - 1) & mask) subsets.push_back(subset);
  return subsets;
}

struct Union {
  Mask cells;
  int weight;
};

// The unions of lines, less the `marks`, such that for any more marks among the `empty` cells
//
//     [there is no line] = sum over the unions of weight * [all of its cells are marked].
//
// The weights are the Moebius transform of the left side. The first union is the empty one.
std::vector<Union> unions_of_lines(Mask marks, Mask empty) {
  const std::vector<Mask> subsets = subsets_of(empty);
  std::array<int, 512> weights{};
  for (const Mask cells : subsets) weights[cells] = has_line(marks | cells) ? 0 : 1;
  for (const int cell : Members(empty)) {
    for (const Mask cells : subsets) {
      if (contains(cells, cell)) weights[cells] -= weights[cells ^ bit(cell)];
    }
  }
  std::vector<Union> unions;
  for (const Mask cells : subsets) {
    if (weights[cells] != 0) unions.push_back({cells, weights[cells]});
  }
  return unions;
}

// The same sum for [neither side has a line]. The two sides may both need one cell.
std::vector<Goal> without_lines(Mask x_marks, Mask o_marks, Mask empty) {
  const std::vector<Union> of_o = unions_of_lines(o_marks, empty);
  std::vector<Goal> goals;
  for (const Union& x : unions_of_lines(x_marks, empty)) {
    for (const Union& o : of_o)
      goals.push_back({{x.cells, o.cells}, x.weight * o.weight, Kind::kToWin});
  }
  return goals;
}

// All the ways for a board to stop taking marks, the smallest first.
std::vector<Goal> goals_of(const State& state, const AnyVariant& variant, int board) {
  const Mask x_marks = state.game.marks[0][board];
  const Mask o_marks = state.game.marks[1][board];
  const Mask empty = state.game.empty_cells(board);
  std::vector<Goal> goals;
  if (!variant.playable()) {
    for (Goal goal : without_lines(x_marks, o_marks, empty)) {
      goal.weight = -goal.weight;
      if (goal.size() > 0 && (goal.cells[0] & goal.cells[1]) == 0) goals.push_back(goal);
    }
  }
  for (const Mask x_cells : subsets_of(empty)) {
    const Mask o_cells = empty ^ x_cells;
    const bool is_tie = !has_line(x_marks | x_cells) && !has_line(o_marks | o_cells);
    const bool nests = is_tie && variant.ties_nest(state.level);
    if (is_tie || variant.playable()) {
      goals.push_back({{x_cells, o_cells}, 1, nests ? Kind::kToNest : Kind::kToFill});
    }
  }
  std::sort(goals.begin(), goals.end(),
            [](const Goal& a, const Goal& b) { return a.size() < b.size(); });
  return goals;
}

// The kind of a board with this goal, if the goal can give its square to the sides that need it.
std::optional<Kind> kind_for(const Goal& goal, bool x_needs_it, bool o_needs_it, bool ties_count) {
  if (!x_needs_it && !o_needs_it) return goal.kind;
  if (goal.kind == Kind::kToFill && ties_count) return Kind::kMustFill;
  if (goal.kind != Kind::kToWin || x_needs_it == o_needs_it) return std::nullopt;
  if (goal.cells[x_needs_it ? 0 : 1] == 0) return std::nullopt;
  return x_needs_it ? Kind::kXMustWin : Kind::kOMustWin;
}

}  // namespace

Expansion::Expansion(const State& state, const AnyVariant& variant, int depth)
    : depth_(depth), ties_count_(variant.wild()), freedom_(variant.freedom()) {
  const Game& game = state.game;
  const Mask taking_marks = game.taking_marks(variant);
  const Mask boards = taking_marks & ~Mask{game.nested};
  start_.side = state.side;
  start_.inner_ties_nest = variant.ties_nest(state.level + 1);
  start_.target = target_of(state.allowed);
  for (const int square : Members(kAll ^ boards)) {
    start_.set_kind(square, contains(taking_marks, square) ? Kind::kNested : Kind::kClosed);
  }
  for (const int board : Members(boards)) {
    goals_[board] = goals_of(state, variant, board);
    for (const int cell : Members(kAll ^ game.empty_cells(board))) {
      marks_.push_back({static_cast<std::uint8_t>(board), static_cast<std::uint8_t>(cell), kDebt});
    }
  }

  // Every goal is reached before the last move, and a sequence counts if no line of squares is.
  // Under `playable`, only a count in which the game cannot end fits the method.
  const Mask deciding = variant.playable() ? 0 : boards;
  for (const Goal& ending :
       without_lines(game.squares_held(variant, 0), game.squares_held(variant, 1), deciding)) {
    const Mask needed = ending.cells[0] | ending.cells[1];
    if (fewest_marks(needed) >= depth) continue;
    for (const Mask others : subsets_of(boards ^ needed)) {
      if (fewest_marks(needed | others) < depth) shares_.push_back({needed | others, ending});
    }
  }
}

int Expansion::fewest_marks(Mask boards) const {
  int marks = 0;
  for (const int board : Members(boards)) marks += goals_[board].front().size();
  return marks;
}

Wide Expansion::value_of_share(std::size_t index, Evaluator& evaluator) const {
  const auto& [boards, ending] = shares_[index];
  evaluator.term = start_;
  for (const int board : Members(boards)) evaluator.term.set_kind(board, Kind::kToWin);
  // Unless a board must close, it takes one more move to use up the bracket that the last leaves.
  const int moves = ending.size() == 0 ? depth_ - 1 : depth_;
  return sum_over_goals(ending, boards, moves, evaluator) * ending.weight;
}

// Gives each of the boards a goal. Their cells, and the replies that those force on plain boards,
// must fit in `moves`.
Wide Expansion::sum_over_goals(const Goal& ending, Mask boards, int moves,
                               Evaluator& evaluator) const {
  if (boards == 0) return sum_over_closed(kAll ^ start_.plain(), evaluator);
  evaluator.step();
  Term& term = evaluator.term;
  const int board = lowest(boards);
  const Mask later = boards ^ bit(board);
  const int reserved = fewest_marks(later);
  Wide sum;
  for (const Goal& goal : goals_[board]) {
    if (goal.size() + reserved > moves) break;
    const int replies = size_of((goal.cells[0] | goal.cells[1]) & term.plain());
    const int cost = goal.size() + std::max(0, replies - (freedom_ ? 1 : 0));
    if (cost + reserved > moves) continue;
    const std::optional<Kind> kind = kind_for(goal, contains(ending.cells[0], board),
                                              contains(ending.cells[1], board), ties_count_);
    if (!kind) continue;
    term.set_kind(board, *kind);
    for (const Duty duty : {kGoalOfX, kGoalOfO}) {
      for (const int cell : Members(goal.cells[duty])) term.add(duty, board, cell);
    }
    sum += sum_over_goals(ending, later, moves - cost, evaluator) * goal.weight;
    for (const Duty duty : {kGoalOfX, kGoalOfO}) {
      for (const int cell : Members(goal.cells[duty])) term.remove(duty, board, cell);
    }
  }
  return sum;
}

// Writes each of the squares as a plain board, plus what it is less a plain board.
Wide Expansion::sum_over_closed(Mask squares, Evaluator& evaluator) const {
  if (squares == 0) return sum_over_marks(0, evaluator);
  const int square = lowest(squares);
  Wide sum = sum_over_closed(squares ^ bit(square), evaluator);
  evaluator.term.set_kind(square, Kind::kPlain);
  sum += sum_over_closed(squares ^ bit(square), evaluator);
  evaluator.term.set_kind(square, start_.kind(square));
  return sum;
}

// Writes each mark from the `first` on as an empty cell, plus a debt.
Wide Expansion::sum_over_marks(std::size_t first, Evaluator& evaluator) const {
  evaluator.step();
  const std::uint64_t before = evaluator.finds();
  Wide sum = evaluator.value(depth_);
  if (evaluator.finds() == before) return {};
  for (std::size_t i = first; i < marks_.size(); ++i) {
    evaluator.term.add(kDebt, marks_[i].board, marks_[i].cell);
    sum += sum_over_marks(i + 1, evaluator);
    evaluator.term.remove(kDebt, marks_[i].board, marks_[i].cell);
  }
  return sum;
}

}  // namespace supertris::detail::unnamed
