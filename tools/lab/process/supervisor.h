// The small process that stands between shunt and each program that it runs.
//
// It is the subreaper of the program's descendants, so none can escape by leaving its group or its
// parent. It kills them all when shunt closes their socket, or dies. And since the program starts
// as a copy of this process, it is not charged with the memory that shunt holds.

#pragma once

#include "engine/search/budget.h"

namespace shunt::lab {

// A supervisor is this same program, run under this name. Its arguments are the folder of an
// overlay or an empty word, a program's path, and that program's words.
inline constexpr const char* kSupervisorName = "supervisor";
inline constexpr int kSupervisorSocket = 3;
inline constexpr int kOverlayRefused = 2;  // This is an exit code of the supervisor.

// It is sent when the program starts, when it ends, and when no descendant is left.
struct SupervisorNews {
  search::Clock::time_point start;
  search::Clock::time_point end;
  bool has_ended = false;
  bool left_others = false;  // Some of its descendants were alive then.
  int status = 0;            // As wait() gives it.
  double cpu_seconds = 0;    // Of all the processes.
  double peak_mb = 0;        // Of the largest process.
};

// Must be the first thing in main(). It returns unless this process is a supervisor.
void SuperviseIfAsked(int argc, char** argv);

}  // namespace shunt::lab
