// Dijkstra's algorithm, a node at a time: the caller takes the nearest node, and offers its
// neighbours at whatever they cost. The nodes are numbered from 0, and are usually cells.

#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

namespace shunt::piecemover {

class ShortestPaths {
 public:
  static constexpr int kNoParent = -1;

  explicit ShortestPaths(int nodes) : nodes_(nodes) {}

  // The cost is infinite until the node is reached.
  [[nodiscard]] double cost(int node) const { return nodes_[node].cost; }
  [[nodiscard]] int parent(int node) const { return nodes_[node].parent; }

  // Queues the node, even if it has been taken before.
  void Reach(int node, int parent, double cost) {
    nodes_[node] = {cost, parent};
    queue_.emplace(cost, node);
    reached_.push_back(node);
  }
  // Queues the node if the step from its parent is a cheaper way to it.
  void Offer(int node, int parent, double step) {
    if (cost(parent) + step < cost(node)) Reach(node, parent, cost(parent) + step);
  }

  std::optional<int> TakeNearest() {
    while (!queue_.empty()) {
      const auto [queued_at, node] = queue_.top();
      queue_.pop();
      if (queued_at == cost(node)) return node;
    }
    return std::nullopt;
  }

  // From the node back to one that has no parent.
  [[nodiscard]] std::vector<int> PathFrom(int node) const {
    std::vector<int> path;
    for (; node != kNoParent; node = parent(node)) path.push_back(node);
    return path;
  }

  void Forget(int node) { nodes_[node] = {}; }
  void Clear() {
    for (; !reached_.empty(); reached_.pop_back()) Forget(reached_.back());
    queue_ = {};
  }

 private:
  struct Node {
    double cost = std::numeric_limits<double>::infinity();
    int parent = kNoParent;
  };
  using Entry = std::pair<double, int>;

  std::vector<Node> nodes_;
  std::vector<int> reached_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace shunt::piecemover
