#include "perft/unnamed/term_table.hpp"

namespace supertris::detail::unnamed {

std::optional<TermValue> TermTable::find(const TermKey& key, int depth) {
  const auto found = terms_.find(key.hash(depth), [&](const Entry& entry) {
    return entry.key == key && entry.depth() == depth;
  });
  return found ? std::optional(found->value()) : std::nullopt;
}

void TermTable::store(const TermKey& key, int depth, const TermValue& value) {
  const Entry entry{
      key, static_cast<std::int64_t>(value.sum.low << 6) + (value.has_walks ? 32 : 0) + depth};
  if (entry.value().sum == value.sum) terms_.store(entry);
}

// Gives up the oldest of the shallowest entries.
void TermTable::Bucket::insert(const Entry& entry) {
  std::size_t victim = 0;
  for (std::size_t i = 1; i < entries.size() && entries[victim].depth() > 0; ++i) {
    if (entries[i].depth() <= entries[victim].depth()) victim = i;
  }
  for (; victim > 0; --victim) entries[victim] = entries[victim - 1];
  entries[0] = entry;
}

}  // namespace supertris::detail::unnamed
