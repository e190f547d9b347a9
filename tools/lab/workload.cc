#include "tools/lab/workload.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/search/handover.h"
#include "engine/search/status_macros.h"
#include "oneapi/tbb/global_control.h"
#include "oneapi/tbb/task_arena.h"
#include "oneapi/tbb/task_group.h"

namespace shunt::lab {
namespace {

absl::StatusOr<io::RunRecord> RunOne(const Workload& workload, const Job& job,
                                     const std::atomic<bool>& cancelled) {
  SHUNT_ASSIGN_OR_RETURN(CaseSource::Loaded loaded, workload.source.Load(job.puzzle->name));
  if (loaded.record.fingerprint != job.puzzle->fingerprint) {
    return absl::AbortedError(absl::StrCat(job.puzzle->name, " was changed during the experiment"));
  }
  SHUNT_ASSIGN_OR_RETURN(io::Measurement measured,
                         job.entrant->Run(*loaded.puzzle, workload.limits, cancelled));
  return io::RunRecord{std::move(loaded.record), job.entrant->record(), std::move(measured)};
}

}  // namespace

absl::Status Workload::Run(int parallel, io::RunFolder& folder, const std::atomic<bool>& cancelled,
                           absl::FunctionRef<void(io::RunRecord)> on_run) const {
  std::mutex mutex;
  size_t next = 0;
  absl::Status status;
  const auto work = [&] {
    std::unique_lock lock(mutex);
    while (status.ok() && next < jobs.size()) {
      const Job& job = jobs[next++];
      lock.unlock();
      absl::StatusOr<io::RunRecord> run = RunOne(*this, job, cancelled);
      lock.lock();
      const absl::Status logged = run.ok() ? folder.Append(*run) : run.status();
      if (logged.ok()) on_run(*std::move(run));
      status.Update(logged);
    }
  };
  // A job that waits for an outside solver still holds a thread, so there may be more than cores.
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    std::max(parallel * limits.threads, search::AvailableCores()));
  {
    search::Handover handover;
    tbb::task_arena(parallel).execute([&] {
      tbb::task_group group;
      for (int job = 0; job < parallel; ++job) group.run(handover.TaskFor(work));
      group.wait();
    });
  }
  return status;
}

}  // namespace shunt::lab
