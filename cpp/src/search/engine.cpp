#include "supertris/engine.hpp"

#include <algorithm>
#include <stdexcept>

#include "platform/require.hpp"
#include "search/engine_core.hpp"
#include "search/levels.hpp"
#include "supertris/limits.hpp"

namespace supertris {
namespace detail {
namespace {

// Only a proof may score 1.
double public_score(int score, const Origin& origin) {
  constexpr double kMostUnproved = 0.999;
  if (is_proved(score)) return score > 0 ? 1 : -1;
  return std::clamp(origin.expected_at_root(score), -kMostUnproved, kMostUnproved);
}

SearchResult result_of(const RootResult& root, const Board& board, const Origin& origin, int wanted,
                       const Budget& budget) {
  SearchResult result{.depth = root.depth, .nodes = budget.nodes()};
  Board scratch = board;
  for (const RootLine& found : root.lines) {
    if (static_cast<int>(result.lines.size()) == wanted) break;
    Line& line = result.lines.emplace_back(Line{.score = public_score(found.score, origin)});
    for (const MoveCode code : found.moves) {
      line.moves.push_back(move_of(scratch.tree(), code));
      scratch.push(line.moves.back());
    }
    for (std::size_t i = 0; i < found.moves.size(); ++i) scratch.tree().undo();
  }
  result.move = result.lines[0].moves[0];
  result.score = result.lines[0].score;
  result.seconds = budget.elapsed();
  return result;
}

// Reductions can halve a line, so this is deep enough to see every one to the end.
int depth_to_the_end(const State& state, const Rules& rules) {
  return std::min(2 * most_moves_left(state, {rules}).value_or(kMaxPly) + 8, kMaxPly);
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

EngineCore::EngineCore(const EngineOptions& options, const Network& network)
    : options_(options), network_(network) {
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

// Lazy SMP: every thread searches the same root, and they help each other only through the table.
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
  RootResult root;
  run_workers(options_.threads, options.poll, [&](Worker& worker) {
    const bool is_main = worker.index() == 0;
    Meter meter(budget, worker);
    AlphaBeta<V>& search = searches[worker.index()];
    search.start(origin_, *table_, meter, noise);
    IterativeDeepening<V> deepening(search, meter, is_main ? options.lines : 1,
                                    mix(noise.seed + searches_made_) + worker.index());
    RootResult found = deepening.run(is_main ? deepest : kMaxPly, [&](const RootResult& so_far) {
      if (!is_main) return;
      meter.report();
      table_->make_room(nodes_in_table_ + budget.nodes(), meter);
      if (!options.on_progress) return;
      options.on_progress(result_of(so_far, board, origin_, options.lines, budget));
      meter.report();
    });
    if (is_main) {
      root = std::move(found);
      budget.exhaust();
    }
    meter.report();
  });
  nodes_in_table_ += budget.nodes();
  return result_of(root, board, origin_, options.lines, budget);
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
