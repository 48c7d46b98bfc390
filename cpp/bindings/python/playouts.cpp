#include <array>
#include <cstdint>

#include "core.hpp"
#include "playout/runner.hpp"

namespace supertris::bindings {
namespace {

PlayoutResult play(const detail::Tree& tree, std::uint64_t first, std::uint64_t games,
                   const PlayoutOptions& options) {
  if (detail::is_quick(tree, games)) return detail::run_playouts(tree, first, games, options);
  const detail::Tree copy = tree;  // NOLINT(performance-*): other threads may play on the board.
  const ReleasedGil released;
  return detail::run_playouts(copy, first, games, options);
}

// A tree search calls this for every single game.
PyObject* play_games(PyObject* /*module*/, PyObject* const* args, Py_ssize_t count) {
  return guarded([&] {
    if (count != 6) throw std::invalid_argument("playouts takes 6 arguments");
    const auto number = [args](int index) { return py::handle(args[index]).cast<std::uint64_t>(); };
    const PlayoutResult result =
        play(board_of(args[0]).tree(), number(1), number(2),
             {.seed = number(3), .threads = static_cast<int>(number(4)), .poll = polling(args[5])});
    return py::make_tuple(result.x_wins, result.o_wins, result.draws, result.plies);
  });
}

}  // namespace

void bind_playouts(py::module_& module) {
  static auto functions = std::to_array<PyMethodDef>({
      {"playouts", as_method(play_games), METH_FASTCALL,
       "playouts($module, board, first, games, seed, threads, poll, /)\n--\n\n"},
      {},
  });
  if (PyModule_AddFunctions(module.ptr(), functions.data()) != 0) throw py::error_already_set();
  module.def("play_randomly", [](py::handle board, std::uint64_t seed) {
    detail::play_randomly(board_of(board).tree(), seed);
  });
}

}  // namespace supertris::bindings
