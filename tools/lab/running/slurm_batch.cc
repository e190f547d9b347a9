#include "tools/lab/running/slurm_batch.h"

#include <filesystem>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/fingerprint.h"
#include "io/stored/mapping.h"
#include "io/writing.h"

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& stored, const std::optional<Value>& value) {
    stored = value ? json(*value) : json();
  }
  static void from_json(const json& stored, std::optional<Value>& value) {
    value = stored.is_null() ? std::nullopt : std::optional(stored.get<Value>());
  }
};

namespace shunt::io {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Objective, kind, by_rank, verified)

}  // namespace shunt::io

namespace shunt::lab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemOptions, game, generator_options, generator, scorer,
                                   objective, has_files, score_pattern, score_from, least_score,
                                   picture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Allowance, seconds, work, threads, seed, memory_mb)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, folder, problem, limits, discards_outputs, watched)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Solver, id, name, parameters, typed_spec, build_folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseSource, name, fingerprint, path)

namespace {

constexpr int kBatchFormat = 4;

struct Batch {
  Request request;
  bool scorer_works = false;
  int tasks = 1;
  std::vector<Solver> solvers;
  std::vector<std::pair<std::string, std::string>> files;  // Each has a path and a fingerprint.
  std::vector<std::tuple<size_t, CaseSource, int>> jobs;  // Each has a solver, a case and a repeat.
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Batch, request, scorer_works, tasks, solvers, files, jobs)

// Specs and paths may hold any bytes, and JSON may not, so every text in a batch is escaped.
void RewriteTexts(io::MappedJson& json, bool escapes) {
  if (json.is_structured()) {
    for (io::MappedJson& part : json) RewriteTexts(part, escapes);
  } else if (json.is_string() && escapes) {
    json = absl::CEscape(json.get<std::string>());
  } else if (json.is_string()) {
    absl::CUnescape(json.get<std::string>(), json.get_ptr<std::string*>());
  }
}

absl::StatusOr<Solver> Reparsed(const Solver& sent, const Problem& problem) {
  SHUNT_ASSIGN_OR_RETURN(const Solver typed, Solver::Parse(sent.typed_spec, problem));
  SHUNT_ASSIGN_OR_RETURN(Solver solver, typed.With(sent.parameters));
  solver.id = sent.id;
  solver.name = sent.name;
  solver.build_folder = sent.build_folder;
  return solver;
}

}  // namespace

// Jobs come case by case, so consecutive ones keep the solvers interleaved within each task.
absl::Status WriteBatch(const std::string& path, const Workload& workload,
                        const std::string& folder, int tasks) {
  Batch batch{workload.request, workload.scorer_works, tasks};
  batch.request.folder = folder;
  batch.request.problem = workload.problem.options();
  std::map<const Solver*, size_t> places;
  for (size_t index = 0; index < workload.runs; ++index) {
    auto [solver, source, repeat] = workload.order_at(index);
    const auto [place, is_new] = places.try_emplace(solver, places.size());
    if (is_new) {
      SHUNT_RETURN_IF_ERROR(workload.sources.CountRewrites(*solver).status());
      batch.solvers.push_back(*solver);
    }
    if (!source.path.empty()) source.path = std::filesystem::absolute(source.path);
    batch.jobs.emplace_back(place->second, std::move(source), repeat);
  }
  batch.files = workload.sources.Fingerprints();
  io::MappedJson json = batch;
  RewriteTexts(json, /*escapes=*/true);
  json["format"] = kBatchFormat;
  return io::StoreFile(path, json.dump(-1, ' ', false, io::MappedJson::error_handler_t::replace));
}

absl::Status RunSlurmTask(const std::string& path, int task, const Interrupts& interrupts) {
  Batch batch;
  SHUNT_RETURN_IF_ERROR(io::ReadVersioned(path, kBatchFormat, [&](const io::Json& stored) {
    io::MappedJson json = stored;
    RewriteTexts(json, /*escapes=*/false);
    json.get_to(batch);
  }));
  const Request& request = batch.request;
  SHUNT_ASSIGN_OR_RETURN(const std::unique_ptr<Problem> problem, Problem::Make(request.problem));
  SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder, io::RunFolder::Open(request.folder));
  // A folder that had no runs may have been given other settings while the task waited.
  SHUNT_RETURN_IF_ERROR(folder.CheckSettings(request.problem, request.limits.AsTyped()));
  // A node may have its own copy of an interpreter, so its runs are logged under the submitter's
  // build. But a file that differs and is newer than the batch has been rebuilt since.
  Sources sources(*problem, request.watched);
  for (const auto& [file, fingerprint] : batch.files) {
    if (io::TimeOfChange(file) >= io::TimeOfChange(path)) sources.Expect(file, fingerprint);
  }
  for (Solver& solver : batch.solvers) {
    SHUNT_ASSIGN_OR_RETURN(solver, Reparsed(solver, *problem));
  }

  folder.Tag(absl::StrCat("-", io::Fingerprint(path), "-", task));
  absl::flat_hash_set<std::tuple<io::SolverId, std::string, int>> logged;
  SHUNT_RETURN_IF_ERROR(folder.ReadNew(
      [&](const io::RunRecord& run) {
        logged.emplace(run.solver.id, run.puzzle.name, run.measurement.repeat);
      },
      [](const std::string& /*warning*/) {}));
  const auto start_of = [&](size_t share) {
    return batch.jobs.size() * share / std::max(batch.tasks, 1);
  };
  std::vector<RunOrder> orders;
  for (size_t index = start_of(task); index < start_of(task + 1); ++index) {
    const auto& [place, source, repeat] = batch.jobs.at(index);
    const Solver& solver = batch.solvers.at(place);
    if (!logged.contains(std::tuple(solver.id, source.name, repeat)))
      orders.push_back({&solver, source, repeat});
  }
  const Workload workload{request,       *problem,
                          sources,       batch.scorer_works,
                          orders.size(), [&](size_t index) { return orders[index]; }};
  return workload.Run(1, folder, interrupts, [](const io::RunRecord& /*run*/) {});
}

}  // namespace shunt::lab
