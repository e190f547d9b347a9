// A place for a run's temporary files.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace shunt::lab {

// A temporary folder, made when it is first needed and removed with the object.
class ScratchFolder {
 public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  absl::StatusOr<std::string> Path();
  // Returns the new file's path.
  absl::StatusOr<std::string> Write(const std::string& name, absl::string_view bytes);

 private:
  std::string path_;
};

}  // namespace shunt::lab
