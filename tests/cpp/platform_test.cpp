// Threads, memory, and the test harness itself.
#include <array>
#include <atomic>
#include <cstdint>
#include <new>
#include <optional>
#include <stdexcept>
#include <vector>

#include "check.hpp"
#include "platform/workers.hpp"
#include "platform/zeroed_array.hpp"

#ifdef __GLIBC__
#include <pthread.h>
#endif

namespace supertris::test {
namespace {

TEST(a_failed_check_prints_its_values) {
  const auto compare = [](const auto& left, const auto& right) { CHECK(left == right); };
  CHECK_THROWS(std::logic_error, "left == right, as 2 == 3 is false", compare(2, 3));
  CHECK_THROWS(std::logic_error, "{1, 2} == {}", compare(std::vector{1, 2}, std::vector<int>{}));
  CHECK_THROWS(std::logic_error, "nothing == 1", compare(std::optional<int>{}, 1));
  CHECK_THROWS(std::logic_error, "1 == nothing", compare(1, std::optional<int>{}));
}

TEST(an_array_too_large_for_size_t_is_refused) {
  CHECK_THROWS(std::bad_alloc, "alloc", detail::ZeroedArray<std::uint64_t>(UINT64_MAX));
  CHECK_THROWS(std::bad_alloc, "alloc", detail::ZeroedArray<std::uint64_t>(SIZE_MAX / 8 + 1));
}

#ifdef __GLIBC__
TEST(helpers_do_not_take_a_small_default_stack) {
  pthread_attr_t usual;
  pthread_attr_t small;
  pthread_getattr_default_np(&usual);
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 << 10);
  pthread_setattr_default_np(&small);
  std::atomic<int> finished = 0;
  detail::run_workers(3, {}, [&](detail::Worker&) {
    std::array<volatile char, 1 << 20> frame;
    for (std::size_t i = frame.size(); i-- > 0;) frame[i] = 1;
    finished += frame[0];
  });
  pthread_setattr_default_np(&usual);
  CHECK(finished.load() == 3);
}
#endif

}  // namespace
}  // namespace supertris::test
