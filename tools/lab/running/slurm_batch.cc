// The file that tells the tasks of a Slurm array what to run.

#include <filesystem>
#include <tuple>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/identity.h"
#include "io/stored/mapping.h"
#include "io/writing.h"
#include "tools/lab/running/slurm.h"

namespace shunt::lab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemOptions, game, generator_options, generator, scorer,
                                   objective, has_files, score_pattern, score_from, least_score,
                                   picture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Allowance, seconds, work, threads, seed, memory_mb, grace,
                                   ok_exits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(View, rank_by)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, folder, problem, limits, discards_outputs, watched,
                                   view)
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
absl::Status WriteBatch(const std::string& path, Context& context, const Workload& workload,
                        int tasks) {
  Batch batch{context.request, context.scorer_works, tasks};
  batch.request.folder = std::filesystem::absolute(context.request.folder);
  batch.request.problem = context.problem.options();
  std::map<const Solver*, size_t> places;
  for (size_t index = 0; index < workload.runs; ++index) {
    auto [solver, source, repeat] = workload.order_at(index);
    const auto [place, is_new] = places.try_emplace(solver, places.size());
    if (is_new) {
      SHUNT_RETURN_IF_ERROR(context.sources.CountRewrites(*solver).status());
      batch.solvers.push_back(*solver);
    }
    if (!source.path.empty()) source.path = std::filesystem::absolute(source.path);
    batch.jobs.emplace_back(place->second, std::move(source), repeat);
  }
  batch.files = context.sources.Fingerprints();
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
  Context context{.request = request,
                  .problem = *problem,
                  .observer = {interrupts},
                  .scorer_works = batch.scorer_works};
  SHUNT_ASSIGN_OR_RETURN(context.folder, io::RunFolder::Open(request.folder));
  // A folder that had no runs may have been given other settings while the task waited.
  SHUNT_RETURN_IF_ERROR(context.folder.CheckSettings(request.problem, request.StoredLimits()));
  // A node may have its own copy of an interpreter, so its runs are logged under the submitter's
  // build. But a file that differs and is newer than the batch has been rebuilt since.
  for (const auto& [file, fingerprint] : batch.files) {
    if (io::TimeOfChange(file) >= io::TimeOfChange(path)) context.sources.Expect(file, fingerprint);
  }
  for (Solver& solver : batch.solvers) {
    SHUNT_ASSIGN_OR_RETURN(solver, Reparsed(solver, *problem));
  }

  context.folder.Tag(absl::StrCat("-", io::Fingerprint(path), "-", task));
  absl::flat_hash_set<std::tuple<io::SolverId, std::string, int>> logged;
  SHUNT_RETURN_IF_ERROR(context.folder.ReadNew(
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
  return Workload{orders.size(), [&](size_t index) { return orders[index]; }}.Run(
      context, 1, [](const io::RunRecord& /*run*/) {});
}

}  // namespace shunt::lab
