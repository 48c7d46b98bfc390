// A table's memory should cost nothing until it is used, as platform/zeroed_array.hpp expects.
// Emscripten's `calloc` writes to every page, even of memory that has just grown and so is zero.
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

extern "C" {

// Not by the name `malloc`, or the compiler could turn this function into a call to itself.
void* emscripten_builtin_malloc(std::size_t size);

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void* calloc(std::size_t count, std::size_t size) {
  if (size != 0 && count > SIZE_MAX / size) return nullptr;
  // The heap never shrinks, so nothing has ever been written past its end.
  const char* unused = static_cast<char*>(sbrk(0));
  char* block = static_cast<char*>(emscripten_builtin_malloc(count * size));
  if (block != nullptr && block < unused) {
    std::memset(block, 0, std::min(count * size, static_cast<std::size_t>(unused - block)));
  }
  return block;
}
}
