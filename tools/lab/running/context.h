// What every part of a running experiment works with.

#pragma once

#include <functional>

#include "tools/lab/planning/request.h"
#include "tools/lab/process/stop.h"
#include "tools/lab/running/sources.h"

namespace shunt::lab {

// How a running experiment hears from the user, and is heard.
struct Observer {
  const Interrupts& interrupts;
  io::Warn warn;
  io::Warn skipped_file;
  // It is told the progress of the present batch of runs, never from two threads at once.
  std::function<void(const Results&, const Selection& so_far, size_t done, size_t total)> progress;
};

struct Context {
  [[nodiscard]] const std::atomic<bool>& cancelled() const { return observer.interrupts.cancelled; }
  // A score or a rejected answer shows that the scorer works. By time, so does an answer that
  // passes.
  [[nodiscard]] bool ShowsScorerWorks(const io::Measurement& run) const {
    return run.value || run.cause == io::Cause::kWrongAnswer ||
           (run.unscored && request.view.rank_by == io::Measure::kTime);
  }

  Request request;
  const Problem& problem;
  Observer observer;
  io::RunFolder folder;
  Results results{problem.options().objective};
  Sources sources{problem, request.watched};
  bool scorer_works = false;  // Whether the present scorer has ever given a verdict.
};

}  // namespace shunt::lab
