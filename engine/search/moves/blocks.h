// The container in which a search keeps millions of positions.

#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace shunt::search::internal {

// A list that grows by blocks. Unlike a vector it never needs room for two copies of itself, and
// unlike a deque it is quick to free.
template <typename T>
class Blocks {
 public:
  [[nodiscard]] size_t size() const { return size_; }
  T& operator[](size_t index) { return blocks_[index / kBlock][index % kBlock]; }
  const T& operator[](size_t index) const { return blocks_[index / kBlock][index % kBlock]; }

  // This may move the items of the first block.
  void Add(T item) {
    if (size_ % kBlock == 0) blocks_.emplace_back().reserve(size_ == 0 ? 1 : kBlock);
    blocks_.back().push_back(std::move(item));
    ++size_;
  }

 private:
  static constexpr size_t kBlock = sizeof(T) > 1024 ? 64 : 2048;

  std::vector<std::vector<T>> blocks_;
  size_t size_ = 0;
};

}  // namespace shunt::search::internal
