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
#include <type_traits>
#include <utility>
#include <vector>

#include "../members.h"

namespace shunt::search::internal {

template <typename State>
class Tree {
 public:
  using Move = typename State::Move;

  // A position with a move that lasts past the next turn *waits*: it is its own child, by no move.
  using Edge = std::conditional_t<MoveTurns<State>, std::optional<Move>, Move>;

  struct Link {
    uint32_t parent;  // Its index in the layer before, or in layer 0 the number of the start.
    Edge edge;
  };

  static void IfMove(const Edge& edge, auto use) {
    if constexpr (!MoveTurns<State>) {
      use(edge);
    } else if (edge) {
      use(*edge);
    }
  }

  void Reset() {
    layers_.clear();
    links_ = links_when_compacted_ = 0;
    compacted_ = 0;
  }

  std::vector<Link>& AddLayer(size_t size) {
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
    std::vector<Move> moves;
    for (int layer = depth(); layer > 0; index = At(layer--, index).parent)
      IfMove(At(layer, index).edge, [&](const Move& move) { moves.push_back(move); });
    std::reverse(moves.begin(), moves.end());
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
  // This includes what other classes keep for each depth.
  static constexpr size_t kBytesPerLayer = 128;

  std::vector<std::vector<Link>> layers_;
  size_t links_ = 0;
  size_t links_when_compacted_ = 0;
  int compacted_ = 0;  // The layer from which the last compaction began.
};

// One state that goes from leaf to leaf, by taking moves back as far as their common ancestor.
// Visiting the leaves in order passes each link twice.
template <typename State>
class TreeWalker {
 public:
  using Move = typename State::Move;

  // Tells the walker that only the first `intact_layers` still have the numbering that it knows.
  void Forget(int intact_layers) {
    known_ = std::min(known_, intact_layers);
    if (known_ == 0) depth_ = 0;
  }

  // The leaf must be no shallower than the last, unless all has been forgotten.
  State& GoTo(const Tree<State>& tree, std::span<const State> starts, uint32_t index) {
    const int depth = tree.depth();
    if (std::ssize(path_) <= depth) path_.resize(2 * depth + 1);
    int layer = depth;
    for (; layer >= 0 && (layer >= known_ || path_[layer].index != index); --layer) {
      if (layer > 0 && layer <= depth_)
        tree.IfMove(path_[layer].edge, [&](const Move& move) { state_->Undo(move); });
      const auto& link = tree.At(layer, index);
      path_[layer] = {std::exchange(index, link.parent), link.edge};
    }
    if (layer < 0) {
      state_.emplace(starts[index]);
      layer = 0;
    }
    while (++layer <= depth)
      tree.IfMove(path_[layer].edge, [&](const Move& move) { state_->Apply(move); });
    depth_ = depth;
    known_ = depth + 1;
    return *state_;
  }

 private:
  // A stop has its own copy of the edge, since the tree may drop a link that the walker is on.
  struct Stop {
    uint32_t index;
    typename Tree<State>::Edge edge;
  };

  std::optional<State> state_;
  int depth_ = 0;
  int known_ = 0;
  std::vector<Stop> path_;  // One stop for each layer, from the start.
};

}  // namespace shunt::search::internal
