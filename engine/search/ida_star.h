// Iterative-deepening A* (Korf, 1985). See state.h for what it asks of a puzzle.
//
// Every iteration starts on the calling thread. One that outlasts its quota of nodes is split into
// its unvisited subtrees, which the threads take in depth-first order and split again in the same
// way. Of the answers found, the first in that order is kept: the one that one thread would find.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "budget.h"
#include "depth_first.h"
#include "state.h"
#include "workers.h"

namespace shunt::search {

struct IdaOptions {
  int min_cost = 0;  // Cheaper answers are known not to exist.
  int max_cost = std::numeric_limits<int>::max() - 1;
  // Under a work limit one thread is used, because races would change where the work runs out.
  int threads = 1;
  int64_t nodes_before_split = 100'000;
  size_t table_bytes = 0;  // Needs State::Key().
};

enum class IdaEnd {
  kOptimal,
  kNoAnswer,     // At any cost.
  kOverMaxCost,  // No answer within `max_cost`.
  kOutOfBudget,
};

template <typename Move>
struct IdaResult {
  IdaEnd end = IdaEnd::kOutOfBudget;
  int lower_bound = 0;  // Proved. If optimal, the cost of `moves`.
  std::vector<Move> moves;
};

namespace internal {

// The rest of an iteration that has been split.
template <SearchState State>
class SharedIteration {
 public:
  using Walker = DepthFirst<State>;
  using Move = typename State::Move;

  SharedIteration(int bound, int64_t quota) : bound_(bound), quota_(quota) {}

  Walk<Move> Finish(Walk<Move> start, const State& root, typename Walker::Table& table, int threads,
                    Budget& budget) {
    Workers workers(threads);
    table.Share();
    std::vector<std::unique_ptr<Walker>> walkers(workers.count());
    workers.Drain(Merge({}, std::move(start)), [&](int worker) {
      // Built by the thread that uses it, so that two walkers share no cache line.
      if (walkers[worker] == nullptr)
        walkers[worker] = std::make_unique<Walker>(root, table, budget);
      const auto subtree = TakeFirst();
      if (subtree.empty()) return 0;
      return Merge(subtree.key(), walkers[worker]->Search(subtree.mapped(), bound_, quota_));
    });
    return std::move(whole_);
  }

 private:
  using Rank = std::vector<int>;  // Sorts subtrees into depth-first order.
  using Subtrees = std::map<Rank, std::vector<Move>>;

  typename Subtrees::node_type TakeFirst() {
    const std::lock_guard lock(mutex_);
    if (out_of_budget_ || (answer_rank_ && *answer_rank_ < pending_.begin()->first)) return {};
    return pending_.extract(pending_.begin());
  }

  // Returns the number of new subtrees.
  int Merge(Rank rank, Walk<Move> walk) {
    const std::lock_guard lock(mutex_);
    whole_.least_excess = std::min(whole_.least_excess, walk.least_excess);
    if (walk.end == WalkEnd::kOutOfBudget) {
      out_of_budget_ = true;
      if (!answer_rank_) whole_.end = walk.end;
    } else if (walk.end == WalkEnd::kFound && (!answer_rank_ || rank < *answer_rank_)) {
      answer_rank_ = std::move(rank);
      whole_.end = walk.end;
      whole_.paths = std::move(walk.paths);
    } else if (walk.end == WalkEnd::kSplit) {
      rank.push_back(0);
      for (std::vector<Move>& path : walk.paths) {
        pending_.emplace(rank, std::move(path));
        ++rank.back();
      }
      return rank.back();
    }
    return 0;
  }

  int bound_;
  int64_t quota_;
  std::mutex mutex_;
  Subtrees pending_;
  std::optional<Rank> answer_rank_;
  bool out_of_budget_ = false;
  Walk<Move> whole_;
};

}  // namespace internal

template <SearchState State>
IdaResult<typename State::Move> IdaStar(State start, const IdaOptions& options, Budget& budget) {
  using internal::WalkEnd;
  typename internal::DepthFirst<State>::Table table(HasKey<State> ? options.table_bytes : 0);
  internal::DepthFirst<State> walker(std::move(start), table, budget);
  const bool alone = options.threads == 1 || budget.repeatable();
  const int64_t quota = alone ? kUnlimitedWork : std::max<int64_t>(options.nodes_before_split, 1);

  int bound = std::max<int>(options.min_cost, walker.root().Estimate());
  while (true) {
    budget.ReportLowerBound(bound);
    if (bound > options.max_cost) return {IdaEnd::kOverMaxCost, bound, {}};
    if constexpr (HasSetBound<State>) {
      if (!walker.root().SetBound(bound)) return {IdaEnd::kNoAnswer, bound, {}};
    }
    auto walk = walker.Search({}, bound, quota);
    if (walk.end == WalkEnd::kSplit) {
      walk = internal::SharedIteration<State>(bound, quota)
                 .Finish(std::move(walk), walker.root(), table, options.threads, budget);
    }
    if (walk.end == WalkEnd::kFound) return {IdaEnd::kOptimal, bound, std::move(walk.paths[0])};
    if (walk.end == WalkEnd::kOutOfBudget) return {IdaEnd::kOutOfBudget, bound, {}};
    // A state that prunes for itself hides how far its moves overshot.
    const int rise = HasSetBound<State> ? 1 : walk.least_excess;
    if (rise == internal::kNoExcess) return {IdaEnd::kNoAnswer, bound, {}};
    bound += rise;
  }
}

}  // namespace shunt::search
