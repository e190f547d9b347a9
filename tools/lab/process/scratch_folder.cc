#include "tools/lab/process/scratch_folder.h"

#include <cstdlib>
#include <filesystem>

#include "engine/status_macros.h"
#include "io/files.h"
#include "io/writing.h"

namespace shunt::lab {

namespace fs = std::filesystem;

ScratchFolder::~ScratchFolder() {
  if (path_.empty()) return;
  // An overlay or a program may leave folders that are closed even to their owner.
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path_, error), end; !error && entry != end;
       entry.increment(error)) {
    if (fs::is_directory(entry->symlink_status(error)))
      fs::permissions(*entry, fs::perms::owner_all, error);
  }
  fs::remove_all(path_, error);
}

absl::StatusOr<std::string> ScratchFolder::Path() {
  if (!path_.empty()) return path_;
  std::string name = fs::absolute(fs::temp_directory_path()) / "shunt-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) return io::FileError(name, "make the folder");
  return path_ = name;
}

absl::StatusOr<std::string> ScratchFolder::Write(const std::string& name, absl::string_view bytes) {
  SHUNT_ASSIGN_OR_RETURN(const std::string folder, Path());
  SHUNT_RETURN_IF_ERROR(io::WriteFile(folder + "/" + name, bytes));
  return folder + "/" + name;
}

}  // namespace shunt::lab
