// Gives a process a private overlay of its working folder: it sees all that is there, under the
// same paths, and whatever it writes there goes to a folder of its own.

#pragma once

#include <string>

namespace shunt::lab {

// Whether an overlay would show the whole working folder. It would hide what is mounted below.
bool CanOverlayWorkingFolder();

// Moves this process, which must have one thread, into an overlay that keeps its layers in the
// empty `folder`. Returns whether the kernel allowed it.
bool EnterOverlay(const std::string& folder);

// Where the files that the process wrote are afterwards.
inline std::string WrittenLayerIn(const std::string& folder) { return folder + "/upper/"; }

}  // namespace shunt::lab
