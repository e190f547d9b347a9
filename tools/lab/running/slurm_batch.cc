#include "tools/lab/running/slurm_batch.h"

#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/json.h"
#include "io/stored/fingerprint.h"
#include "io/writing.h"

namespace shunt::lab {
namespace {

using io::Json;

constexpr int kBatchFormat = 3;

// Specs and paths may hold any bytes, and JSON may not.
std::string Unescaped(const Json& text) {
  std::string bytes;
  absl::CUnescape(text.get<std::string>(), &bytes);
  return bytes;
}

Json PlanToJson(const Plan& plan) {
  return {{"has_files", plan.problem.has_files},
          {"score_pattern", plan.problem.score_pattern},
          {"score_from", plan.problem.score_from},
          {"least_score", io::OrNull(plan.problem.least_score)},
          {"picture", plan.problem.picture},
          {"seconds", io::OrNull(plan.limits.seconds)},
          {"work", io::OrNull(plan.limits.work)},
          {"threads", plan.limits.threads},
          {"seed", plan.limits.seed},
          {"memory_mb", io::OrNull(plan.limits.memory_mb)},
          {"discards_outputs", plan.discards_outputs},
          {"watched", plan.watched}};
}

Plan PlanIn(const Json& json, const io::RunFolder& folder) {
  return {
      .problem = {folder.problem(), json.at("has_files"), json.at("score_pattern"),
                  json.at("score_from"), io::UnlessNull<double>(json.at("least_score")),
                  json.at("picture")},
      .limits = {{io::UnlessNull<double>(json.at("seconds")),
                  io::UnlessNull<int64_t>(json.at("work")), json.at("threads"), json.at("seed")},
                 io::UnlessNull<double>(json.at("memory_mb"))},
      .discards_outputs = json.at("discards_outputs"),
      .watched = json.at("watched").get<Words>()};
}

Json EntrantToJson(const Entrant& entrant, Sources& sources) {
  const io::SolverRecord& record = entrant.record;
  Json json = {{"spec", absl::CEscape(entrant.spec)},
               {"parameters", record.parameters},
               {"name", record.name},
               {"build", record.build},
               {"generation", record.generation},
               {"version", record.version},
               {"build_folder", absl::CEscape(entrant.build_folder)},
               {"files", Json::object()}};
  for (const std::string& file : entrant.build.files)
    json["files"][file] = sources.FingerprintOf(file);
  return json;
}

// A node may have its own copy of an interpreter, so its runs are logged under the submitter's
// build. But a file that differs and is newer than the batch has been rebuilt since.
absl::StatusOr<Entrant> EntrantIn(const Json& json, int64_t batch_time, const Workload& workload) {
  SHUNT_ASSIGN_OR_RETURN(const Entrant typed,
                         Entrant::Parse(Unescaped(json.at("spec")), workload.problem));
  SHUNT_ASSIGN_OR_RETURN(Entrant entrant, typed.With(json.at("parameters")));
  entrant.record.name = json.at("name");
  entrant.record.build = json.at("build");
  entrant.record.generation = json.at("generation");
  entrant.record.version = json.at("version");
  entrant.build_folder = Unescaped(json.at("build_folder"));
  for (const auto& file : json.at("files").items()) {
    if (TimeOfChange(file.key()) >= batch_time) workload.sources.Expect(file.key(), file.value());
  }
  if (!entrant.is_command()) return entrant;
  SHUNT_ASSIGN_OR_RETURN(
      entrant.build,
      workload.sources.Of({entrant.Filled(), workload.problem.scorer()}, workload.plan.watched));
  return entrant;
}

absl::Status RunShare(const std::string& path, const Json& batch, int task,
                      const Interrupts& interrupts) {
  SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder, io::RunFolder::Open(Unescaped(batch.at("folder"))));
  const Plan plan = PlanIn(batch.at("plan"), folder);
  SHUNT_ASSIGN_OR_RETURN(const std::unique_ptr<Problem> problem, Problem::Make(plan.problem));
  Sources sources;
  Workload workload{plan, *problem, sources, batch.at("scorer_works")};
  std::vector<Entrant> entrants;
  for (const Json& solver : batch.at("solvers")) {
    SHUNT_ASSIGN_OR_RETURN(entrants.emplace_back(),
                           EntrantIn(solver, TimeOfChange(path), workload));
  }

  folder.Tag(absl::StrCat("-", io::Fingerprint(path), "-", task));
  std::set<std::tuple<std::string, std::string, int>> logged;
  SHUNT_RETURN_IF_ERROR(folder.ReadNew(
      [&](const io::RunRecord& run) {
        logged.emplace(run.solver.Key(), run.puzzle.name, run.measurement.repeat);
      },
      [](const std::string& /*warning*/) {}));

  const Json& all = batch.at("jobs");
  const size_t tasks = std::max(batch.at("tasks").get<size_t>(), size_t{1});
  std::deque<PlannedCase> cases;
  std::vector<Job> jobs;
  for (size_t index = all.size() * task / tasks; index < all.size() * (task + 1) / tasks; ++index) {
    const Json& entry = all.at(index);
    const Job job{
        &entrants.at(entry.at(0)),
        &cases.emplace_back(PlannedCase{{entry.at(1), Unescaped(entry.at(2))}, entry.at(3)}),
        entry.at(4)};
    if (!logged.contains({job.entrant->record.Key(), job.puzzle->name, job.repeat}))
      jobs.push_back(job);
  }
  workload.jobs = jobs;
  return workload.Run(1, folder, interrupts, [](const io::RunRecord& /*run*/) {});
}

}  // namespace

// Jobs come case by case, so consecutive ones keep the solvers interleaved within each task.
absl::Status WriteBatch(const std::string& path, const Workload& workload,
                        const std::string& folder, int tasks) {
  std::map<const Entrant*, size_t> numbers;
  Json solvers;
  Json jobs;
  for (const Job& job : workload.jobs) {
    const auto [entry, is_new] = numbers.try_emplace(job.entrant, numbers.size());
    if (is_new) {
      SHUNT_RETURN_IF_ERROR(workload.sources.CountRewrites(job.entrant->build).status());
      solvers.push_back(EntrantToJson(*job.entrant, workload.sources));
    }
    const std::string file =
        job.puzzle->path.empty() ? "" : std::filesystem::absolute(job.puzzle->path);
    jobs.push_back(Json::array({entry->second, job.puzzle->name, absl::CEscape(file),
                                job.puzzle->fingerprint, job.repeat}));
  }
  return io::WriteFile(path, io::ToLine({{"format", kBatchFormat},
                                         {"folder", absl::CEscape(folder)},
                                         {"plan", PlanToJson(workload.plan)},
                                         {"scorer_works", workload.scorer_works},
                                         {"tasks", tasks},
                                         {"solvers", std::move(solvers)},
                                         {"jobs", std::move(jobs)}}));
}

absl::Status RunSlurmTask(const std::string& path, int task, const Interrupts& interrupts) {
  absl::Status status;
  SHUNT_RETURN_IF_ERROR(io::ReadVersioned(path, kBatchFormat, [&](const Json& batch) {
    status = RunShare(path, batch, task, interrupts);
  }));
  return status;
}

}  // namespace shunt::lab
