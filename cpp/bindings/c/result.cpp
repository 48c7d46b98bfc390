// Reading what the engine or the solver found.
#include "result.hpp"

#include "buffers.hpp"

using namespace supertris;
using namespace supertris::c;

namespace {

const SearchResult& found_in(const supertris_result* result) {
  return required(result, "result")->found;
}

const Line& line_at(const supertris_result* result, int index) {
  const std::vector<Line>& lines = found_in(result).lines;
  if (index < 0 || index >= std::ssize(lines)) {
    throw std::invalid_argument("the result has no line at index " + std::to_string(index));
  }
  return lines[static_cast<std::size_t>(index)];
}

}  // namespace

void supertris_result_free(supertris_result* result) { delete result; }

size_t supertris_result_move(const supertris_result* result, char* out, size_t size) {
  return write_text(out, size, [&] {
    const std::optional<Move>& move = found_in(result).move;
    return move ? move->text() : "";
  });
}

int supertris_result_score(const supertris_result* result, double* score) {
  return guarded([&] { *required(score, "score") = found_in(result).score; });
}

int supertris_result_depth(const supertris_result* result) {
  return guarded([&] { return found_in(result).depth; });
}

int supertris_result_nodes(const supertris_result* result, uint64_t* nodes) {
  return guarded([&] { *required(nodes, "nodes") = found_in(result).nodes; });
}

int supertris_result_seconds(const supertris_result* result, double* seconds) {
  return guarded([&] { *required(seconds, "seconds") = found_in(result).seconds; });
}

int supertris_result_line_count(const supertris_result* result) {
  return guarded([&] { return static_cast<int>(found_in(result).lines.size()); });
}

size_t supertris_result_line_moves(const supertris_result* result, int index, char* out,
                                   size_t size) {
  return write_text(out, size, [&] { return joined(line_at(result, index).moves); });
}

int supertris_result_line_score(const supertris_result* result, int index, double* score) {
  return guarded([&] { *required(score, "score") = line_at(result, index).score; });
}
