// Runs a scorer in the working folder, so that no two scorers ever meet in it.
//
// Each gets a private overlay of the folder: it sees all that is there, under the same paths, and
// whatever it writes there goes to a folder of its own. Where the kernel refuses that, they take
// turns in the folder itself, as if each were run by hand.

#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "tools/lab/process/subprocess.h"

namespace shunt::lab {

// Any thread may call it.
class Workplace {
 public:
  struct Visit {
    Execution execution;
    std::string picture;  // It is empty unless this run of the scorer wrote it.
  };

  // `picture` is the path of a file that the scorer may write, or is empty.
  explicit Workplace(const std::string& picture);

  absl::StatusOr<Visit> Run(const Launch& launch);

 private:
  [[nodiscard]] absl::StatusOr<Visit> RunInOverlay(Launch launch) const;
  absl::StatusOr<Visit> RunInTurn(const Launch& launch);

  std::string picture_;  // From the working folder, with no link on the way.
  std::atomic<bool> has_overlays_;
  std::mutex turn_;
};

// Moves this process, which must have one thread, into an overlay that keeps its layers in the
// empty `folder`. Returns whether the kernel allowed it.
bool EnterOverlay(const std::string& folder);

}  // namespace shunt::lab
