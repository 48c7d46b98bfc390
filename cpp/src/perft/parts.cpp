#include "perft/parts.hpp"

#include <algorithm>
#include <map>

#include "board/variant.hpp"

namespace supertris::detail {
namespace {

// Enough parts that no thread is left with a long one at the end.
constexpr std::size_t kPartsPerThread = 128;
constexpr std::size_t kMostParts = 8192;
// Shallower parts take less time than handing them out.
constexpr int kShallowestPart = 6;

}  // namespace

Parts::Parts(const State& root, int depth, const Rules& rules, int threads, CountTable* table)
    : parts_{{root, depth, 1}} {
  if (threads == 1) return;
  const std::size_t wanted =
      std::min(kPartsPerThread * static_cast<std::size_t>(threads), kMostParts);
  std::map<CountKey, Part*> by_key;
  const auto add = [&](const Part& part) {
    if (part.state.allowed == 0) return;
    if (const auto scope = table != nullptr ? table->scope_of(part.state) : std::nullopt) {
      const auto [twin, is_new] =
          by_key.try_emplace(count_key(part.state, rules, *scope, part.depth), nullptr);
      if (!is_new) {
        twin->second->times = checked_sum(twin->second->times, part.times);
        return;
      }
      twin->second = &parts_.emplace_back(part);
    } else {
      parts_.push_back(part);
    }
  };

  // The oldest part is the deepest, so a part is split only after all its twins have been added.
  // Splits are capped too, or a count deeper than its game is long would be done entirely here.
  for (std::size_t splits = 0; splits < wanted && parts_.size() < wanted; ++splits) {
    if (parts_.empty() || parts_.front().depth <= kShallowestPart) return;
    const Part part = parts_.front();
    parts_.pop_front();
    for (const int square : Members(allowed_games<AnyVariant>(part.state))) {
      parts_.push_front(
          {enter(part.state, square, frames_.emplace_back()), part.depth, part.times});
    }
    for_each_child(part.state, AnyVariant{rules},
                   [&](const State& child) { add({child, part.depth - 1, part.times}); });
  }
}

}  // namespace supertris::detail
