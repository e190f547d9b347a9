#include "tools/lab/process/overlay.h"

#include <fcntl.h>
#include <mntent.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "io/descriptor.h"
#include "io/writing.h"

namespace shunt::lab {
namespace {

bool WriteSetting(const char* path, const std::string& text) {
  const io::Descriptor file(open(path, O_WRONLY | O_CLOEXEC));
  return file.is_open() && io::WriteAll(file.get(), text);
}

// A user who is not root may mount only in a user namespace. The user stays the same in it.
bool EnterUserNamespace() {
  const std::string user = absl::StrCat(geteuid(), " ", geteuid(), " 1");
  const std::string group = absl::StrCat(getegid(), " ", getegid(), " 1");
  return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && WriteSetting("/proc/self/uid_map", user) &&
         WriteSetting("/proc/self/setgroups", "deny") && WriteSetting("/proc/self/gid_map", group);
}

}  // namespace

bool CanOverlayWorkingFolder() {
  const std::string below = std::filesystem::current_path() / "";
  FILE* mounts = setmntent("/proc/self/mounts", "re");
  if (mounts == nullptr) return false;
  const mntent* entry = nullptr;
  while ((entry = getmntent(mounts)) != nullptr && !absl::StartsWith(entry->mnt_dir, below)) {
  }
  endmntent(mounts);
  return entry == nullptr;
}

bool EnterOverlay(const std::string& folder) {
  std::error_code error;
  const std::string here = std::filesystem::current_path(error);
  const bool is_privileged = unshare(CLONE_NEWNS) == 0;
  if (!is_privileged && !EnterUserNamespace()) return false;
  // Otherwise the overlay could spread to the namespace that everyone else sees.
  if (mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) != 0) return false;
  // A descriptor stands for the folder, whose name may have the commas and colons that separate the
  // options. Without `volatile`, the end of each overlay would wait for a whole disk to be written.
  const io::Descriptor layers(open(folder.c_str(), O_PATH | O_CLOEXEC));
  const std::string path = absl::StrCat("/proc/self/fd/", layers.get());
  const std::string upper = WrittenLayerIn(path);
  const std::string work = path + "/work";
  const std::string options = absl::StrCat("lowerdir=.,upperdir=", upper, ",workdir=", work,
                                           ",volatile", is_privileged ? "" : ",userxattr");
  return mkdir(upper.c_str(), 0777) == 0 && mkdir(work.c_str(), 0777) == 0 &&
         mount("overlay", here.c_str(), "overlay", 0, options.c_str()) == 0 &&
         chdir(here.c_str()) == 0;
}

}  // namespace shunt::lab
