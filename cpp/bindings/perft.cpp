#include <atomic>
#include <cstdint>
#include <stdexcept>

#include "bindings.hpp"
#include "perft/counter.hpp"

namespace supertris::bindings {
namespace {

// Ctrl-C reaches only the main thread, which then stops the counts on an executor's threads.
class StoppableCounter {
 public:
  StoppableCounter(int threads, int hash_mb, bool bulk)
      : counter_(
            {.threads = threads, .hash_mb = hash_mb, .bulk = bulk, .poll = [this] { poll(); }}) {}

  std::uint64_t count(py::handle board, int depth) {
    const detail::Tree tree = board_of(board).tree();
    const ReleasedGil released;
    return counter_.count(tree, depth);
  }

  void stop() { is_stopped_ = true; }

 private:
  void poll() const {
    if (is_stopped_) throw std::runtime_error("the count was stopped");
    check_signals();
  }

  std::atomic<bool> is_stopped_ = false;
  detail::Counter counter_;
};

}  // namespace

void bind_perft(py::module_& module) {
  py::class_<StoppableCounter>(module, "Counter")
      .def(py::init<int, int, bool>())
      .def("count", &StoppableCounter::count)
      .def("stop", &StoppableCounter::stop);
}

}  // namespace supertris::bindings
