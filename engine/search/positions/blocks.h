// The container in which a search keeps millions of positions.

#pragma once

#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

namespace shunt::search::internal {

// A list that grows by blocks. Unlike a vector it never needs room for two copies of itself, and
// unlike a deque it is quick to free.
template <typename T, size_t kBlockBytes>
class Blocks {
 public:
  Blocks() { Grow(); }

  [[nodiscard]] size_t size() const { return size_; }
  T& operator[](size_t index) { return blocks_[index / kBlock][index % kBlock]; }
  const T& operator[](size_t index) const { return blocks_[index / kBlock][index % kBlock]; }

  // This may move the items of the first block, though only once it has read the parts.
  T& Add(const auto&... parts) {
    blocks_.back().emplace_back(parts...);
    if (++size_ == capacity_) [[unlikely]] {
      Grow();
    }
    return (*this)[size_ - 1];
  }

 private:
  static constexpr size_t kBlock = std::bit_floor(kBlockBytes / sizeof(T) + 1);

  // The first block starts small, so that a short list allocates little.
  [[gnu::noinline]] void Grow() {
    if (size_ % kBlock == 0) blocks_.emplace_back();
    blocks_.back().reserve(size_ == 0 ? std::min<size_t>(kBlock, 32) : kBlock);
    capacity_ = size_ / kBlock * kBlock + blocks_.back().capacity();
  }

  std::vector<std::vector<T>> blocks_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace shunt::search::internal
