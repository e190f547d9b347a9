// The beam's history: for each layer, the parent and move of each position that it kept.
//
// Invariant: each layer is in the order of its parents, so the leaves are in depth-first order.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace shunt::search::internal {

template <typename Move>
class Tree {
 public:
  struct Link {
    uint32_t parent;  // In the layer before. In layer 0, the number of the start.
    Move move;
  };

  void Reset() {
    layers_.clear();
    links_ = links_when_compacted_ = 0;
    compacted_ = 0;
  }

  std::span<Link> AddLayer(size_t size) {
    links_ += size;
    return layers_.emplace_back(size);
  }

  [[nodiscard]] int depth() const { return static_cast<int>(layers_.size()) - 1; }
  [[nodiscard]] size_t leaves() const { return layers_.back().size(); }
  [[nodiscard]] const Link& At(int depth, uint32_t index) const { return layers_[depth][index]; }
  [[nodiscard]] size_t bytes() const {
    return links_ * sizeof(Link) + layers_.size() * kBytesPerLayer;
  }

  // The start of a leaf, and the moves from it.
  [[nodiscard]] std::pair<uint32_t, std::vector<Move>> PathTo(uint32_t index) const {
    std::vector<Move> moves(depth());
    for (int layer = depth(); layer > 0; index = At(layer--, index).parent) {
      moves[layer - 1] = At(layer, index).move;
    }
    return {At(0, index).parent, std::move(moves)};
  }

  // Waiting for this makes compaction cost a constant for each link.
  [[nodiscard]] bool HasDoubled() const { return links_ > 2 * links_when_compacted_; }

  // Drops the links that lead to nothing in the layer `from`. Returns how many of the first layers
  // are as they were.
  int Compact(int from) {
    int layer = from;
    for (; layer > 0; --layer) {
      std::vector<Link>& parents = layers_[layer - 1];
      uint32_t kept = 0;
      uint32_t last = std::numeric_limits<uint32_t>::max();
      for (Link& link : layers_[layer]) {
        kept += link.parent != last ? 1 : 0;
        last = std::exchange(link.parent, kept - 1);
        parents[kept - 1] = parents[last];
      }
      if (kept == parents.size() && layer <= compacted_) break;
      links_ -= parents.size() - kept;
      parents.resize(kept);
      parents.shrink_to_fit();
    }
    compacted_ = from;
    links_when_compacted_ = links_;
    return layer;
  }

 private:
  static constexpr size_t kBytesPerLayer = 128;  // With what others keep for each depth.

  std::vector<std::vector<Link>> layers_;
  size_t links_ = 0;
  size_t links_when_compacted_ = 0;
  int compacted_ = 0;  // From which layer that was.
};

// One state that goes from leaf to leaf, by taking moves back as far as their common ancestor. In
// their order that passes each link twice.
template <typename State>
class TreeWalker {
 public:
  using Move = typename State::Move;

  // Only so many of the first layers still have the numbering that it knows.
  void Forget(int intact_layers) { known_ = std::min(known_, intact_layers); }

  State& GoTo(const Tree<Move>& tree, std::span<const State> starts, uint32_t index) {
    const int depth = tree.depth();
    if (std::ssize(indices_) <= depth) {
      indices_.resize(2 * depth + 1);
      moves_.resize(indices_.size());
    }
    int layer = depth;
    for (; layer >= 0 && (layer >= known_ || indices_[layer] != index); --layer) {
      indices_[layer] = index;
      index = tree.At(layer, index).parent;
    }
    if (layer < 0) {
      state_.emplace(starts[index]);
      depth_ = layer = 0;
    }
    State& state = *state_;
    for (int undone = depth_; undone > layer; --undone) state.Undo(moves_[undone]);
    while (++layer <= depth) state.Apply(moves_[layer] = tree.At(layer, indices_[layer]).move);
    depth_ = depth;
    known_ = depth + 1;
    return state;
  }

 private:
  std::optional<State> state_;
  int depth_ = 0;
  int known_ = 0;
  std::vector<uint32_t> indices_;  // By layer, on its way from the start.
  std::vector<Move> moves_;        // Its own copies, since a link may be dropped while it is there.
};

}  // namespace shunt::search::internal
