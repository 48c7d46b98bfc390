#include <cstdint>

#include "bindings.hpp"
#include "playout/runner.hpp"

namespace supertris::bindings {

void bind_playouts(py::module_& module) {
  module.def("playouts", [](py::handle board, std::uint64_t first, std::uint64_t games,
                            std::uint64_t seed, int threads, py::handle poll) {
    const PlayoutResult result = [&] {
      const PlayoutOptions options{.seed = seed, .threads = threads, .poll = polling(poll)};
      const detail::Tree& tree = board_of(board).tree();
      if (detail::is_quick(tree, games)) return detail::run_playouts(tree, first, games, options);
      const detail::Tree copy = tree;  // NOLINT(performance-*): other threads may play on it.
      const ReleasedGil released;
      return detail::run_playouts(copy, first, games, options);
    }();
    return py::make_tuple(result.x_wins, result.o_wins, result.draws, result.plies);
  });
  module.def("play_randomly", [](py::handle board, std::uint64_t seed) {
    detail::play_randomly(board_of(board).tree(), seed);
  });
}

}  // namespace supertris::bindings
