// The positions that wait to be expanded by A*, in the order of their priority.

#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "../numbers.h"

namespace shunt::search::internal {

// A binary heap.
class OpenList {
 public:
  [[nodiscard]] size_t size() const { return heap_.size() - (has_hole_ ? 1 : 0); }

  // Returns the heap, whose first entry is the next to be expanded.
  const std::vector<Priority>& Entries() {
    if (has_hole_) {
      const Priority last = heap_.back();
      heap_.pop_back();
      has_hole_ = !heap_.empty();
      if (has_hole_) Push(last);
    }
    return heap_;
  }

  // Leaves a hole at the top, since a new entry often belongs there. Call Entries() first.
  void Pop() { has_hole_ = true; }

  void Push(Priority entry) {
    size_t hole = heap_.size();
    if (std::exchange(has_hole_, false)) {
      hole = Sink(entry);
    } else {
      heap_.emplace_back();
    }
    for (; hole > 0 && entry < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2)
      heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = entry;
  }

  void EraseIf(auto is_unwanted) {
    Entries();
    std::erase_if(heap_, is_unwanted);
    std::ranges::make_heap(heap_, std::greater());
  }

 private:
  // Unless the entry belongs at the top, the hole sinks to a leaf, where most entries belong.
  size_t Sink(Priority entry) {
    const size_t size = heap_.size();
    if (size > 2 && entry < std::min(heap_[1], heap_[2])) return 0;
    size_t hole = 0;
    for (size_t child = 1; child < size; child = 2 * hole + 1) {
      child += heap_[std::min(child + 1, size - 1)] < heap_[child] ? 1 : 0;
      heap_[hole] = heap_[child];
      hole = child;
    }
    return hole;
  }

  std::vector<Priority> heap_;
  bool has_hole_ = false;
};

}  // namespace shunt::search::internal
