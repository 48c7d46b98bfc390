#include <cstdint>
#include <memory>

#include "bindings.hpp"
#include "perft/counter.hpp"

namespace supertris::bindings {

void bind_perft(py::module_& module) {
  using detail::Counter;
  py::class_<Counter>(module, "Counter")
      .def(py::init([](int threads, int hash_mb, bool bulk, bool prefers_unnamed, py::handle poll) {
             auto counter = std::make_unique<Counter>(PerftOptions{
                 .threads = threads, .hash_mb = hash_mb, .bulk = bulk, .poll = polling(poll)});
             if (prefers_unnamed) counter->prefer_unnamed();
             return counter;
           }),
           py::keep_alive<1, 6>())
      .def("count",
           [](Counter& counter, py::handle board, int depth) {
             const detail::Tree tree = board_of(board).tree();
             const detail::Wide total = [&] {
               const ReleasedGil released;
               return counter.count_wide(tree, depth);
             }();
             return (py::int_(total.high) << py::int_(64)) | py::int_(total.low);
           })
      .def("goes_unnamed", [](const Counter& counter, py::handle board, int depth) {
        return counter.goes_unnamed(board_of(board).tree(), depth);
      });
}

}  // namespace supertris::bindings
