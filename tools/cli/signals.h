#pragma once

#include <atomic>

#include "tools/lab/running/workload.h"

namespace shunt::cli {

// A closed pipe or a file-size limit then fails the write instead of killing the process.
void TurnWriteSignalsIntoErrors();

// From now on Ctrl-C and SIGTERM only set the returned flag.
const std::atomic<bool>& CatchInterrupts();

// The same, and for an experiment's sake a closed terminal and SIGQUIT too, unless they are
// ignored.
const lab::Interrupts& CatchLabSignals();

}  // namespace shunt::cli
