#include "tools/lab/problems/workplace.h"

#include <chrono>
#include <filesystem>
#include <thread>
#include <utility>

#include "engine/status_macros.h"
#include "io/files.h"
#include "tools/lab/process/overlay.h"
#include "tools/lab/process/scratch_folder.h"

namespace shunt::lab {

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
