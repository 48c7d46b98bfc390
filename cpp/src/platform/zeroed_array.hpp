// Memory for large tables.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace supertris::detail {

// An aligned array of zero bytes. `calloc` takes large blocks straight from the system, which
// provides each page only when it is first touched: the part that is never used costs nothing.
template <class T>
class ZeroedArray {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  explicit ZeroedArray(std::size_t size) : block_(std::calloc(size + 1, sizeof(T))), size_(size) {
    void* first = block_.get();
    std::size_t room = (size + 1) * sizeof(T);
    if (first == nullptr) throw std::bad_alloc();
    items_ = static_cast<T*>(std::align(alignof(T), size * sizeof(T), first, room));
  }

  // For a table that will soon be touched all over: large pages fault and miss far less often.
  void prefer_large_pages() const {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t kLargePage = std::size_t{2} << 20;
    void* first = items_;
    std::size_t room = size_ * sizeof(T);
    if (std::align(kLargePage, kLargePage, first, room) != nullptr) {
      madvise(first, room / kLargePage * kLargePage, MADV_HUGEPAGE);
    }
#endif
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return items_[index]; }

 private:
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::unique_ptr<void, Free> block_;
  std::size_t size_;
  T* items_;
};

}  // namespace supertris::detail
