#include <cstdint>

#include "bindings.hpp"
#include "positions/count.hpp"

namespace supertris::bindings {

void bind_positions(py::module_& module) {
  module.def("count_positions", [](py::handle board, int depth, bool symmetry, std::uint64_t bytes,
                                   int threads, py::handle report) {
    const detail::Tree tree = board_of(board).tree();
    const auto check_signals = polling(py::none());
    const auto poll = [&](std::uint64_t positions, double fraction) {
      check_signals();
      call_back(report, [&] { return py::make_tuple(positions, fraction); });
    };
    const ReleasedGil released;
    return detail::positions::count(
        tree, depth, {.symmetry = symmetry, .bytes = bytes, .threads = threads, .poll = poll});
  });
}

}  // namespace supertris::bindings
