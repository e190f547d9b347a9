// A puzzle for the search core's tests: sort a stack by reversing its top few pancakes.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <numeric>
#include <vector>

#include "engine/search/random.h"

namespace shunt::search {

struct Pancakes {
  using Move = int;

  static Pancakes Shuffled(int count, uint64_t seed) {
    Pancakes pancakes{std::vector<int>(count)};
    std::iota(pancakes.stack.begin(), pancakes.stack.end(), 0);
    Random(seed).Shuffle(pancakes.stack);
    return pancakes;
  }

  void ForEachMove(auto visit) const {
    for (int count = 2; count <= std::ssize(stack); ++count) visit(count);
  }
  void Apply(Move count) { std::reverse(stack.begin(), stack.begin() + count); }
  void Undo(Move count) { Apply(count); }
  [[nodiscard]] bool IsGoal() const { return std::is_sorted(stack.begin(), stack.end()); }

  // A flip closes at most one gap between neighbours in size.
  [[nodiscard]] int Bound() const {
    int gaps = stack.back() + 1 == std::ssize(stack) ? 0 : 1;
    for (size_t i = 1; i < stack.size(); ++i) gaps += std::abs(stack[i] - stack[i - 1]) > 1 ? 1 : 0;
    return gaps;
  }

  [[nodiscard]] uint64_t Hash() const {
    return std::accumulate(stack.begin(), stack.end(), uint64_t{0},
                           [](uint64_t hash, int pancake) { return Mix(hash + 1) ^ pancake; });
  }
  [[nodiscard]] std::vector<int> Key() const { return stack; }

  [[nodiscard]] bool IsSortedBy(const std::vector<Move>& moves) const {
    Pancakes copy = *this;
    for (const Move move : moves) copy.Apply(move);
    return copy.IsGoal();
  }

  std::vector<int> stack;
};

// The true distance of every stack, by breadth-first search from the sorted one.
inline std::map<std::vector<int>, int> FlipsToSort(int count) {
  Pancakes sorted = Pancakes::Shuffled(count, 1);
  std::sort(sorted.stack.begin(), sorted.stack.end());
  std::map<std::vector<int>, int> flips = {{sorted.stack, 0}};
  std::vector<Pancakes> queue = {sorted};
  for (size_t next = 0; next < queue.size(); ++next) {
    sorted.ForEachMove([&](int move) {
      Pancakes child = queue[next];
      child.Apply(move);
      if (flips.emplace(child.stack, flips[queue[next].stack] + 1).second) queue.push_back(child);
    });
  }
  return flips;
}

}  // namespace shunt::search
