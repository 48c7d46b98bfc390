// Memory for large tables.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace supertris::detail {

// In 64 bits, so that no table's size wraps round where `size_t` has only 32.
inline constexpr std::uint64_t kMegabyte = 1 << 20;

// An aligned array of zero bytes. `calloc` takes large blocks straight from the system, which
// provides each page only when it is first touched: the part that is never used costs nothing.
template <class T>
class ZeroedArray {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  explicit ZeroedArray(std::uint64_t size) : size_(static_cast<std::size_t>(size)) {
    if (size < SIZE_MAX / sizeof(T)) block_.reset(std::calloc(size_ + 1, sizeof(T)));
    if (!block_) throw std::bad_alloc();
    void* first = block_.get();
    std::size_t room = (size_ + 1) * sizeof(T);
    items_ = static_cast<T*>(std::align(alignof(T), size_ * sizeof(T), first, room));
  }

  // For a table that will soon be touched all over: large pages fault and miss far less often.
  void prefer_large_pages() const {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t kLargePage = 2 * kMegabyte;
    void* first = items_;
    std::size_t room = size_ * sizeof(T);
    if (std::align(kLargePage, kLargePage, first, room) != nullptr) {
      madvise(first, room / kLargePage * kLargePage, MADV_HUGEPAGE);
    }
#endif
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const {
    assert(index < size_);
    return items_[index];
  }

 private:
  std::unique_ptr<void, void (*)(void*)> block_{nullptr, std::free};
  std::size_t size_;
  T* items_;
};

}  // namespace supertris::detail
