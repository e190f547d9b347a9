// Beam search: keeps the `width` best distinct positions at each depth. See state.h for what it
// asks of a puzzle; here Estimate() only ranks positions, so it may have any scale.
//
// In each layer, fixed chunks of the parents score their children and file
// them by hash into shards. Then each shard drops its duplicates and keeps its equal part of the
// width. Chunks and shards depend on the width alone, so threads never change the answer. A child
// is only a parent and a move until it survives, and every buffer is reused from layer to layer.

#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "budget.h"
#include "random.h"
#include "state.h"
#include "workers.h"

namespace shunt::search {

struct BeamOptions {
  int width = 1000;
  int max_depth = std::numeric_limits<int>::max();
  int threads = 1;
  // The search gives up when its record of moves would outgrow this.
  size_t history_bytes = size_t{1} << 30;
};

template <typename Move>
struct BeamPath {
  size_t start = 0;  // Which of the starting positions the moves lead from.
  std::vector<Move> moves;
};

namespace internal {

template <BeamState State>
class Beam {
 public:
  using Move = typename State::Move;

  Beam(std::span<const State> starts, const BeamOptions& options, Budget& budget)
      : options_(options),
        budget_(budget),
        workers_(options.threads),
        shards_(std::bit_floor<size_t>(std::clamp(options.width / kWidthPerShard, 1, kMaxShards))),
        chunks_(std::clamp(options.width / kWidthPerChunk, 1, kMaxChunks)),
        parents_(starts.begin(), starts.end()) {
    for (Chunk& chunk : chunks_) chunk.by_shard.resize(shards_.size());
  }

  std::optional<BeamPath<Move>> Run() {
    for (size_t start = 0; start < parents_.size(); ++start) {
      if (parents_[start].IsGoal()) return BeamPath<Move>{start, {}};
    }
    while (CanExpand()) {
      workers_.ForEach(std::ssize(chunks_), [this](int chunk) { Expand(chunk); });
      for (const Chunk& chunk : chunks_) {
        if (chunk.goal) return PathTo(*chunk.goal);
      }
      if (interrupted_) break;
      workers_.ForEach(std::ssize(shards_), [this](int shard) { Select(shard); });
      Advance();
    }
    return std::nullopt;
  }

 private:
  struct Link {
    uint32_t parent = 0;
    Move move;
  };
  struct Child {
    int32_t estimate = 0;
    Link link;
    uint64_t hash = 0;
  };
  struct alignas(64) Chunk {
    std::vector<std::vector<Child>> by_shard;
    std::optional<Link> goal;
  };
  struct alignas(64) Shard {
    std::vector<Child> children;
    std::vector<uint32_t> places;  // An open-addressed index into `children`.
    size_t first_survivor = 0;     // In the next layer.
  };

  // Hashes spread evenly, so shards this wide keep nearly the same set as one ranking would.
  static constexpr int kWidthPerShard = 1024;
  static constexpr int kMaxShards = 64;
  static constexpr int kWidthPerChunk = 2;
  static constexpr int kMaxChunks = 32;
  static constexpr uint32_t kVacant = std::numeric_limits<uint32_t>::max();

  // A layer is begun only if its work is there, so a work limit never cuts one short.
  bool CanExpand() {
    return !parents_.empty() && std::ssize(history_) < options_.max_depth &&
           std::ssize(parents_) <= budget_.work_left() &&
           history_.size() * options_.width * sizeof(Link) <= options_.history_bytes;
  }

  void Expand(size_t index) {
    Chunk& chunk = chunks_[index];
    for (std::vector<Child>& children : chunk.by_shard) children.clear();
    Meter meter(budget_);
    const size_t end = parents_.size() * (index + 1) / chunks_.size();
    for (size_t parent = parents_.size() * index / chunks_.size(); parent < end; ++parent) {
      if (!meter.Step()) {
        interrupted_ = true;
        return;
      }
      State& state = parents_[parent];
      state.ForEachMove([&](const Move& move) {
        const Link link{static_cast<uint32_t>(parent), move};
        state.Apply(move);
        if (!state.IsGoal()) {
          const uint64_t hash = Mix(state.Hash());
          chunk.by_shard[(hash >> 32) * shards_.size() >> 32].push_back(
              {static_cast<int32_t>(state.Estimate()), link, hash});
        } else if (!chunk.goal) {
          chunk.goal = link;
        }
        state.Undo(move);
      });
    }
  }

  void Select(size_t index) {
    Shard& shard = shards_[index];
    size_t offered = 0;
    for (const Chunk& chunk : chunks_) offered += chunk.by_shard[index].size();
    shard.children.clear();
    shard.places.assign(std::bit_ceil(2 * offered + 1), kVacant);
    for (const Chunk& chunk : chunks_) {
      for (const Child& child : chunk.by_shard[index]) AddDistinct(child, shard);
    }
    const size_t room = (options_.width + index) / shards_.size();
    if (shard.children.size() <= room) return;
    std::nth_element(shard.children.begin(), shard.children.begin() + room, shard.children.end(),
                     [](const Child& a, const Child& b) {
                       return std::pair(a.estimate, a.hash) < std::pair(b.estimate, b.hash);
                     });
    shard.children.resize(room);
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

  void Advance() {
    size_t survivors = 0;
    for (Shard& shard : shards_) {
      shard.first_survivor = std::exchange(survivors, survivors + shard.children.size());
    }
    next_.resize(survivors, parents_.front());
    std::vector<Link>& links = history_.emplace_back(survivors);
    workers_.ForEach(std::ssize(shards_), [&](int index) {
      size_t place = shards_[index].first_survivor;
      for (const Child& child : shards_[index].children) {
        links[place] = child.link;
        next_[place] = parents_[child.link.parent];
        next_[place++].Apply(child.link.move);
      }
    });
    parents_.swap(next_);
  }

  [[nodiscard]] BeamPath<Move> PathTo(Link link) const {
    std::vector<Move> moves = {link.move};
    for (auto layer = history_.rbegin(); layer != history_.rend(); ++layer) {
      link = (*layer)[link.parent];
      moves.push_back(link.move);
    }
    std::reverse(moves.begin(), moves.end());
    return {link.parent, std::move(moves)};
  }

  BeamOptions options_;
  Budget& budget_;
  Workers workers_;
  std::vector<Shard> shards_;
  std::vector<Chunk> chunks_;
  std::vector<State> parents_;
  std::vector<State> next_;
  std::vector<std::vector<Link>> history_;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace internal

// Returns the first path to a goal that the beam meets, from any of `starts`. A unit of work is
// one position expanded.
template <BeamState State>
std::optional<BeamPath<typename State::Move>> BeamSearchFromAny(const std::vector<State>& starts,
                                                                const BeamOptions& options,
                                                                Budget& budget) {
  return internal::Beam<State>(starts, options, budget).Run();
}

template <BeamState State>
std::optional<std::vector<typename State::Move>> BeamSearch(const State& start,
                                                            const BeamOptions& options,
                                                            Budget& budget) {
  auto path = internal::Beam<State>({&start, 1}, options, budget).Run();
  if (!path) return std::nullopt;
  return std::move(path->moves);
}

}  // namespace shunt::search
