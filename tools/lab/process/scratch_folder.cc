#include "tools/lab/process/scratch_folder.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "engine/status_macros.h"
#include "io/files.h"
#include "io/writing.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

// Gives `to` each entry of `from`, but for the one that is `path` below it. The folders on the way
// to that one are made anew, and filled in the same way.
absl::Status Mirror(const fs::path& from, const fs::path& to, const fs::path& path, bool copies) {
  constexpr uintmax_t kMostBytesCopied = 4 << 20;
  const fs::path first = path.empty() ? path : *path.begin();
  std::error_code error;
  for (fs::directory_iterator entry(from, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path target = to / entry->path().filename();
    if (target.filename() == first) continue;
    std::error_code not_copied;
    if (copies && entry->file_size(not_copied) <= kMostBytesCopied &&
        access(entry->path().c_str(), X_OK) != 0 && fs::copy_file(*entry, target, not_copied)) {
      continue;
    }
    if (symlink(entry->path().c_str(), target.c_str()) != 0)
      return io::FileError(target.native(), "write");
  }
  if (first == path) return absl::OkStatus();
  SHUNT_RETURN_IF_ERROR(io::MakeFolder(to / first));
  return Mirror(from / first, to / first, path.lexically_relative(first), copies);
}

}  // namespace

ScratchFolder::~ScratchFolder() {
  if (std::error_code error; !path_.empty()) fs::remove_all(path_, error);
}

absl::StatusOr<std::string> ScratchFolder::Path() {
  if (!path_.empty()) return path_;
  std::string name =
      (parent_.empty() ? fs::absolute(fs::temp_directory_path()) : fs::path(parent_)) /
      "shunt-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) return io::FileError(name, "make the folder");
  return path_ = name;
}

absl::StatusOr<std::string> ScratchFolder::Write(const std::string& name, absl::string_view bytes) {
  SHUNT_ASSIGN_OR_RETURN(const std::string folder, Path());
  SHUNT_RETURN_IF_ERROR(io::WriteFile(folder + "/" + name, bytes));
  return folder + "/" + name;
}

absl::Status ScratchFolder::StandInForWorkingFolder(const std::string& left_out) {
  SHUNT_ASSIGN_OR_RETURN(const std::string folder, Path());
  return Mirror(fs::current_path(), folder, left_out, /*copies=*/true);
}

absl::StatusOr<std::string> ScratchFolder::StandInForParents() {
  SHUNT_ASSIGN_OR_RETURN(const fs::path folder, Path());
  const fs::path working = fs::current_path();
  SHUNT_RETURN_IF_ERROR(Mirror("/", folder, working.relative_path(), /*copies=*/false));
  std::error_code is_the_root;
  fs::create_symlink(working, folder / working.relative_path(), is_the_root);
  return folder / working.relative_path().parent_path();
}

}  // namespace shunt::lab
