// Prepares the process for Ctrl-C, closed pipes and closed streams.

#pragma once

#include <atomic>

#include "tools/lab/process/stop.h"

namespace shunt::cli {

// A closed pipe or a file-size limit then fails the write instead of killing the process.
void TurnWriteSignalsIntoErrors();

// Fills any standard stream that is closed with a file that cannot be used that way. Otherwise the
// next file to be opened would take its number, and get what was meant for the stream.
void PlugClosedStreams();

// From now on Ctrl-C and SIGTERM only set the returned flag.
const std::atomic<bool>& CatchInterrupts();

// Catches those, and for an experiment's sake a closed terminal and SIGQUIT too, unless they are
// ignored.
const lab::Interrupts& CatchLabSignals();

}  // namespace shunt::cli
