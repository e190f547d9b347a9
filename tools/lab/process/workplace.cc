#include "tools/lab/process/workplace.h"

#include <fcntl.h>
#include <mntent.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <thread>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/descriptor.h"
#include "io/files.h"
#include "io/writing.h"
#include "tools/lab/process/scratch_folder.h"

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

// Whether an overlay would show the whole working folder. It would hide what is mounted below.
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

// Where the files that the process wrote are afterwards.
std::string WrittenLayerIn(const std::string& folder) { return folder + "/upper/"; }

}  // namespace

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

Workplace::Workplace(const std::string& picture)
    : picture_(picture.empty() ? ""
                               : std::filesystem::proximate(std::filesystem::absolute(picture))),
      has_overlays_(!picture_.starts_with("../") && CanOverlayWorkingFolder()) {}

absl::StatusOr<Workplace::Visit> Workplace::Run(const Launch& launch) {
  if (has_overlays_) {
    absl::StatusOr<Visit> visit = RunInOverlay(launch);
    if (!absl::IsPermissionDenied(visit.status())) return visit;
    has_overlays_ = false;
  }
  return RunInTurn(launch);
}

absl::StatusOr<Workplace::Visit> Workplace::RunInOverlay(Launch launch) const {
  ScratchFolder layers;
  SHUNT_ASSIGN_OR_RETURN(launch.overlay, layers.Path());
  SHUNT_ASSIGN_OR_RETURN(Execution execution, Execute(launch));
  return Visit{std::move(execution),
               picture_.empty()
                   ? ""
                   : io::ReadBytes(WrittenLayerIn(launch.overlay) + picture_).value_or("")};
}

absl::StatusOr<Workplace::Visit> Workplace::RunInTurn(const Launch& launch) {
  // A file's time is no finer than the kernel's tick.
  constexpr auto kLongestTick = std::chrono::milliseconds(10);
  const std::lock_guard turn(turn_);
  // Other shards and Slurm's tasks take turns too. Where this file cannot be made, neither can a
  // scorer's.
  const absl::StatusOr<io::Descriptor> lock = io::Lock(".shunt-scorer.lock");
  if (*launch.cancelled) return Visit{{Execution::End::kCancelled}};
  const int64_t drawn = io::TimeOfChange(picture_);
  if (drawn != 0) std::this_thread::sleep_for(kLongestTick);
  SHUNT_ASSIGN_OR_RETURN(Execution execution, Execute(launch));
  const bool is_new = io::TimeOfChange(picture_) != drawn;
  return Visit{std::move(execution), is_new ? io::ReadBytes("./" + picture_).value_or("") : ""};
}

}  // namespace shunt::lab
