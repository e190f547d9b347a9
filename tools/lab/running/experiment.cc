#include "tools/lab/running/experiment.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "tools/lab/process/machine.h"
#include "tools/lab/running/slurm.h"

namespace shunt::lab {
namespace {

// Under the names of the flags that set them.
io::TextFields SettingsOf(const Setup& setup) {
  const Allowance& limits = setup.limits;
  const auto or_none = [](const auto& limit) { return limit ? absl::StrCat(*limit) : "none"; };
  io::TextFields settings = setup.problem;
  settings.insert({{"time-limit", or_none(limits.EffectiveSeconds())},
                   {"work-limit", or_none(limits.work)},
                   {"threads", absl::StrCat(limits.threads)},
                   {"seed", absl::StrCat(limits.seed)}});
  if (limits.memory_mb) settings["memory-limit"] = or_none(limits.memory_mb);
  return settings;
}

}  // namespace

Experiment::Experiment(Setup setup, const Problem& problem, Builds& builds, io::RunFolder folder,
                       Observer observer)
    : setup_(std::move(setup)),
      problem_(problem),
      builds_(builds),
      folder_(std::move(folder)),
      observer_(std::move(observer)),
      limits_(LimitsAmong(folder_.settings())),
      results_(io::Objective::Of(folder_.settings())) {}

absl::StatusOr<std::unique_ptr<Experiment>> Experiment::Open(Setup setup, const Problem& problem,
                                                             Builds& builds,
                                                             std::vector<io::CaseRecord> cases,
                                                             Observer observer) {
  SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder,
                         io::RunFolder::OpenOrCreate(setup.folder, SettingsOf(setup)));
  const int cores = UsableCores();
  if (const int threads = setup.jobs.value_or(1) * setup.limits.threads;
      threads > cores && !setup.sbatch_options) {
    observer.warn(absl::StrCat("jobs times threads is ", threads, ", but there are ", cores,
                               " cores: runs will be slower, and may time out"));
  }
  std::unique_ptr<Experiment> experiment(
      new Experiment(std::move(setup), problem, builds, std::move(folder), std::move(observer)));
  experiment->case_count_ = static_cast<int>(cases.size());
  for (io::CaseRecord& puzzle : cases) experiment->results_.NumberOf(std::move(puzzle));
  SHUNT_RETURN_IF_ERROR(experiment->LockFolder());
  SHUNT_RETURN_IF_ERROR(experiment->ReadLogs());
  experiment->WarnOfChangedCases();
  return experiment;
}

int Experiment::parallel() const {
  return setup_.jobs.value_or(std::max(UsableCores() / setup_.limits.threads, 1));
}

std::vector<int> Experiment::entered() const {
  std::vector<int> solvers;
  solvers.reserve(entrants_.size());
  for (const auto& [solver, entrant] : entrants_) solvers.push_back(solver);
  return solvers;
}

// Logs cannot be corrupted even without this. It keeps two processes from making the same runs.
absl::Status Experiment::LockFolder() {
  const auto lock = [this](const std::string& name, bool shared) -> absl::Status {
    const auto on_wait = [this] {
      observer_.warn(setup_.folder + " is in use; waiting for the other process");
    };
    SHUNT_ASSIGN_OR_RETURN(locks_.emplace_back(),
                           io::Lock(std::filesystem::path(setup_.folder) / name, shared, on_wait));
    return absl::OkStatus();
  };
  SHUNT_RETURN_IF_ERROR(lock(".lock", setup_.shard.has_value()));
  if (!setup_.shard) return absl::OkStatus();
  return lock(
      absl::StrCat(".shard-", setup_.shard->index + 1, "-of-", setup_.shard->count, ".lock"),
      false);
}

absl::Status Experiment::ReadLogs() {
  return folder_.ReadNew([this](io::RunRecord run) { Add(std::move(run)); }, observer_.warn);
}

void Experiment::Add(io::RunRecord run) {
  if (ShowsScorerWorks(run.measurement)) builds_that_scored_.insert(run.solver.build);
  const int solver = results_.NumberOf(std::move(run.solver), limits_);
  results_.Add(solver, results_.NumberOf(std::move(run.puzzle)), std::move(run.measurement));
}

void Experiment::WarnOnce(const std::string& warning) {
  if (!warning.empty() && warnings_.insert(warning).second) observer_.warn(warning);
}

void Experiment::WarnOfChangedCases() const {
  std::set<absl::string_view> others;
  for (size_t puzzle = case_count_; puzzle < results_.cases().size(); ++puzzle)
    others.insert(results_.cases()[puzzle].name);
  for (int puzzle = 0; puzzle < case_count_; ++puzzle) {
    const std::string& name = results_.cases()[puzzle].name;
    if (others.contains(name))
      observer_.warn(name + " has changed; the runs on its old version are not reused");
  }
}

int Experiment::Enter(Entrant entrant, bool respell) {
  io::SolverRecord& record = entrant.record();
  for (const auto& [number, other] : entrants_) {
    if (other.record().identity == record.identity && other.record().build == record.build)
      return number;
  }
  const auto is_fresh = [&](const std::string& name) { return entrant.source().Is(name); };
  const int step = std::ranges::any_of(setup_.fresh, is_fresh) ? 1 : 0;
  for (const io::SolverRecord& other : results_.solvers()) {
    if (other.identity != record.identity) continue;
    if (other.build == record.build) {
      record.generation = std::max(record.generation, other.generation + step);
    } else {
      WarnOnce(setup_.folder + " has runs from a different build; they are kept, but not reused");
    }
  }
  for (const std::string& warning : builds_.TakeWarnings()) WarnOnce(warning);
  const int number = results_.NumberOf(record, limits_);
  if (respell) results_.Respell(number, record);
  for (int puzzle = 0; puzzle < case_count_ && setup_.retries_failures; ++puzzle)
    results_.ForgetFailures(number, puzzle);
  entrants_.try_emplace(number, std::move(entrant));
  return number;
}

// Case by case, with the solvers taking turns to go first, so that none gets a cooler machine or a
// warmer cache.
std::vector<Job> Experiment::Missing(const Selection& selection, Shard shard) const {
  std::vector<Job> jobs;
  const size_t solvers = selection.solvers.size();
  for (size_t index = shard.index; index < selection.cases.size(); index += shard.count) {
    const int puzzle = selection.cases[index];
    for (size_t turn = 0; turn < solvers * setup_.repeats; ++turn) {
      const int repeat = static_cast<int>(turn / solvers);
      const int solver = selection.solvers[(index / shard.count + repeat + turn) % solvers];
      if (results_.Find(solver, puzzle, repeat) == nullptr)
        jobs.push_back({&entrants_.at(solver), &results_.cases()[puzzle], repeat});
    }
  }
  return jobs;
}

void Experiment::CountReused(const Selection& selection) {
  for (const int solver : selection.solvers) {
    for (const int puzzle : selection.cases) {
      if (asked_.emplace(solver, puzzle).second)
        counts_.reused += std::ssize(results_.RunsOf(solver, puzzle, setup_.repeats));
    }
  }
}

absl::Status Experiment::Ensure(const Selection& selection) {
  const Shard shard = setup_.shard.value_or(Shard());
  CountReused(selection);
  if (const std::vector<Job> jobs = Missing(selection, shard); !jobs.empty()) {
    const absl::Status status =
        setup_.sbatch_options ? RunOnSlurm(selection, shard) : RunHere(jobs);
    counts_.made += static_cast<int>(jobs.size() - Missing(selection, shard).size());
    SHUNT_RETURN_IF_ERROR(status);
  }
  if (!setup_.shard) return absl::OkStatus();
  SHUNT_RETURN_IF_ERROR(ReadLogs());
  const size_t left = Missing(selection, {}).size();
  return left == 0 ? absl::OkStatus()
                   : absl::OutOfRangeError(absl::StrCat("this shard is done; ", left,
                                                        " runs are left to the others"));
}

Workload Experiment::WorkloadOf(std::span<const Job> jobs) const {
  // The scorer's files are part of each build.
  const bool scorer_works = std::ranges::any_of(entrants_, [this](const auto& entry) {
    return builds_that_scored_.contains(entry.second.record().build);
  });
  return {problem_, builds_, setup_.limits, setup_.keeps_outputs, scorer_works, jobs};
}

absl::Status Experiment::RunHere(std::span<const Job> jobs) {
  size_t done = 0;
  observer_.progress(done, jobs.size());
  return WorkloadOf(jobs).Run(parallel(), folder_, observer_.interrupts, [&](io::RunRecord run) {
    Add(std::move(run));
    observer_.progress(++done, jobs.size());
  });
}

absl::Status Experiment::RunOnSlurm(const Selection& selection, Shard shard) {
  const Slurm slurm(setup_.folder, setup_.sbatch_options.value_or(Words()),
                    observer_.interrupts.cancelled);
  const size_t total = Missing(selection, shard).size();
  const auto catch_up = [&]() -> absl::Status {
    SHUNT_RETURN_IF_ERROR(ReadLogs());
    observer_.progress(total - Missing(selection, shard).size(), total);
    return absl::OkStatus();
  };
  // A command that was killed may have left tasks running.
  SHUNT_RETURN_IF_ERROR(slurm.AwaitTasks(catch_up));
  // The first array may be a pilot, which shows how long runs take.
  for (bool is_pilot = true; is_pilot;) {
    std::vector<Job> jobs = Missing(selection, shard);
    if (jobs.empty()) break;
    const std::optional<double> seconds_each = results_.SlowestMeanSeconds(selection.solvers);
    const size_t pilot =
        seconds_each || setup_.jobs ? jobs.size() : Slurm::PilotSize(setup_.limits, jobs.size());
    is_pilot = pilot < jobs.size();
    jobs.resize(pilot);
    SHUNT_RETURN_IF_ERROR(
        slurm.Submit(WorkloadOf(jobs), setup_.cases_folder, setup_.jobs, seconds_each));
    SHUNT_RETURN_IF_ERROR(slurm.AwaitTasks(catch_up));
    is_pilot = is_pilot && results_.SlowestMeanSeconds(selection.solvers);
  }
  const size_t lost = Missing(selection, shard).size();
  if (lost == 0) return absl::OkStatus();
  return absl::CancelledError(
      absl::StrCat(lost, " runs were lost or cancelled on Slurm (see ", setup_.folder, "/slurm)"));
}

}  // namespace shunt::lab
