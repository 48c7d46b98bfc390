#include "options.hpp"

#include <algorithm>

#include "board/text.hpp"
#include "errors.hpp"
#include "platform/require.hpp"
#include "supertris/limits.hpp"

namespace supertris::c {

supertris_options options_for(std::string_view job, const supertris_options* options,
                              std::initializer_list<std::string_view> taken) {
  if (options == nullptr) return {};
  for (const std::string_view name : options->names) {
    if (std::find(taken.begin(), taken.end(), name) == taken.end()) {
      throw std::invalid_argument(std::string(job) + " does not take the option " +
                                  std::string(name));
    }
  }
  return *options;
}

std::function<void()> abandoning_poll(const supertris_options& options) {
  const auto abandon_if = [](bool is_stopped) {
    if (is_stopped) throw Error(SUPERTRIS_ERROR_STOPPED, "the job was stopped");
  };
  abandon_if(options.is_stopped());
  return [&options, abandon_if] { abandon_if(options.poll_says_stop()); };
}

}  // namespace supertris::c

using namespace supertris;
using namespace supertris::c;

namespace {

// Notes that an option is set, and returns the options for the caller to store its value in.
supertris_options& setting(supertris_options* options, std::string_view name) {
  required(options, "options")->names.insert(name);
  return *options;
}

template <class Field>
int set_between(supertris_options* options, const char* name, Field supertris_options::* field,
                int value, int low, int high) {
  return guarded([&] {
    detail::require_between(name, value, low, high);
    setting(options, name).*field = value;
  });
}

std::vector<Move> parse_moves(std::string_view text) {
  std::vector<Move> moves;
  while (!(text = detail::trimmed(text)).empty()) {
    if (moves.size() == kMaxLines) {
      throw std::invalid_argument("there may be at most " + std::to_string(kMaxLines) + " moves");
    }
    const std::string_view word = text.substr(0, text.find_first_of(detail::kSpaces));
    moves.push_back(Move::parse(word));
    text.remove_prefix(word.size());
  }
  return moves;
}

}  // namespace

supertris_options* supertris_options_new() {
  return guarded([] { return new supertris_options; });
}

void supertris_options_free(supertris_options* options) { delete options; }

int supertris_options_set_threads(supertris_options* options, int threads) {
  return set_between(options, "threads", &supertris_options::threads, threads, 1, kMaxThreads);
}

int supertris_options_set_hash_mb(supertris_options* options, int hash_mb) {
  return set_between(options, "hash_mb", &supertris_options::hash_mb, hash_mb, 0, kMaxHashMb);
}

int supertris_options_set_seed(supertris_options* options, uint64_t seed) {
  return guarded([&] { setting(options, "seed").seed = seed; });
}

int supertris_options_set_level(supertris_options* options, int level) {
  return set_between(options, "level", &supertris_options::level, level, 1, kStrongestLevel);
}

int supertris_options_set_seconds(supertris_options* options, double seconds) {
  return guarded([&] {
    if (!(seconds >= 0)) throw std::invalid_argument("seconds must be 0 or more");
    setting(options, "seconds").seconds = seconds;
  });
}

int supertris_options_set_depth(supertris_options* options, int depth) {
  return set_between(options, "depth", &supertris_options::depth, depth, 1, kMaxDepth);
}

int supertris_options_set_nodes(supertris_options* options, uint64_t nodes) {
  return guarded([&] {
    if (nodes == 0) throw std::invalid_argument("nodes must be at least 1");
    setting(options, "nodes").nodes = nodes;
  });
}

int supertris_options_set_lines(supertris_options* options, int lines) {
  return set_between(options, "lines", &supertris_options::lines, lines, 1, kMaxLines);
}

int supertris_options_set_moves(supertris_options* options, const char* moves) {
  return guarded([&] { setting(options, "moves").moves = parse_moves(moves ? moves : ""); });
}

int supertris_options_set_progress(supertris_options* options, supertris_progress_callback progress,
                                   void* context) {
  return guarded([&] {
    setting(options, "progress").progress = progress;
    options->progress_context = context;
  });
}

int supertris_options_set_poll(supertris_options* options, supertris_poll_callback poll,
                               void* context) {
  return guarded([&] {
    setting(options, "poll").poll = poll;
    options->poll_context = context;
  });
}

int supertris_options_set_stop(supertris_options* options, const supertris_stop* stop) {
  return guarded([&] { setting(options, "stop").stop = stop != nullptr ? stop->flag : nullptr; });
}

supertris_stop* supertris_stop_new() {
  return guarded([] { return new supertris_stop; });
}

void supertris_stop_free(supertris_stop* stop) { delete stop; }

int supertris_stop_set(supertris_stop* stop) {
  return guarded([&] { *required(stop, "stop")->flag = true; });
}

int supertris_stop_clear(supertris_stop* stop) {
  return guarded([&] { *required(stop, "stop")->flag = false; });
}
