#include "supertris/engine.hpp"

#include <atomic>

#include "board.hpp"
#include "options.hpp"
#include "result.hpp"

using namespace supertris;
using namespace supertris::c;

struct supertris_engine {
  Engine engine;
  std::atomic<bool> is_searching = false;
};

namespace {

// Holds an engine for one search. The engine's own refusal has no type that would give it a code.
class Claim {
 public:
  explicit Claim(supertris_engine& engine) : is_searching_(engine.is_searching) {
    if (is_searching_.exchange(true)) {
      throw Error(SUPERTRIS_ERROR_STATE, "the engine is already searching");
    }
  }

  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() { is_searching_ = false; }

 private:
  std::atomic<bool>& is_searching_;
};

SearchResult search(Engine& engine, const Board& board, const supertris_options& given) {
  SearchOptions options{.seconds = given.is_stopped() ? 0 : given.seconds,
                        .depth = given.depth,
                        .nodes = given.nodes,
                        .lines = given.lines,
                        .moves = given.moves};
  options.poll = [&] {
    if (given.poll_says_stop()) engine.stop();
  };
  if (given.progress != nullptr) {
    options.on_progress = [&](const SearchResult& found) {
      const supertris_result so_far{found};
      if (given.progress(&so_far, given.progress_context) != 0) engine.stop();
    };
  }
  return engine.search(board, options);
}

}  // namespace

supertris_engine* supertris_engine_new(const supertris_options* options) {
  return guarded([&] {
    const supertris_options given =
        options_for("a new engine", options, {"level", "hash_mb", "threads", "seed"});
    return new supertris_engine{Engine({.level = given.level,
                                        .hash_mb = given.hash_mb.value_or(EngineOptions{}.hash_mb),
                                        .threads = given.threads,
                                        .seed = given.seed})};
  });
}

void supertris_engine_free(supertris_engine* engine) { delete engine; }

int supertris_engine_search(supertris_engine* engine, const supertris_board* board,
                            const supertris_options* options, supertris_result** result) {
  return guarded([&] {
    const Claim claim(*required(engine, "engine"));
    const Board copy = board_of(board);  // A callback may play on the original.
    required(result, "result");
    const supertris_options given =
        options_for("a search", options,
                    {"seconds", "depth", "nodes", "lines", "moves", "progress", "poll", "stop"});
    *result = new supertris_result{search(engine->engine, copy, given)};
  });
}
