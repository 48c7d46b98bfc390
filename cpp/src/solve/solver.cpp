#include "solve/solver.hpp"

#include <array>
#include <atomic>
#include <type_traits>
#include <vector>

#include "platform/require.hpp"
#include "solve/guide.hpp"
#include "solve/plain_duel.hpp"
#include "solve/proof_search.hpp"
#include "supertris/limits.hpp"

namespace supertris::detail {
namespace {

// Many questions take less time than starting a thread does.
constexpr std::uint64_t kNodesBeforeThreads = 2'000;
constexpr std::uint64_t kAnyNodes = std::uint64_t{1} << 62;

using Poll = std::function<void()>;

MoveCode first_move_in(const State& state) {
  const int square = lowest(state.allowed);
  const bool is_nested = contains(state.game.nested, square);
  return static_cast<MoveCode>(is_nested ? 81 * (square + 1)
                                         : 9 * square + lowest(state.game.empty_cells(square)));
}

MoveCode image_of_move(MoveCode move, int k) {
  const auto& image = kImageOfIndex[k];
  const int game = move < 81 ? 0 : image[move / 81 - 1] + 1;
  return static_cast<MoveCode>(81 * game + 9 * image[move % 81 / 9] + image[move % 9]);
}

// A nested game has replaced a full board.
int marks_in(const State& state) {
  int marks = 9 * (state.level + size_of(state.game.nested));
  for (const auto& boards : state.game.marks) {
    for (const Mask cells : boards) marks += size_of(cells);
  }
  return marks;
}

}  // namespace

class Solver::Search {
 public:
  virtual ~Search() = default;

  // It also gives up after about `most_nodes` on each thread.
  virtual Verdict ask(const State& state, int goal, Budget& budget, const Poll& poll,
                      std::uint64_t most_nodes) = 0;

  template <class Duel, class Guide>
  class Of;
};

template <class Duel, class Guide>
class Solver::Search::Of final : public Search {
 public:
  Of(const Rules& rules, int hash_mb, int threads)
      : variant_{rules},
        hash_mb_(hash_mb),
        table_(std::in_place, hash_mb, threads),
        searches_(threads) {}

  Verdict ask(const State& state, int goal, Budget& budget, const Poll& poll,
              std::uint64_t most_nodes) override {
    const Duel duel = duel_for(state, goal == 1 ? kAttacker : kDefender);
    const int k = known_image(duel);
    const Question<Duel> question{k == 0 ? duel : duel.image(k), marks_in(state),
                                  is_symmetric(state)};
    const ProofNode root = work_on(question, budget, poll, most_nodes);
    const Answer answer = root.numbers.is_won()    ? Answer::kYes
                          : root.numbers.is_lost() ? Answer::kNo
                                                   : Answer::kUnknown;
    return {answer,
            root.best == kNoMove ? first_move_in(state) : image_of_move(root.best, inverse_of(k)),
            root.numbers};
  }

 private:
  Duel duel_for(const State& state, int mover) {
    if constexpr (std::is_same_v<Duel, PlainDuel>) {
      if (!ancestry_.move_to(state)) table_.emplace(hash_mb_, static_cast<int>(searches_.size()));
      return {variant_, ancestry_, state, mover};
    } else {
      return {variant_.rules, state, mover};
    }
  }

  static bool is_symmetric(const State& state) {
    for (int k = 1; k < 8 && state.level == 0; ++k) {
      if (kImageOfMask[k][state.allowed] != state.allowed) continue;
      if (image_of(state, k).game == state.game) return true;
    }
    return false;
  }

  // The symmetry under which the table knows most about a duel.
  [[nodiscard]] int known_image(const Duel& duel) const {
    if (duel.is_lost() || duel.is_won()) return 0;
    int best = 0;
    std::uint64_t most_work = 0;
    for (int k = 0; k < 8; ++k) {
      ProofNode node{.key = k == 0 ? duel.key() : duel.image(k).key()};
      if (!table_->recall(node)) continue;
      if (node.numbers.is_settled()) return k;
      if (node.work > most_work) best = k;
      most_work = std::max(most_work, node.work);
    }
    return best;
  }

  ProofNode work_on(const Question<Duel>& question, Budget& budget, const Poll& poll,
                    std::uint64_t most_nodes) {
    const auto run = [&](Worker& worker, std::uint64_t nodes, const std::atomic<bool>* is_over) {
      auto& search = searches_[worker.index()];
      if (!search) search = std::make_unique<ProofSearch<Duel, Guide>>(Guide::built_in(), *table_);
      Meter meter(budget, worker);
      const ProofNode root = search->run(question, meter, nodes, is_over);
      meter.report();
      return root;
    };
    const bool is_alone = searches_.size() == 1 || most_nodes <= kNodesBeforeThreads;
    std::atomic<bool> is_over = false;
    Worker caller(0, is_over, poll ? &poll : nullptr);
    ProofNode root = run(caller, is_alone ? most_nodes : kNodesBeforeThreads, nullptr);
    if (is_alone || root.numbers.is_settled() || budget.spend(0) == 0) return root;
    run_workers(static_cast<int>(searches_.size()), poll, [&](Worker& worker) {
      const ProofNode found = run(worker, most_nodes, &is_over);
      if (!is_over.exchange(true)) root = found;
    });
    return root;
  }

  AnyVariant variant_;
  int hash_mb_;
  Ancestry ancestry_;
  std::optional<ProofTable> table_;
  std::vector<std::unique_ptr<ProofSearch<Duel, Guide>>> searches_;  // One for each thread.
};

Solver::Solver(const Rules& rules, int hash_mb, int threads) {
  require_between("hash_mb", hash_mb, 1, kMaxHashMb);
  require_between("threads", threads, 1, kMaxThreads);
  if (FlatDuel::covers(rules)) {
    search_ = std::make_unique<Search::Of<FlatDuel, Guide<FlatClues>>>(rules, hash_mb, threads);
  } else if (SudokuDuel::covers(rules)) {
    search_ = std::make_unique<Search::Of<SudokuDuel, Guide<SudokuClues>>>(rules, hash_mb, threads);
  } else {
    search_ = std::make_unique<Search::Of<PlainDuel, PlainGuide>>(rules, hash_mb, threads);
  }
}

Solver::~Solver() = default;

Verdict Solver::ask(const Tree& tree, int goal, Budget& budget, const Poll& poll) {
  return search_->ask(Snapshot(tree).state(), goal, budget, poll, kAnyNodes);
}

// A win needs only a yes to one question, and a loss only a no to the other. So the work goes, a
// slice at a time, to the one that is nearer to settling the result alone.
std::optional<Proof> Solver::prove(const Tree& tree, Budget& budget, const Poll& poll) {
  const Snapshot snapshot(tree);
  const auto ask = [&](int goal, std::uint64_t most_nodes) {
    return search_->ask(snapshot.state(), goal, budget, poll, most_nodes);
  };
  const auto is_open = [](const Verdict& verdict) {
    return verdict.answer == Answer::kUnknown && !verdict.numbers.is_hopeless();
  };
  const std::uint64_t nodes_before = budget.nodes();
  Verdict holds = ask(0, 1);
  if (holds.answer == Answer::kNo) return Proof{-1, holds.move};
  Verdict wins = ask(1, 1);
  for (;;) {
    if (wins.answer == Answer::kYes) return Proof{1, wins.move};
    if (holds.answer == Answer::kNo) return Proof{-1, holds.move};
    if (holds.answer == Answer::kYes && wins.answer == Answer::kNo) return Proof{0, holds.move};
    if (budget.spend(0) == 0 || (!is_open(wins) && !is_open(holds))) return std::nullopt;
    if (poll) poll();
    const bool looks_won =
        is_open(wins) && (!is_open(holds) || wins.numbers.proof < holds.numbers.disproof);
    const std::uint64_t slice = 100 + (budget.nodes() - nodes_before) / 2;
    (looks_won ? wins : holds) =
        ask(looks_won ? 1 : 0, is_open(wins) && is_open(holds) ? slice : kAnyNodes);
  }
}

}  // namespace supertris::detail
