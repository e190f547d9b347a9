// BeamSearch: keeps the `width` best distinct positions at each depth. See state.h for what it
// asks of a puzzle; here Estimate() only ranks positions, so it may have any scale.
//
// Positions are filed by hash into shards. For each layer a shard drops the duplicates among the
// children that it was offered, keeps its equal part of the width, and expands those in fixed
// chunks, so threads meet once a layer. Chunks and shards depend on the width alone, so threads
// never change the answer. A child is only a parent and a move until it survives.

#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "../budget.h"
#include "../random.h"
#include "../state.h"
#include "../workers.h"
#include "options.h"

namespace shunt::search::internal {

template <BeamState State>
class FirstGoalBeam {
 public:
  using Move = typename State::Move;

  FirstGoalBeam(std::span<const State> starts, const BeamOptions& options, Workers& workers,
                Budget& budget)
      : options_(options),
        budget_(budget),
        workers_(workers),
        shards_(std::bit_floor<size_t>(std::clamp(options.width / kWidthPerShard, 1, kMaxShards))),
        chunks_each_(std::clamp<size_t>(kEnoughLists / shards_.size() / shards_.size(), 2,
                                        std::max(options.width, 2))),
        chunks_(chunks_each_ * shards_.size()) {
    for (Chunk& chunk : chunks_) {
      for (auto& by_shard : chunk.children) by_shard.resize(shards_.size());
    }
    shards_.front().layers[0].states.assign(starts.begin(), starts.end());
  }

  std::optional<std::vector<Move>> Run() {
    std::vector<State>& starts = shards_.front().layers[0].states;
    for (State& start : starts) {
      if (start.IsGoal()) return std::vector<Move>();
    }
    for (size_t parents = starts.size(); CanExpand(parents); ++depth_) {
      workers_.ForEach(std::ssize(shards_), [this](int shard) {
        if (depth_ > 0) Select(shard);
        workers_.ForEach(chunks_each_, [=, this](int part) { Expand(shard, part); });
      });
      size_t children = 0;
      for (const Chunk& chunk : chunks_) {
        if (chunk.goal) return PathTo(*chunk.goal);
        children += chunk.offered;
      }
      parents = std::min<size_t>(children, options_.width);
    }
    return std::nullopt;
  }

 private:
  struct Link {
    uint32_t parent = 0;  // Its place in its shard, times the number of shards, plus the shard.
    Move move;
  };
  struct Child {
    decltype(std::declval<State&>().Estimate()) estimate = 0;
    Link link;
    uint64_t hash = 0;
  };
  struct alignas(64) Layer {
    std::vector<State> states;
  };
  // Both of these keep the even and the odd layers apart, since one is read as the next is written.
  struct alignas(64) Chunk {
    std::array<std::vector<std::vector<Child>>, 2> children;  // By shard.
    size_t offered = 0;
    std::optional<Link> goal;
  };
  struct alignas(64) Shard {
    std::array<Layer, 2> layers;
    std::vector<std::vector<Link>> history;
    std::vector<Child> children;
    std::vector<uint32_t> places;  // An open-addressed index into `children`.
  };

  // Hashes spread evenly, so shards this wide keep nearly the same set as one ranking would.
  static constexpr int kWidthPerShard = 1024;
  static constexpr int kMaxShards = 64;
  // Each chunk has a list of children for each shard. Long lists pass between cores faster.
  static constexpr int kEnoughLists = 64;
  static constexpr uint32_t kVacant = std::numeric_limits<uint32_t>::max();

  // A layer is begun only if its work is there, so a work limit never cuts one short.
  bool CanExpand(size_t parents) {
    return parents > 0 && !interrupted_ && depth_ < options_.max_depth &&
           static_cast<int64_t>(parents) <= budget_.work_left() &&
           sizeof(Link) * depth_ * options_.width <= options_.history_bytes;
  }

  void Expand(size_t shard, size_t part) {
    Chunk& chunk = chunks_[shard * chunks_each_ + part];
    std::vector<std::vector<Child>>& by_shard = chunk.children[depth_ % 2];
    for (std::vector<Child>& children : by_shard) children.clear();
    std::vector<State>& parents = shards_[shard].layers[depth_ % 2].states;
    const size_t shards = shards_.size();
    Meter meter(budget_);
    const size_t end = parents.size() * (part + 1) / chunks_each_;
    for (size_t parent = parents.size() * part / chunks_each_; parent < end; ++parent) {
      if (!meter.Step()) {
        interrupted_ = true;
        break;
      }
      State& state = parents[parent];
      state.ForEachMove([&](const Move& move) {
        const Link link{static_cast<uint32_t>(parent * shards + shard), move};
        state.Apply(move);
        if (!state.IsGoal()) {
          const uint64_t hash = Mix(state.Hash());
          by_shard[(hash >> 32) * shards >> 32].push_back({state.Estimate(), link, hash});
        } else if (!chunk.goal) {
          chunk.goal = link;
        }
        state.Undo(move);
      });
    }
    chunk.offered = 0;
    for (const std::vector<Child>& children : by_shard) chunk.offered += children.size();
  }

  void Select(size_t index) {
    Shard& shard = shards_[index];
    const int last = (depth_ - 1) % 2;
    size_t offered = 0;
    for (const Chunk& chunk : chunks_) offered += chunk.children[last][index].size();
    shard.children.clear();
    shard.places.assign(std::bit_ceil(2 * offered + 1), kVacant);
    for (const Chunk& chunk : chunks_) {
      for (const Child& child : chunk.children[last][index]) AddDistinct(child, shard);
    }
    KeepBest((options_.width + index) / shards_.size(), shard.children);

    std::vector<State>& states = shard.layers[depth_ % 2].states;
    states.clear();
    std::vector<Link>& links = shard.history.emplace_back();
    links.reserve(shard.children.size());
    for (const Child& child : shard.children) {
      links.push_back(child.link);
      states.push_back(ShardOf(child.link).layers[last].states[PlaceOf(child.link)]);
    }
    for (size_t place = 0; place < states.size(); ++place) states[place].Apply(links[place].move);
  }

  static void AddDistinct(const Child& child, Shard& shard) {
    for (size_t probe = child.hash;; ++probe) {
      uint32_t& place = shard.places[probe & (shard.places.size() - 1)];
      if (place == kVacant) {
        place = static_cast<uint32_t>(shard.children.size());
        return shard.children.push_back(child);
      }
      if (Child& twin = shard.children[place]; twin.hash == child.hash) {
        if (child.estimate < twin.estimate) twin = child;
        return;
      }
    }
  }

  static void KeepBest(size_t room, std::vector<Child>& children) {
    if (children.size() <= room) return;
    std::nth_element(children.begin(), children.begin() + room, children.end(),
                     [](const Child& a, const Child& b) {
                       return std::pair(a.estimate, a.hash) < std::pair(b.estimate, b.hash);
                     });
    children.resize(room);
  }

  [[nodiscard]] const Shard& ShardOf(const Link& link) const {
    return shards_[link.parent & (shards_.size() - 1)];
  }
  [[nodiscard]] size_t PlaceOf(const Link& link) const {
    return link.parent >> std::countr_zero(shards_.size());
  }

  [[nodiscard]] std::vector<Move> PathTo(Link link) const {
    std::vector<Move> moves = {link.move};
    for (int layer = depth_ - 1; layer >= 0; --layer) {
      link = ShardOf(link).history[layer][PlaceOf(link)];
      moves.push_back(link.move);
    }
    std::reverse(moves.begin(), moves.end());
    return moves;
  }

  BeamOptions options_;
  Budget& budget_;
  Workers& workers_;
  std::vector<Shard> shards_;
  size_t chunks_each_;
  std::vector<Chunk> chunks_;
  int depth_ = 0;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace shunt::search::internal
