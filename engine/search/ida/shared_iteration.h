// The rest of an IDA* iteration that has outlasted its quota of nodes on the calling thread.
//
// It is split into its unvisited subtrees, which the threads take in depth-first order and split
// again in the same way. Of the answers found, the first in that order is kept: the one that one
// thread would find.

#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "../budget.h"
#include "../workers.h"
#include "depth_first.h"

namespace shunt::search::internal {

template <typename State>
class SharedIteration {
 public:
  using Walker = DepthFirst<State>;
  using Move = typename State::Move;
  using Value = typename Walker::Value;

  SharedIteration(Value limit, int64_t quota) : limit_(limit), quota_(quota) {}

  Walk<Move, Value> Finish(Walk<Move, Value> start, const State& root,
                           typename Walker::Table& table, int threads, Budget& budget) {
    Workers workers(threads);
    table.Share();
    std::vector<std::unique_ptr<Walker>> walkers(workers.count());
    workers.Drain(Merge({}, std::move(start)), [&](int worker) {
      // Built by the thread that uses it, so that two walkers share no cache line.
      if (walkers[worker] == nullptr) walkers[worker] = std::make_unique<Walker>(root, table);
      const auto subtree = TakeFirst();
      if (subtree.empty()) return 0;
      return Merge(subtree.key(),
                   walkers[worker]->Search(subtree.mapped(), limit_, quota_, budget));
    });
    return std::move(whole_);
  }

 private:
  using Rank = std::vector<int>;  // Sorts subtrees into depth-first order.
  using Subtrees = std::map<Rank, std::vector<Move>>;

  typename Subtrees::node_type TakeFirst() {
    const std::lock_guard lock(mutex_);
    if (abandoned_ || (answer_rank_ && *answer_rank_ < pending_.begin()->first)) return {};
    return pending_.extract(pending_.begin());
  }

  // Returns the number of new subtrees.
  int Merge(Rank rank, Walk<Move, Value> walk) {
    const std::lock_guard lock(mutex_);
    whole_.least_cut = std::min(whole_.least_cut, walk.least_cut);
    // Splitting starts a new stack, so the depth needs a limit of its own.
    if (walk.end == WalkEnd::kSplit && walk.paths.front().size() > kMaxSplitDepth)
      walk.end = WalkEnd::kTooDeep;
    if (walk.end == WalkEnd::kOutOfBudget || walk.end == WalkEnd::kTooDeep) {
      abandoned_ = true;
      if (!answer_rank_) whole_.end = walk.end;
    } else if (walk.end == WalkEnd::kFound && (!answer_rank_ || rank < *answer_rank_)) {
      answer_rank_ = std::move(rank);
      whole_.end = walk.end;
      whole_.cost = walk.cost;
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

  static constexpr size_t kMaxSplitDepth = 10'000;

  Value limit_;
  int64_t quota_;
  std::mutex mutex_;
  Subtrees pending_;
  std::optional<Rank> answer_rank_;
  bool abandoned_ = false;
  Walk<Move, Value> whole_;
};

}  // namespace shunt::search::internal
