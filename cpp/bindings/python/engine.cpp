#include "supertris/engine.hpp"

#include <pybind11/stl.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "bindings.hpp"

namespace supertris::bindings {
namespace {

py::object to_findings(const SearchResult& result) {
  py::list lines;
  for (const Line& line : result.lines) {
    py::list moves;
    for (const Move& move : line.moves) moves.append(to_python(move));
    lines.append(py::make_tuple(line.score, moves));
  }
  return py::make_tuple(lines, result.depth, result.nodes);
}

py::object search(Engine& engine, py::handle board, std::optional<double> seconds,
                  std::optional<int> depth, std::optional<std::uint64_t> nodes, int lines,
                  const py::list& moves, py::handle report, py::handle poll) {
  const Board copy = board_of(board);
  SearchOptions options{
      .seconds = seconds, .depth = depth, .nodes = nodes, .lines = lines, .poll = polling(poll)};
  for (const py::handle move : moves)
    options.moves.push_back(from_python(copy, py::reinterpret_borrow<py::object>(move)));
  if (!report.is_none()) {
    options.on_progress = [report](const SearchResult& so_far) {
      call_back(report, [&so_far] { return to_findings(so_far); });
    };
  }
  return to_findings([&] {
    const ReleasedGil released;
    return engine.search(copy, options);
  }());
}

py::dict find_forced_wins(py::handle board, int within, py::handle poll) {
  const Board copy = board_of(board);
  const auto found = [&] {
    const ReleasedGil released;
    return forced_wins(copy, within, polling(poll));
  }();
  py::dict wins;
  for (const auto& [move, length] : found) wins[to_python(move)] = length;
  return wins;
}

}  // namespace

void bind_engine(py::module_& module) {
  py::class_<Engine>(module, "Searcher")
      .def(py::init([](std::optional<int> level, int hash_mb, int threads, std::uint64_t seed) {
        return std::make_unique<Engine>(
            EngineOptions{.level = level, .hash_mb = hash_mb, .threads = threads, .seed = seed});
      }))
      .def("search", search)
      .def("stop", &Engine::stop);
  module.def("forced_wins", find_forced_wins);
}

}  // namespace supertris::bindings
