#include "supertris/engine.hpp"

#include <algorithm>
#include <stdexcept>

#include "board/legality.hpp"
#include "platform/require.hpp"
#include "search/engine_core.hpp"
#include "search/levels.hpp"
#include "search/public_line.hpp"
#include "supertris/limits.hpp"

namespace supertris {
namespace detail {
namespace {

// The legal moves that are wanted; all if none is named.
template <class V>
std::vector<MoveCode> root_moves(const Walk<V>& walk, const Board& board,
                                 const std::vector<Move>& wanted) {
  std::vector<MoveCode> moves;
  walk.for_each_move(0, [&](MoveCode move) {
    if (wanted.empty() ||
        std::count(wanted.begin(), wanted.end(), move_of(board.tree(), move)) > 0) {
      moves.push_back(move);
    }
  });
  return moves;
}

// Reductions and pruning cut lines short, so it takes this depth to see them to the end.
int depth_to_the_end(const State& state, const Rules& rules) {
  return std::min(3 * most_moves_left(state, {rules}).value_or(kMaxPly) + 16, kMaxPly);
}

// The caller's limits, within those of the level.
SearchOptions limited(SearchOptions options, std::optional<int> level) {
  if (options.depth) require_between("depth", *options.depth, 1, kMaxDepth);
  if (options.nodes == 0U) throw std::invalid_argument("nodes must be at least 1");
  require_between("lines", options.lines, 1, kMaxLines);
  if (level) {
    const Level& most = kLevels[*level - 1];
    options.depth = std::min(options.depth.value_or(most.depth), most.depth);
    options.nodes = std::min(options.nodes.value_or(most.nodes), most.nodes);
  }
  if (!options.seconds && !options.depth && !options.nodes) options.seconds = 1;
  return options;
}

}  // namespace

// Marks the engine as searching, and gives `stop` the budget to exhaust.
class EngineCore::Busy {
 public:
  Busy(EngineCore& engine, Budget& budget) : engine_(engine) {
    const std::scoped_lock lock(engine.mutex_);
    if (engine.running_ != nullptr) throw std::runtime_error("the engine is already searching");
    engine.running_ = &budget;
  }

  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;

  ~Busy() {
    const std::scoped_lock lock(engine_.mutex_);
    engine_.running_ = nullptr;
  }

 private:
  EngineCore& engine_;
};

EngineCore::EngineCore(const EngineOptions& options, const Network& network, Proofs proofs)
    : options_(options), network_(network), proofs_(proofs) {
  if (options.level) require_between("level", *options.level, 1, kStrongestLevel);
  require_between("hash_mb", options.hash_mb, 1, kMaxHashMb);
  require_between("threads", options.threads, 1, kMaxThreads);
  // More threads would change how a level plays.
  if (options.level) options_.threads = 1;
}

void EngineCore::stop() {
  const std::scoped_lock lock(mutex_);
  if (running_ != nullptr) running_->exhaust();
}

SearchResult EngineCore::search(const Board& board, const SearchOptions& options) {
  const SearchOptions limits = limited(options, options_.level);
  Budget budget(limits.seconds, limits.nodes);
  const Busy busy(*this, budget);
  const Tree& tree = board.tree();
  for (const Move& move : options.moves) require_legal(tree, move);
  if (tree.is_over()) {
    return {.score = static_cast<double>(result_for(tree.side(), tree.nodes()[0].result))};
  }
  prepare_for(board);
  return supports(option::kMajority, board.rules())
             ? search_as<ClassicVariant>(board, limits, budget)
             : search_as<AnyVariant>(board, limits, budget);
}

void EngineCore::prepare_for(const Board& board) {
  const bool are_keys_valid = origin_.move_to(board.tree(), network_);
  if (!are_keys_valid || rules_ != board.rules()) {
    rules_.reset();
    searches_ = {};
    table_.emplace(options_.hash_mb, options_.threads);
    nodes_in_table_ = 0;
    rules_ = board.rules();
  }
  table_->new_search();
  ++searches_made_;
}

// Lazy SMP: every thread searches the same root, and they help each other through the table.
template <class V>
SearchResult EngineCore::search_as(const Board& board, const SearchOptions& options,
                                   Budget& budget) {
  auto& searches = std::get<std::vector<AlphaBeta<V>>>(searches_);
  while (static_cast<int>(searches.size()) < options_.threads) {
    searches.emplace_back(board.rules(), network_);
  }
  const int deepest =
      std::min(options.depth.value_or(kMaxDepth), depth_to_the_end(origin_.state(), board.rules()));
  const Noise noise{options_.level ? kLevels[*options_.level - 1].noise : 0, mix(options_.seed)};
  SharedRoot shared(options_.threads);
  SearchResult result;
  run_workers(options_.threads, options.poll, [&](Worker& worker) {
    const bool is_main = worker.index() == 0;
    Meter meter(budget, worker);
    AlphaBeta<V>& search = searches[worker.index()];
    search.start(origin_, *table_, meter, noise);
    const auto result_of = [&](const RootResult& root) {
      SearchResult made{.depth = root.depth, .nodes = budget.nodes()};
      for (const RootLine& line : root.lines) {
        if (static_cast<int>(made.lines.size()) == options.lines) break;
        // Measuring many proofs would overrun the clock, so only the best line may.
        const auto seconds = made.lines.empty() ? std::nullopt : std::optional(budget.time_left());
        made.lines.push_back(proofs_ == Proofs::kMeasured
                                 ? public_line(line, board, origin_, search, seconds, worker)
                                 : Line{public_score(line.score, origin_, search),
                                        {move_of(board.tree(), line.moves[0])}});
      }
      // A proof that became an estimate may have lost its place.
      std::stable_sort(made.lines.begin(), made.lines.end(),
                       [](const Line& a, const Line& b) { return a.score > b.score; });
      made.move = made.lines[0].moves[0];
      made.score = made.lines[0].score;
      made.seconds = budget.elapsed();
      return made;
    };
    int depth_reported = 0;
    const auto on_depth = [&](const RootResult& so_far) {
      if (!is_main) return;
      meter.report();
      table_->make_room(nodes_in_table_ + budget.nodes(), meter);
      if (!options.on_progress) return;
      // This result also stands in for the depths that the main thread left to others.
      SearchResult made = result_of(so_far);
      do {
        made.depth = options_.threads > 1 ? ++depth_reported : so_far.depth;
        options.on_progress(made);
      } while (!meter.is_spent_by_now() && made.depth < so_far.depth);
    };
    IterativeDeepening<V> deepening(search, meter, root_moves(search.walk(), board, options.moves),
                                    options.lines,
                                    mix(noise.seed + searches_made_) + worker.index());
    const RootResult found = deepening.run(deepest, proofs_, shared, on_depth);
    if (is_main) {
      budget.exhaust();
      result = result_of(found);
    }
    meter.report();
  });
  nodes_in_table_ += budget.nodes();
  result.nodes = budget.nodes();  // The other threads have reported by now.
  return result;
}

}  // namespace detail

Engine::Engine(const EngineOptions& options)
    : core_(std::make_unique<detail::EngineCore>(options, detail::Network::built_in())) {}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

SearchResult Engine::search(const Board& board, const SearchOptions& options) {
  return core_->search(board, options);
}

void Engine::stop() { core_->stop(); }

}  // namespace supertris
