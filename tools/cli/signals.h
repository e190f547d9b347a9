#pragma once

#include <atomic>

namespace shunt::cli {

// A closed pipe or a file-size limit then fails the write instead of killing the process.
void TurnWriteSignalsIntoErrors();

// From now on Ctrl-C and SIGTERM only set the returned flag.
const std::atomic<bool>& CatchInterrupts();

}  // namespace shunt::cli
