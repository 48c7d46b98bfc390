#include <cstdint>
#include <memory>

#include "bindings.hpp"
#include "perft/counter.hpp"

namespace supertris::bindings {

void bind_perft(py::module_& module) {
  using detail::Counter;
  py::class_<Counter>(module, "Counter")
      .def(py::init([](int threads, int hash_mb, bool bulk, py::handle poll) {
             return std::make_unique<Counter>(PerftOptions{
                 .threads = threads, .hash_mb = hash_mb, .bulk = bulk, .poll = polling(poll)});
           }),
           py::keep_alive<1, 5>())
      .def("count", [](Counter& counter, py::handle board, int depth) {
        const detail::Tree tree = board_of(board).tree();
        const ReleasedGil released;
        return counter.count(tree, depth);
      });
}

}  // namespace supertris::bindings
