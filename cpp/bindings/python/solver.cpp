#include "solve/solver.hpp"

#include <pybind11/stl.h>

#include <cstdint>
#include <optional>
#include <string>

#include "bindings.hpp"
#include "solve/strategy.hpp"

namespace supertris::bindings {
namespace {

// native.pyi says what these do.
class PythonSolver {
 public:
  PythonSolver(py::handle rules, int hash_mb, int threads, py::handle poll)
      : solver_(rules_from(rules), hash_mb, threads), poll_(polling(poll)) {}

  [[nodiscard]] std::uint64_t nodes() const { return earlier_ + (budget_ ? budget_->nodes() : 0); }

  py::object solve(py::handle board, std::optional<double> seconds,
                   std::optional<std::uint64_t> nodes) {
    const detail::Tree tree = board_of(board).tree();
    detail::Budget& budget = new_budget(seconds, nodes);
    const std::optional<detail::Proof> proof = [&] {
      const ReleasedGil released;
      return solver_.prove(tree, budget, poll_);
    }();
    if (!proof) return py::none();
    return py::make_tuple(proof->result, to_python(move_of(tree, proof->move)));
  }

  py::tuple ask(py::handle board, int goal, std::uint64_t nodes) {
    const detail::Tree tree = board_of(board).tree();
    detail::Budget& budget = new_budget(std::nullopt, nodes);
    const detail::Verdict verdict = [&] {
      const ReleasedGil released;
      return solver_.ask(tree, goal, budget, poll_);
    }();
    return py::make_tuple(verdict.numbers.proof, verdict.numbers.disproof,
                          to_python(move_of(tree, verdict.move)));
  }

  py::object strategy(py::handle board, int side, int goal, const py::iterable& recommended) {
    detail::StrategyWriter writer(solver_, board_of(board).tree(), side, goal,
                                  new_budget(std::nullopt, std::nullopt), poll_);
    for (const py::handle known : recommended) writer.recommend(board_of(known).tree());
    const std::optional<std::string> walk = [&] {
      const ReleasedGil released;
      return writer.write();
    }();
    return walk ? py::object(py::bytes(*walk)) : py::none();
  }

 private:
  detail::Budget& new_budget(std::optional<double> seconds, std::optional<std::uint64_t> most) {
    earlier_ = nodes();
    return budget_.emplace(seconds, most);
  }

  detail::Solver solver_;
  std::function<void()> poll_;
  std::optional<detail::Budget> budget_;
  std::uint64_t earlier_ = 0;  // The nodes of the budgets before this one.
};

}  // namespace

void bind_solver(py::module_& module) {
  py::class_<PythonSolver>(module, "Solver")
      .def(py::init<py::handle, int, int, py::handle>(), py::keep_alive<1, 5>())
      .def("nodes", &PythonSolver::nodes)
      .def("solve", &PythonSolver::solve)
      .def("ask", &PythonSolver::ask)
      .def("strategy", &PythonSolver::strategy);
}

}  // namespace supertris::bindings
