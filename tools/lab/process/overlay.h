// Gives a process a private overlay of its working folder: it sees all that is there, under the
// same paths, and whatever it writes there goes to a folder of its own.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "tools/lab/process/scratch_folder.h"

namespace shunt::lab {

class Overlay {
 public:
  ~Overlay();

  // Whether an overlay would show the whole working folder. It would hide what is mounted below.
  static bool CanCoverWorkingFolder();
  // Moves this process, which must have one thread, into the overlay that has this folder. Returns
  // whether the kernel allowed it.
  static bool Enter(const std::string& folder);

  // Makes the folder that Enter takes, and returns it.
  absl::StatusOr<std::string> Prepare();
  // Where a file is afterwards if the process wrote it. The path is from the working folder.
  [[nodiscard]] std::string PathOfWritten(const std::string& path) const;

 private:
  ScratchFolder scratch_;
  std::string folder_;
};

}  // namespace shunt::lab
