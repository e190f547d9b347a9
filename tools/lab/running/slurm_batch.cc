#include "tools/lab/running/slurm_batch.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/json.h"
#include "io/stored/fingerprint.h"
#include "io/writing.h"

namespace shunt::lab {
namespace {

using io::Json;

constexpr int kBatchFormat = 2;

// Specs may hold any bytes, and JSON may not.
std::string Unescaped(const Json& text) {
  std::string bytes;
  absl::CUnescape(text.get<std::string>(), &bytes);
  return bytes;
}

Json DescribeSolver(const Entrant& entrant) {
  const io::SolverRecord& record = entrant.record();
  Json solver = {{"spec", absl::CEscape(entrant.source().spec)},
                 {"parameters", record.parameters},
                 {"name", record.name},
                 {"build", record.build},
                 {"generation", record.generation},
                 {"files", Json::object()}};
  for (const Build::File& file : entrant.build().files)
    solver["files"][file.path] = file.fingerprint;
  return solver;
}

// A node may have its own copy of an interpreter, so its runs are logged under the submitter's
// build. But a file that differs and is newer than the batch has been rebuilt since.
absl::StatusOr<Entrant> ReadSolver(const Json& solver, const Stamp& batch, const Problem& problem,
                                   Builds& builds) {
  SHUNT_ASSIGN_OR_RETURN(Entrant entrant, Entrant::Parse(Unescaped(solver.at("spec")), problem,
                                                         builds, solver.at("parameters")));
  for (const auto& file : solver.at("files").items()) {
    if (file.value() != builds.FingerprintOf(file.key()) &&
        Stamp::Of(file.key()).changed_ns >= batch.changed_ns) {
      return absl::CancelledError(file.key() + " has changed, which makes a new build");
    }
  }
  entrant.record().name = solver.at("name");
  entrant.record().build = solver.at("build");
  entrant.record().generation = solver.at("generation");
  return entrant;
}

absl::Status RunShare(const std::string& path, const Json& batch, int task,
                      const Interrupts& interrupts) {
  SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder, io::RunFolder::Open(batch.at("folder")));
  SHUNT_ASSIGN_OR_RETURN(const std::unique_ptr<Problem> problem,
                         Problem::Make(folder.settings(), batch.at("cases")));
  Builds builds(folder.path(), problem->scorer(), batch.at("watched"));
  Allowance allowance{{.threads = batch.at("threads"), .seed = batch.at("seed")}};
  if (batch.contains("seconds")) allowance.seconds = batch["seconds"].get<double>();
  if (batch.contains("work")) allowance.work = batch["work"].get<int64_t>();
  if (batch.contains("memory_mb")) allowance.memory_mb = batch["memory_mb"].get<double>();
  std::vector<Entrant> entrants;
  for (const Json& solver : batch.at("solvers")) {
    SHUNT_ASSIGN_OR_RETURN(Entrant entrant, ReadSolver(solver, Stamp::Of(path), *problem, builds));
    entrants.push_back(std::move(entrant));
  }

  folder.Tag(absl::StrCat("-", io::Fingerprint(path), "-", task));
  std::set<std::tuple<std::string, std::string, int>> logged;
  SHUNT_RETURN_IF_ERROR(folder.ReadNew(
      [&](const io::RunRecord& run) {
        logged.emplace(run.solver.identity, run.puzzle.name, run.measurement.repeat);
      },
      [](const std::string& /*warning*/) {}));
  const Json& all = batch.at("jobs");
  const size_t tasks = std::max(batch.at("tasks").get<size_t>(), size_t{1});
  std::deque<io::CaseRecord> cases;
  std::vector<Job> jobs;
  for (size_t index = all.size() * task / tasks; index < all.size() * (task + 1) / tasks; ++index) {
    const Json& entry = all.at(index);
    const Job job{&entrants.at(entry.at(0)),
                  &cases.emplace_back(io::CaseRecord{entry.at(1), entry.at(2)}), entry.at(3)};
    if (!logged.contains({job.entrant->record().identity, job.puzzle->name, job.repeat}))
      jobs.push_back(job);
  }
  return Workload{*problem, builds, allowance, batch.at("keeps_outputs"), batch.at("scorer_works"),
                  jobs}
      .Run(1, folder, interrupts, [](const io::RunRecord& /*run*/) {});
}

}  // namespace

// Jobs come case by case, so consecutive ones keep the solvers interleaved within each task.
absl::Status WriteBatch(const std::string& path, const Workload& workload,
                        const std::string& folder, const std::string& cases_folder, int tasks) {
  const Allowance& allowance = workload.allowance;
  Json batch = {
      {"format", kBatchFormat},
      {"folder", folder},
      {"cases", cases_folder.empty() ? "" : std::filesystem::absolute(cases_folder).string()},
      {"watched", workload.builds.watched()},
      {"keeps_outputs", workload.keeps_outputs},
      {"scorer_works", workload.scorer_works},
      {"threads", allowance.threads},
      {"seed", allowance.seed},
      {"tasks", tasks}};
  if (allowance.seconds) batch["seconds"] = *allowance.seconds;
  if (allowance.work) batch["work"] = *allowance.work;
  if (allowance.memory_mb) batch["memory_mb"] = *allowance.memory_mb;
  std::map<const Entrant*, size_t> numbers;
  Json solvers;
  Json jobs;
  for (const Job& job : workload.jobs) {
    const auto [entry, is_new] = numbers.try_emplace(job.entrant, numbers.size());
    if (is_new) {
      SHUNT_RETURN_IF_ERROR(workload.builds.CheckUnchanged(job.entrant->build()));
      solvers.push_back(DescribeSolver(*job.entrant));
    }
    jobs.push_back(
        Json::array({entry->second, job.puzzle->name, job.puzzle->fingerprint, job.repeat}));
  }
  batch["solvers"] = std::move(solvers);
  batch["jobs"] = std::move(jobs);
  return io::WriteFile(path, io::ToLine(batch));
}

absl::Status RunSlurmTask(const std::string& path, int task, const Interrupts& interrupts) {
  absl::Status status;
  SHUNT_RETURN_IF_ERROR(io::ReadVersioned(path, kBatchFormat, [&](const Json& batch) {
    status = RunShare(path, batch, task, interrupts);
  }));
  return status;
}

}  // namespace shunt::lab
