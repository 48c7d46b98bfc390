#include <cstdint>

#include "bindings.hpp"
#include "playout/runner.hpp"

namespace supertris::bindings {

void bind_playouts(py::module_& module) {
  module.def("playouts", [](py::handle board, std::uint64_t first, std::uint64_t games,
                            std::uint64_t seed, int threads) {
    const detail::Tree tree = board_of(board).tree();
    const PlayoutResult result = [&] {
      const ReleasedGil released;
      return detail::run_playouts(tree, first, games,
                                  {.seed = seed, .threads = threads, .poll = check_signals});
    }();
    return py::make_tuple(result.x_wins, result.o_wins, result.draws, result.plies);
  });
}

}  // namespace supertris::bindings
