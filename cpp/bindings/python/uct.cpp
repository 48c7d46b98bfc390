#include "uct/uct.hpp"

#include <cstdint>
#include <string>

#include "bindings.hpp"

namespace supertris::bindings {

void bind_uct(py::module_& module) {
  using detail::Uct;
  py::class_<Uct>(module, "Uct")
      .def(py::init([](py::handle board, std::uint64_t seed, std::size_t most_nodes) {
        return Uct(board_of(board), seed, most_nodes);
      }))
      .def("think",
           [](Uct& uct, double seconds, std::uint64_t playouts) {
             const ReleasedGil released;
             return uct.think(seconds, playouts);
           })
      .def("push",
           [](Uct& uct, py::handle move) {
             const Move parsed = Move::parse(std::string(py::str(move)));
             const ReleasedGil released;
             uct.push(parsed);
           })
      .def("best", [](const Uct& uct) { return to_python(uct.best()); })
      .def("size", &Uct::size);
}

}  // namespace supertris::bindings
