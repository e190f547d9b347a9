// How a running experiment hears from the user, and is heard.

#pragma once

#include <atomic>
#include <functional>

#include "tools/lab/results/results.h"

namespace shunt::lab {

// What signals have done to this process.
struct Interrupts {
  std::atomic<bool> cancelled = false;
  std::atomic<int> resumptions = 0;  // The times that it has gone on after being suspended.
};

struct Observer {
  const Interrupts& interrupts;
  io::Warn warn;
  io::Warn skipped_file;
  // It is told the progress of the present batch of runs, never from two threads at once.
  std::function<void(const Results&, const Selection& so_far, size_t done, size_t total)> progress;
};

}  // namespace shunt::lab
