#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "io/writing.h"

namespace shunt::lab {

// A temporary folder, made when it is first needed and removed with the object.
class ScratchFolder {
 public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    if (std::error_code error; !path_.empty()) std::filesystem::remove_all(path_, error);
  }

  absl::StatusOr<std::string> Path() {
    if (!path_.empty()) return path_;
    std::string name =
        std::filesystem::absolute(std::filesystem::temp_directory_path()) / "shunt-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) return io::FileError(name, "make the folder");
    return path_ = name;
  }

  // Returns the new file's path.
  absl::StatusOr<std::string> Write(const std::string& name, absl::string_view bytes) {
    SHUNT_ASSIGN_OR_RETURN(const std::string folder, Path());
    SHUNT_RETURN_IF_ERROR(io::WriteFile(folder + "/" + name, bytes));
    return folder + "/" + name;
  }

 private:
  std::string path_;
};

}  // namespace shunt::lab
