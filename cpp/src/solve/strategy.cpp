#include "solve/strategy.hpp"

#include <utility>

namespace supertris::detail {
namespace {

constexpr std::size_t kMostProofMoves = 255;
constexpr std::size_t kEntriesBetweenChecks = 64;

// The legal moves in order, until `visit` returns false. It may play moves, if it takes them back.
template <class Visit>
bool all_places(const Tree& tree, Visit visit) {
  const NodeId id = tree.target().node;
  for (const int square : Members(tree.allowed_squares())) {
    const NodeId child = tree.nodes()[id].children[square];
    for (const int board : Members(child != 0 ? kAll : bit(square))) {
      const NodeId game = child != 0 ? child : id;
      for (const int cell : Members(tree.nodes()[game].game.empty_cells(board))) {
        if (!visit(place_at(game, board, cell))) return false;
      }
    }
  }
  return true;
}

}  // namespace

StrategyWriter::StrategyWriter(Solver& solver, const Tree& start, int side, int goal,
                               Budget& budget, std::function<void()> poll)
    : solver_(solver),
      tree_(start.rules(), 0),
      side_(side),
      goal_(goal),
      budget_(budget),
      poll_(std::move(poll)),
      positions_(start.rules()) {
  tree_.copy_position(start);
}

void StrategyWriter::recommend(const Tree& tree) {
  positions_.set(positions_.key_of(tree), StrategyPositions::Status::kWinning);
}

std::optional<std::string> StrategyWriter::write() {
  bool is_whole = false;
  run_workers(1, poll_, [&](Worker& worker) {
    is_whole = tree_.side() == side_ ? write_answer(worker) : write_replies(worker);
  });
  return is_whole ? std::optional(std::move(walk_)) : std::nullopt;
}

bool StrategyWriter::write_replies(Worker& worker) {
  if (tree_.is_over()) return is_decided();
  return all_places(tree_, [&](Place reply) {
    tree_.play(reply);
    const bool is_answered = write_answer(worker);
    tree_.undo();
    return is_answered;
  });
}

bool StrategyWriter::write_answer(Worker& worker) {
  if (tree_.is_over()) return is_decided();
  if (tree_.history().size() >= kMostProofMoves) return false;
  if (walk_.size() % kEntriesBetweenChecks == 0) worker.check();
  if (!list_choices()) {
    write_entry(0);
    return true;
  }
  const std::optional<std::size_t> rank = choose();
  if (!rank || choices_[*rank].ends_game) return false;
  const Choice choice = choices_[*rank];
  const bool is_new = positions_.status(choice.key) != StrategyPositions::Status::kWritten;
  write_entry(2 * *rank + (is_new ? 2 : 1));
  if (!is_new) return true;
  tree_.play(choice.place);
  const bool is_whole = write_replies(worker);
  tree_.undo();
  positions_.set(choice.key, StrategyPositions::Status::kWritten);
  return is_whole;
}

// Returns false as soon as a move decides the game.
bool StrategyWriter::list_choices() {
  choices_.clear();
  return all_places(tree_, [&](Place place) {
    tree_.play(place);
    const bool decides = is_decided() || is_trapped();
    const bool ends_game = tree_.is_over();
    if (!decides)
      choices_.push_back({place, ends_game ? Key{} : positions_.key_of(tree_), ends_game});
    tree_.undo();
    return !decides;
  });
}

// A move to a position that is already written costs the proof nothing more.
std::optional<std::size_t> StrategyWriter::choose() {
  std::optional<std::size_t> recommended;
  for (std::size_t rank = 0; rank < choices_.size(); ++rank) {
    if (choices_[rank].ends_game) continue;
    const StrategyPositions::Status status = positions_.status(choices_[rank].key);
    if (status == StrategyPositions::Status::kWritten) return rank;
    if (status == StrategyPositions::Status::kWinning) recommended = rank;
  }
  if (recommended) return recommended;

  const Verdict verdict = solver_.ask(tree_, goal_, budget_, poll_);
  if (verdict.answer != Answer::kYes) return std::nullopt;
  const auto& children = tree_.nodes()[tree_.target().node].children;
  const NodeId child = verdict.move >= 81 ? children[verdict.move / 81 - 1] : 0;
  const auto is_wanted = [&](Place place) {
    return place.node == (child != 0 ? child : tree_.target().node) &&
           9 * place.board + place.cell == verdict.move % 81;
  };
  std::size_t rank = 0;
  while (!is_wanted(choices_[rank].place)) ++rank;
  return rank;
}

// Whether the side has its goal, whatever is played from here.
bool StrategyWriter::is_decided() const {
  const Node& root = tree_.nodes()[0];
  if (!root.result.is_open()) {
    return root.result.winner == side_ || (root.result.winner == kNobody && goal_ == 0);
  }
  const Rules& rules = tree_.rules();
  if (rules.sudoku > 0 || (goal_ == 1 && !rules.majority)) return false;
  const Game& game = root.game;
  const Mask theirs = game.won[side_ ^ 1] | game.winnable_squares(side_ ^ 1, rules.fractal > 0);
  if (has_line(rules.wild ? kAll ^ game.won[side_] : theirs)) return false;
  return !rules.majority || size_of(game.won[side_]) - size_of(theirs) >= goal_;
}

// Whether every reply passes the sudoku limit, and so loses.
bool StrategyWriter::is_trapped() const {
  const int limit = tree_.rules().sudoku;
  return limit > 0 && !tree_.is_over() && all_places(tree_, [&](Place reply) {
           const Game& root = tree_.nodes()[0].game;
           return reply.node == 0 && root.fullest_line(side_ ^ 1, reply.board, reply.cell) >= limit;
         });
}

void StrategyWriter::write_entry(std::size_t entry) {
  constexpr std::size_t kOneByte = 128;
  if (entry >= kOneByte) walk_ += static_cast<char>(kOneByte + entry % kOneByte);
  walk_ += static_cast<char>(entry >= kOneByte ? entry / kOneByte : entry);
}

}  // namespace supertris::detail
