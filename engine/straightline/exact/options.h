// The settings of the exact search.

#pragma once

namespace shunt::straightline {

class Refutations;

// docs/benchmarks.md shows what each of these is worth.
struct ExactOptions {
  // Positions searched between two uses of the flow bound, for each wanted cell and slot.
  double flow_interval = 0.25;
  bool sleep_sets = true;
  int goal_tries = 12;  // Searches of one goal before the pool gives up. 0 leaves the pool out.
  int threads = 1;
  Refutations* refutations = nullptr;  // Where the pool may keep them for its next run.
};

}  // namespace shunt::straightline
