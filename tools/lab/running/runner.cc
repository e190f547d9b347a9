#include "tools/lab/running/runner.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/fingerprint.h"
#include "tools/lab/process/machine.h"
#include "tools/lab/running/slurm.h"

namespace shunt::lab {
namespace {

io::TextFields LimitsAsTyped(const Allowance& limits) {
  const auto or_none = [](const auto& limit) { return limit ? absl::StrCat(*limit) : "none"; };
  return {{"time-limit", or_none(limits.EffectiveSeconds())},
          {"work-limit", or_none(limits.work)},
          {"memory-limit", limits.memory_mb ? or_none(limits.memory_mb) : ""},
          {"threads", absl::StrCat(limits.threads)},
          {"seed", absl::StrCat(limits.seed)}};
}

}  // namespace

int Runner::parallel() const {
  return plan_.jobs.value_or(std::max(UsableCores() / plan_.limits.threads, 1));
}

absl::Status Runner::ReadFolder() {
  if (folder_.path().empty()) {
    SHUNT_ASSIGN_OR_RETURN(folder_, io::RunFolder::OpenOrCreate(plan_.folder, problem_.plan(),
                                                                LimitsAsTyped(plan_.limits)));
  }
  SHUNT_ASSIGN_OR_RETURN(origin_, Origin::Of(folder_));
  SHUNT_RETURN_IF_ERROR(
      folder_.ReadNew([this](io::RunRecord run) { Add(std::move(run)); }, observer_.warn));
  results_.Settle();
  return absl::OkStatus();
}

// Logs cannot be corrupted even without this. It keeps two processes from making the same runs.
absl::Status Runner::LockFolder() {
  const auto lock = [this](const std::string& name, bool shared) -> absl::Status {
    const auto on_wait = [this] {
      WarnOnce(plan_.folder + " is in use; waiting for the other process");
    };
    SHUNT_ASSIGN_OR_RETURN(locks_.emplace_back(),
                           io::Lock(std::filesystem::path(plan_.folder) / name, shared, on_wait));
    return absl::OkStatus();
  };
  SHUNT_RETURN_IF_ERROR(lock(".lock", plan_.shard.has_value()));
  if (plan_.shard) {
    SHUNT_RETURN_IF_ERROR(
        lock(absl::StrCat(".shard-", plan_.shard->index + 1, "-of-", plan_.shard->count, ".lock"),
             false));
  }
  return ReadFolder();
}

void Runner::Add(io::RunRecord run) {
  const int solver = results_.NumberOf(std::move(run.solver), origin_);
  const int puzzle = results_.NumberOf(std::move(run.puzzle));
  logged_cases_[results_.cases()[puzzle].name] = puzzle;
  if (ShowsScorerWorks(run.measurement))
    judges_that_scored_.insert(results_.solvers()[solver].about.judge);
  results_.Add(solver, puzzle, std::move(run.measurement));
}

void Runner::WarnOnce(const std::string& warning) {
  if (warnings_.insert(warning).second) observer_.warn(warning);
}

int Runner::AddCase(const CaseSource& source, io::CaseRecord record) {
  PlannedCase planned{source, record.fingerprint};
  const int puzzle = added_cases_[source.name] = results_.NumberOf(std::move(record));
  if (const auto logged = logged_cases_.find(source.name);
      logged != logged_cases_.end() && logged->second != puzzle)
    WarnOnce(source.name + " has changed; the runs on its other versions are not reused");
  cases_[puzzle] = std::move(planned);
  so_far_.cases.push_back(puzzle);
  return puzzle;
}

absl::StatusOr<int> Runner::LoadCase(const CaseSource& source) {
  if (added_cases_.contains(source.name)) return added_cases_.at(source.name);
  if (observer_.interrupts.cancelled) return absl::Status(kInterrupted, "interrupted");
  SHUNT_ASSIGN_OR_RETURN(Case loaded, problem_.Load(source));
  return AddCase(source, std::move(loaded.record));
}

int Runner::CaseWithoutLoading(const std::string& name) {
  if (added_cases_.contains(name)) return added_cases_.at(name);
  return logged_cases_.contains(name) ? logged_cases_.at(name) : results_.NumberOf({name});
}

size_t Runner::CountUnrun(int solver, std::span<const int> cases) const {
  return std::ranges::count_if(
      cases, [&](int puzzle) { return results_.Find(solver, puzzle) == nullptr; });
}

absl::Status Runner::FindBuild(Entrant& entrant) {
  if (entrant.is_command()) {
    SHUNT_ASSIGN_OR_RETURN(entrant.build,
                           sources_.Of({entrant.Filled(), problem_.scorer()}, plan_.watched));
  }
  entrant.record.build =
      entrant.is_command() ? entrant.build.fingerprint : sources_.FingerprintOf(kOwnProgram);
  return absl::OkStatus();
}

absl::StatusOr<std::string> Runner::Judge(Sources& sources) const {
  const ProblemPlan& problem = problem_.plan();
  if (problem.objective.counts_moves()) return "";
  SHUNT_ASSIGN_OR_RETURN(const Build scorer, sources.Of({problem_.scorer()}, {}));
  return io::Fingerprint(absl::StrCat(scorer.fingerprint, JoinWords(problem_.scorer()), "\n",
                                      static_cast<int>(problem.score_from), problem.score_pattern));
}

absl::StatusOr<int> Runner::Enter(Entrant entrant, bool respell) {
  SHUNT_RETURN_IF_ERROR(FindBuild(entrant));
  io::SolverRecord& record = entrant.record;
  const bool is_fresh = std::ranges::any_of(
      plan_.fresh, [&](const std::string& name) { return entrant.IsCalled(name); });
  for (int number = 0; !entrant.is_command() && number < std::ssize(results_.solvers()); ++number) {
    const io::SolverRecord& other = results_.solvers()[number];
    if (other.identity != record.identity) continue;
    if (entrants_.contains(number)) return number;
    if (other.build == record.build) {
      record.generation = std::max(record.generation, other.generation + (is_fresh ? 1 : 0));
    } else {
      WarnOnce(plan_.folder +
               " has runs from a different build of shunt; they are kept, but not reused");
    }
  }
  const int number = results_.NumberOf(record, origin_);
  if (respell) results_.Respell(number, {record.spec, record.name, record.parameters});
  if (entrants_.try_emplace(number, std::move(entrant)).second) so_far_.solvers.push_back(number);
  return number;
}

// Case by case, with the solvers taking turns to go first, so that none gets a cooler machine or a
// warmer cache.
std::vector<Job> Runner::Missing(const Selection& selection, Shard shard) const {
  std::vector<Job> jobs;
  const size_t solvers = selection.solvers.size();
  for (size_t index = shard.index; index < selection.cases.size(); index += shard.count) {
    const int puzzle = selection.cases[index];
    for (size_t turn = 0; turn < solvers * plan_.repeats; ++turn) {
      const int repeat = static_cast<int>(turn / solvers);
      const int solver = selection.solvers[(index / shard.count + repeat + turn) % solvers];
      // Another shard's case may not have been loaded. Its jobs are only counted.
      if (entrants_.contains(solver) && results_.Find(solver, puzzle, repeat) == nullptr)
        jobs.push_back({&entrants_.at(solver),
                        cases_.contains(puzzle) ? &cases_.at(puzzle) : nullptr, repeat});
    }
  }
  return jobs;
}

void Runner::Ask(const Selection& selection) {
  for (const int solver : selection.solvers) {
    for (const int puzzle : selection.cases) {
      if (!asked_.emplace(solver, puzzle).second) continue;
      if (plan_.retries_failures && entrants_.contains(solver))
        results_.ForgetFailures(solver, puzzle);
      counts_.reused += std::ssize(results_.RunsOf(solver, puzzle, plan_.repeats));
    }
  }
}

absl::Status Runner::Ensure(const Selection& selection) {
  if (locks_.empty()) SHUNT_RETURN_IF_ERROR(LockFolder());
  const Shard shard = plan_.shard.value_or(Shard());
  Ask(selection);
  if (const std::vector<Job> jobs = Missing(selection, shard); !jobs.empty()) {
    const absl::Status status = plan_.sbatch_options ? RunOnSlurm(selection, shard) : RunHere(jobs);
    counts_.made += static_cast<int>(jobs.size() - Missing(selection, shard).size());
    SHUNT_RETURN_IF_ERROR(status);
  }
  if (!plan_.shard) return absl::OkStatus();
  SHUNT_RETURN_IF_ERROR(ReadFolder());
  const size_t left = Missing(selection, {}).size();
  if (left == 0) return absl::OkStatus();
  return {kLeftToOtherShards,
          absl::StrCat("this shard is done; ", left, " runs are left to the others")};
}

Workload Runner::WorkloadOf(std::span<const Job> jobs) {
  return {plan_, problem_, sources_, judges_that_scored_.contains(Judge().value_or("")), jobs};
}

absl::Status Runner::RunHere(std::span<const Job> jobs) {
  if (const int threads = plan_.jobs.value_or(1) * plan_.limits.threads; threads > UsableCores()) {
    WarnOnce(absl::StrCat("jobs times threads is ", threads, ", but there are ", UsableCores(),
                          " cores: runs will be slower, and may time out"));
  }
  size_t done = 0;
  observer_.progress(results_, so_far_, done, jobs.size());
  return WorkloadOf(jobs).Run(parallel(), folder_, observer_.interrupts, [&](io::RunRecord run) {
    if (!plan_.problem.picture.empty() && run.measurement.value &&
        run.measurement.kept.picture_bytes() == 0)
      WarnOnce("the scorer wrote no " + plan_.problem.picture + " of at most 16 MB for some runs");
    Add(std::move(run));
    observer_.progress(results_, so_far_, ++done, jobs.size());
  });
}

absl::Status Runner::RunOnSlurm(const Selection& selection, Shard shard) {
  const Slurm slurm(plan_, observer_.interrupts.cancelled,
                    [this](const std::string& warning) { WarnOnce(warning); });
  const size_t total = Missing(selection, shard).size();
  const auto catch_up = [&]() -> absl::Status {
    SHUNT_RETURN_IF_ERROR(ReadFolder());
    observer_.progress(results_, so_far_, total - Missing(selection, shard).size(), total);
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
        seconds_each || plan_.jobs ? jobs.size() : Slurm::PilotSize(plan_.limits, jobs.size());
    is_pilot = pilot < jobs.size();
    jobs.resize(pilot);
    SHUNT_RETURN_IF_ERROR(slurm.Submit(WorkloadOf(jobs), seconds_each));
    SHUNT_RETURN_IF_ERROR(slurm.AwaitTasks(catch_up));
    is_pilot = is_pilot && results_.SlowestMeanSeconds(selection.solvers);
  }
  const size_t lost = Missing(selection, shard).size();
  if (lost == 0) return absl::OkStatus();
  return {kRunsLost, absl::StrCat(lost, " runs were lost or cancelled on Slurm (see ", plan_.folder,
                                  "/slurm)")};
}

}  // namespace shunt::lab
