// A place for a run's temporary files.

#pragma once

#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace shunt::lab {

// A temporary folder, made when it is first needed and removed with the object.
class ScratchFolder {
 public:
  ScratchFolder() = default;
  // The folder will be within `parent`, and not the system's temporary folder.
  explicit ScratchFolder(std::string parent) : parent_(std::move(parent)) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  absl::StatusOr<std::string> Path();
  // Returns the new file's path.
  absl::StatusOr<std::string> Write(const std::string& name, absl::string_view bytes);

  // Makes it a stand-in for the working folder, where every relative path but `left_out` finds what
  // it would there. Small data files are copies, so that writing to one changes nothing else. The
  // rest are links. For ".." to work too, its parent must come from StandInForParents.
  absl::Status StandInForWorkingFolder(const std::string& left_out);
  // Fills it with links to all that is above the working folder, and returns the place in it of
  // that folder's parent.
  absl::StatusOr<std::string> StandInForParents();

 private:
  std::string parent_;
  std::string path_;
};

}  // namespace shunt::lab
