// What the single header has in place of engine/search/workers.h: the same jobs, on the one thread.

#pragma once

namespace shunt::search {

inline constexpr int kAllCores = 0;

inline int AvailableCores() { return 1; }

class Workers {
 public:
  explicit Workers(int /*threads*/) {}

  [[nodiscard]] static int count() { return 1; }

  static void ForEach(int jobs, const auto& job) {
    for (int index = 0; index < jobs; ++index) job(index);
  }

  static void Drain(int jobs, const auto& job) {
    while (jobs > 0) jobs += job(0) - 1;
  }
};

}  // namespace shunt::search
