// What a caller can set for IDA*.

#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace shunt::search {

// The settings of SolveByIda.
struct IdaOptions {
  static constexpr int kNoMaxCost = std::numeric_limits<int>::max() - 1;

  // The caller has proved that no answer is cheaper.
  int min_cost = std::numeric_limits<int>::min();
  int max_cost = kNoMaxCost;
  // Under a work limit one thread is used, because races would change where the work runs out.
  int threads = 1;
  int64_t nodes_before_split = 100'000;
  size_t table_bytes = 0;  // The table needs Hash(), and Key() or ==.
};

}  // namespace shunt::search
