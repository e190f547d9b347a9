#include "tools/lab/running/runner.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/stored/identity.h"
#include "tools/lab/process/machine.h"
#include "tools/lab/results/scoreboard.h"
#include "tools/lab/running/slurm.h"

namespace shunt::lab {
namespace {

// Whether the present judge has given any verdict in this folder.
bool HasScored(const Context& context) {
  const Results& results = context.results;
  for (int solver = 0; solver < std::ssize(results.solvers()); ++solver) {
    if (results.solvers()[solver].has_other_judge) continue;
    for (int puzzle = 0; puzzle < std::ssize(results.cases()); ++puzzle) {
      const io::Measurement* run = results.Find(solver, puzzle);
      if (run != nullptr && context.ShowsScorerWorks(*run)) return true;
    }
  }
  return false;
}

}  // namespace

int Runner::parallel() const {
  return request_.jobs.value_or(std::max(UsableCores() / request_.limits.threads, 1));
}

int Runner::AddCase(CaseSource source) {
  const std::optional<int> logged = results_.CaseNamed(source.name);
  // A game makes the same case of a seed every time. So that case need not be made before its run,
  // unless it has to be told from a logged case.
  const bool is_confirmed =
      !source.fingerprint.empty() || (!logged && request_.problem.generator.empty());
  std::string path = std::move(source.path);
  const int puzzle = results_.NumberOf(std::move(source));
  if (logged && logged != puzzle) {
    observer_.warn(results_.cases()[puzzle].name +
                   " has changed; the runs on its other versions are not reused");
  }
  if (!path.empty()) paths_[puzzle] = std::move(path);
  if (!is_confirmed) unconfirmed_.insert(puzzle);
  return puzzle;
}

CaseSource Runner::SourceOf(int puzzle) const {
  return {results_.cases()[puzzle], paths_.contains(puzzle) ? paths_.at(puzzle) : ""};
}

absl::Status Runner::ConfirmCases(std::span<int> cases, io::Shard shard) {
  for (size_t place = shard.index; place < cases.size(); place += shard.count) {
    if (unconfirmed_.erase(cases[place]) > 0) {
      if (context_.cancelled()) return Interrupted();
      SHUNT_ASSIGN_OR_RETURN(Case loaded,
                             context_.problem.Load(SourceOf(cases[place]), context_.cancelled()));
      cases[place] = AddCase(std::move(loaded));
    }
    so_far_.cases.push_back(cases[place]);
  }
  return absl::OkStatus();
}

int Runner::AddSolver(const PlannedSolver& planned) {
  const int number = results_.NumberOf(planned.solver, context_.folder);
  if (planned.is_typed) results_.Respell(number, planned.solver);
  if (planned.state != PlannedSolver::State::kStored &&
      runnable_.try_emplace(number, planned.solver).second)
    so_far_.solvers.push_back(number);
  return number;
}

absl::StatusOr<int> Runner::AddSetting(Solver setting, bool is_typed) {
  // A strategy may be added again under another spelling, and must not then be made afresh twice.
  for (const auto& [number, solver] : runnable_) {
    if (!setting.is_command() && solver.id.identity == setting.id.identity) return number;
  }
  SHUNT_ASSIGN_OR_RETURN(setting.id.build, context_.sources.BuildOf(setting));
  if (!setting.is_command()) setting.id.version = VersionOfStrategy(setting, request_, results_);
  return AddSolver({std::move(setting), PlannedSolver::State::kReady, is_typed});
}

absl::Status Runner::Ensure(Selection selection) {
  const io::Shard shard = request_.shard.value_or(io::Shard());
  for (const int solver : selection.solvers) {
    for (const int puzzle : selection.cases) {
      if (!asked_.emplace(solver, puzzle).second) continue;
      if (request_.retries_failures && runnable_.contains(solver))
        results_.ForgetFailures(solver, puzzle);
      counts_.reused += std::ssize(results_.RunsOf(solver, puzzle, request_.repeats));
    }
  }
  selection.repeats = request_.repeats;
  std::erase_if(selection.solvers, [this](int solver) { return !runnable_.contains(solver); });
  if (const std::vector<Job> jobs = MissingJobs(results_, selection, shard); !jobs.empty()) {
    const absl::Status status =
        request_.sbatch_options ? RunOnSlurm(selection, shard) : RunHere(jobs);
    counts_.made += static_cast<int>(jobs.size() - MissingJobs(results_, selection, shard).size());
    SHUNT_RETURN_IF_ERROR(status);
  }
  if (!request_.shard) return absl::OkStatus();
  SHUNT_RETURN_IF_ERROR(results_.Read(context_.folder, observer_.warn));
  // Another shard may have found that one of its cases has changed.
  for (int& puzzle : selection.cases)
    puzzle = results_.CaseNamed(results_.cases()[puzzle].name).value_or(puzzle);
  const size_t left = MissingJobs(results_, selection, {}).size();
  if (left == 0) return absl::OkStatus();
  return Stopped(Stop::kLeftToOtherShards,
                 absl::StrCat("this shard is done; ", left, " runs are left to the others"));
}

Workload Runner::WorkloadOf(std::span<const Job> jobs) {
  context_.scorer_works = context_.scorer_works || HasScored(context_);
  const auto order_at = [this, jobs](size_t index) {
    const Job& job = jobs[index];
    return RunOrder{&runnable_.at(job.solver), SourceOf(job.puzzle), job.repeat};
  };
  return {jobs.size(), order_at};
}

absl::Status Runner::RunHere(std::span<const Job> jobs) {
  const int threads = request_.jobs.value_or(1) * request_.limits.threads;
  if (threads > UsableCores()) {
    observer_.warn(absl::StrCat("jobs times threads is ", threads, ", but there are ",
                                UsableCores(), " cores: runs will be slower, and may time out"));
  }
  if (request_.limits.memory_mb && !KnowsSharedMemory()) {
    observer_.warn(
        "this kernel has no /proc/self/smaps, so --memory-limit counts the memory that processes "
        "share once for each of them");
  }
  size_t done = 0;
  observer_.progress(results_, so_far_, done, jobs.size());
  return WorkloadOf(jobs).Run(context_, parallel(), [&](io::RunRecord run) {
    const std::string& picture = request_.problem.picture;
    if (!picture.empty() && run.measurement.value && run.measurement.kept.picture_bytes() == 0)
      observer_.warn("the scorer wrote no " + picture + " of at most 16 MB for some runs");
    results_.Add(std::move(run), context_.folder);
    observer_.progress(results_, so_far_, ++done, jobs.size());
  });
}

absl::Status Runner::RunOnSlurm(const Selection& selection, io::Shard shard) {
  const auto missing = [&] { return MissingJobs(results_, selection, shard); };
  const size_t total = missing().size();
  const auto catch_up = [&]() -> absl::Status {
    SHUNT_RETURN_IF_ERROR(results_.Read(context_.folder, observer_.warn));
    observer_.progress(results_, so_far_, total - missing().size(), total);
    return absl::OkStatus();
  };
  // A command that was killed may have left tasks running.
  SHUNT_RETURN_IF_ERROR(AwaitSlurmTasks(context_, catch_up));
  // The first array may be a pilot, which shows how long runs take.
  for (bool is_pilot = true; is_pilot;) {
    std::vector<Job> jobs = missing();
    if (jobs.empty()) break;
    const std::optional<double> seconds_each = results_.SlowestMeanSeconds(selection.solvers);
    const size_t pilot =
        seconds_each || request_.jobs ? jobs.size() : SlurmPilotSize(request_.limits, jobs.size());
    is_pilot = pilot < jobs.size();
    jobs.resize(pilot);
    SHUNT_RETURN_IF_ERROR(SubmitToSlurm(context_, WorkloadOf(jobs), seconds_each));
    SHUNT_RETURN_IF_ERROR(AwaitSlurmTasks(context_, catch_up));
    is_pilot = is_pilot && results_.SlowestMeanSeconds(selection.solvers);
  }
  const size_t lost = missing().size();
  if (lost == 0) return absl::OkStatus();
  return Stopped(Stop::kRunsLost, absl::StrCat(lost, " runs were lost or cancelled on Slurm (see ",
                                               request_.folder, "/slurm)"));
}

absl::Status Runner::EnsureUntilClear(Selection& selection) {
  // Fewer would too often miss a solver's rare failures.
  constexpr size_t kLeastCases = 30;
  constexpr size_t kLeastBlock = 4;
  // The order is by a hash of the name, so that adding cases leaves the others in their order.
  std::vector<std::pair<std::string, int>> shuffled;
  for (const int puzzle : std::exchange(selection.cases, {})) {
    const std::string& name = results_.cases()[puzzle].name;
    shuffled.emplace_back(io::Fingerprint(absl::StrCat(request_.limits.seed, " ", name)), puzzle);
  }
  std::ranges::sort(shuffled);
  for (const int solver : selection.solvers)
    results_.MarkStoppedEarly(solver, shuffled.size() > kLeastCases);

  Selection block{selection.solvers};
  while (block.solvers.size() > 1 && selection.cases.size() < shuffled.size()) {
    // Blocks grow, so that looking stays a small part of the work.
    const size_t done = selection.cases.size();
    const size_t size = std::max(
        {done == 0 ? kLeastCases : kLeastBlock, done / 8, parallel() / block.solvers.size()});
    for (size_t place = done; place < std::min(done + size, shuffled.size()); ++place)
      selection.cases.push_back(shuffled[place].second);
    SHUNT_RETURN_IF_ERROR(ConfirmCases(std::span(selection.cases).subspan(done)));
    // One that has stopped starts again if a new leader has not clearly beaten it, and catches up.
    block.cases = selection.cases;
    SHUNT_RETURN_IF_ERROR(Ensure(block));
    const Scoreboard board(results_, selection);
    block.solvers.clear();
    for (const Standing& standing : board.standings()) {
      const std::optional<Comparison>& comparison = board.ComparisonOf(standing);
      if (!comparison || comparison->SignByMeasure() == 0) block.solvers.push_back(standing.solver);
    }
  }
  return absl::OkStatus();
}

}  // namespace shunt::lab
