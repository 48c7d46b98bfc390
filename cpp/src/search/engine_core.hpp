// The implementation of an Engine: its table, its threads' searches, and its level.
#pragma once

#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

#include "search/iterative_deepening.hpp"
#include "supertris/engine.hpp"

namespace supertris::detail {

class EngineCore {
 public:
  // The network must outlive it.
  EngineCore(const EngineOptions& options, const Network& network,
             Proofs proofs = Proofs::kMeasured);

  SearchResult search(const Board& board, const SearchOptions& options);
  void stop();

 private:
  class Busy;

  void prepare_for(const Board& board);

  template <class V>
  SearchResult search_as(const Board& board, const SearchOptions& options, Budget& budget);

  EngineOptions options_;
  const Network& network_;
  Proofs proofs_;
  std::optional<Rules> rules_;  // Those that the table and the searches are for.
  std::optional<SearchTable> table_;
  std::uint64_t nodes_in_table_ = 0;  // Searched since the table was made.
  Origin origin_;
  std::tuple<std::vector<AlphaBeta<ClassicVariant>>, std::vector<AlphaBeta<AnyVariant>>> searches_;
  std::uint64_t searches_made_ = 0;

  std::mutex mutex_;
  Budget* running_ = nullptr;
};

}  // namespace supertris::detail
