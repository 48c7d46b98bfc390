// The arrays come through the buffer protocol, so the module neither needs nor imports NumPy.
#include "batch/batch.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "bindings.hpp"
#include "board/tree.hpp"

namespace supertris::bindings {
namespace {

using detail::Slot;

// An array's contiguous memory, held for the length of a call.
template <class Item>
class Borrowed {
 public:
  explicit Borrowed(py::handle array) {
    const int flags = std::is_const_v<Item> ? PyBUF_SIMPLE : PyBUF_WRITABLE;
    if (PyObject_GetBuffer(array.ptr(), &view_, flags) != 0) throw py::error_already_set();
  }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() { PyBuffer_Release(&view_); }

  [[nodiscard]] std::span<Item> items() const {
    return {static_cast<Item*>(view_.buf), static_cast<std::size_t>(view_.len) / sizeof(Item)};
  }

  [[nodiscard]] Item* exactly(std::size_t count) const {
    if (items().size() != count) throw py::value_error("an array does not fit the batch");
    return items().data();
  }

 private:
  Py_buffer view_{};
};

template <auto Write, std::size_t BytesAGame>
void describe(py::handle games_array, py::handle out_array) {
  const Borrowed<const Slot> games(games_array);
  const Borrowed<std::uint8_t> out(out_array);
  std::uint8_t* const bytes = out.exactly(games.items().size() * BytesAGame);
  const ReleasedGil released;
  Write(games.items(), bytes);
}

void write_keys(py::handle python_rules, py::handle games_array, py::handle out_array) {
  const Rules rules = rules_from(python_rules);
  const Borrowed<const Slot> games(games_array);
  const Borrowed<std::uint64_t> out(out_array);
  std::uint64_t* const keys = out.exactly(games.items().size());
  const ReleasedGil released;
  detail::write_keys(rules, games.items(), keys);
}

py::object write_slots(const py::list& boards, py::handle python_rules, py::handle out_array) {
  const Rules rules = rules_from(python_rules);
  const Borrowed<Slot> out(out_array);
  Slot* const slots = out.exactly(boards.size());
  for (std::size_t i = 0; i < out.items().size(); ++i) {
    const py::object board = boards[i];
    const detail::Tree& tree = board_of(board).tree();
    if (tree.rules() != rules || tree.is_over()) return py::int_(i);
    slots[i] = {tree.nodes()[0].game, static_cast<std::uint16_t>(tree.allowed_squares()),
                static_cast<std::uint8_t>(tree.side()),
                static_cast<std::uint8_t>(tree.target().is_free())};
  }
  return py::none();
}

py::object play_step(py::handle python_rules, py::handle games_array, py::handle starts_array,
                     py::handle finals_array, py::handle actions_array, py::handle rewards_array,
                     py::handle done_array, bool restart) {
  const Rules rules = rules_from(python_rules);
  const Borrowed<Slot> games(games_array);
  const Borrowed<const Slot> starts(starts_array);
  const Borrowed<Slot> finals(finals_array);
  const Borrowed<const std::uint8_t> actions(actions_array);
  const Borrowed<float> rewards(rewards_array);
  const Borrowed<bool> done(done_array);
  const std::size_t size = games.items().size();
  const detail::Step step{games.items(),
                          starts.exactly(size),
                          finals.exactly(size),
                          actions.exactly(size),
                          rewards.exactly(size),
                          done.exactly(size),
                          restart};
  std::optional<std::size_t> refused;
  {
    const ReleasedGil released;
    refused = detail::play_step(rules, step);
  }
  if (refused) return py::int_(*refused);
  return py::none();
}

}  // namespace

void bind_batch(py::module_& module) {
  using detail::kActions;
  module.def("write_legal_masks", describe<detail::write_legal_masks, kActions>);
  module.def("write_observations",
             describe<detail::write_observations, detail::kPlanes * kActions>);
  module.def("write_keys", write_keys);
  module.def("write_slots", write_slots);
  module.def("play_step", play_step);
}

}  // namespace supertris::bindings
