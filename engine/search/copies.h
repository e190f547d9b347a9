// The copies that the searches keep of a position.

#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>

#include "members.h"

namespace shunt::search::internal {

// Assignment keeps a state's buffers, but a state with a reference in it cannot be assigned.
template <typename State>
void Overwrite(std::optional<State>& target, const State& source) {
  if constexpr (std::is_copy_assignable_v<State>) {
    target = source;
  } else {
    target.emplace(source);
  }
}

// A state that is a few plain words is quicker to copy than to undo.
template <typename State>
inline constexpr bool kIsSmall = std::is_trivially_copyable_v<State> && sizeof(State) <= 64;

// About what the allocator adds to each request.
inline constexpr size_t kBytesPerAllocation = 32;

// What a copy of the position allocates, if the problem says.
template <typename State>
size_t HeapBytesOf([[maybe_unused]] State& state) {
  if constexpr (OwnHeapBytes<State>) return state.HeapBytes() + kBytesPerAllocation;
  return 0;
}

}  // namespace shunt::search::internal
