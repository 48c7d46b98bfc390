#include "perft/table.hpp"

#include <utility>

namespace supertris::detail {
namespace {

// The names of scopes take about 100 bytes each, outside the table's own memory.
constexpr std::size_t kMostScopes = 1 << 15;

}  // namespace

std::optional<std::uint64_t> CountTable::find(const CountKey& key) {
  const auto found = counts_.find(key.hash(), [&](const Entry& entry) { return entry.key == key; });
  return found ? std::optional(found->count) : std::nullopt;
}

void CountTable::store(const CountKey& key, std::uint64_t count) { counts_.store({key, count}); }

void CountTable::Bucket::insert(const Entry& entry) {
  auto& [deepest, newest] = entries;
  newest = entry.depth() >= deepest.depth() ? std::exchange(deepest, entry) : entry;
}

std::optional<Scope> CountTable::scope_of(const State& state) {
  const std::scoped_lock lock(scopes_mutex_);
  return scope_inside(state.parent);
}

std::optional<Scope> CountTable::scope_inside(const Ancestor* ancestor) {
  if (ancestor == nullptr) return Scope{0};
  const std::optional<Scope> outer = scope_inside(ancestor->parent);
  if (!outer) return std::nullopt;
  const std::tuple chain(*outer, ancestor->game, ancestor->square);
  if (const auto known = scopes_.find(chain); known != scopes_.end()) return known->second;
  if (scopes_.size() == kMostScopes) return std::nullopt;
  const auto scope = static_cast<Scope>(scopes_.size() + 1);
  scopes_.emplace(chain, scope);
  return scope;
}

}  // namespace supertris::detail
