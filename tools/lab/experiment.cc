#include "tools/lab/experiment.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "tools/lab/planning/choose_cases.h"
#include "tools/lab/problems/cases.h"
#include "tools/lab/process/stop.h"
#include "tools/lab/results/archive.h"
#include "tools/lab/results/names.h"
#include "tools/lab/running/build.h"
#include "tools/lab/running/until_clear.h"

namespace shunt::lab {

absl::StatusOr<Experiment::Outcome> Experiment::Run() {
  SHUNT_RETURN_IF_ERROR(CheckRequest());
  SHUNT_RETURN_IF_ERROR(Lock());
  // The other shards wait from here until the versions are built, and can then join them.
  SHUNT_ASSIGN_OR_RETURN(io::Descriptor turn, folder_.LockVersions());
  SHUNT_RETURN_IF_ERROR(Load());
  SHUNT_ASSIGN_OR_RETURN(Plan plan, MakePlan());
  SHUNT_RETURN_IF_ERROR(Record(plan));
  SHUNT_RETURN_IF_ERROR(Build(plan));
  turn.Close();
  return Summarise(sweep_ ? Sweep(plan) : Compare(plan));
}

absl::StatusOr<std::unique_ptr<Experiment>> Experiment::Make(Request request,
                                                             std::optional<SweepOptions> sweep,
                                                             Observer observer) {
  SHUNT_ASSIGN_OR_RETURN(std::vector<CaseSource> cases,
                         ListCases(request.case_folders, request.seeds, observer.warn));
  request.problem.has_files = !request.case_folders.empty();
  if (request.problem.game.empty()) {
    SHUNT_ASSIGN_OR_RETURN(request.problem.game, RecogniseGame(cases));
  }
  SHUNT_ASSIGN_OR_RETURN(std::unique_ptr<Problem> problem, Problem::Make(request.problem));
  return std::unique_ptr<Experiment>(new Experiment(std::move(request), std::move(sweep),
                                                    std::move(observer), std::move(problem),
                                                    std::move(cases)));
}

Experiment::Experiment(Request request, std::optional<SweepOptions> sweep, Observer observer,
                       std::unique_ptr<Problem> problem, std::vector<CaseSource> sources)
    : request_(std::move(request)),
      sweep_(std::move(sweep)),
      observer_(std::move(observer)),
      problem_(std::move(problem)),
      case_sources_(std::move(sources)) {}

// The user's mistakes are refused before a new folder is made. Planning writes nothing, so it can
// be tried on no runs at all.
absl::Status Experiment::CheckRequest() {
  if (!io::RunFolder::Exists(request_.folder)) SHUNT_RETURN_IF_ERROR(MakePlan().status());
  SHUNT_ASSIGN_OR_RETURN(const std::vector<std::string> swept,
                         sweep_ ? SweptNames(*sweep_) : std::vector<std::string>());
  SHUNT_RETURN_IF_ERROR(ChooseCases(request_, *problem_, swept, observer_.interrupts.cancelled,
                                    observer_.skipped_file, case_sources_));
  if (sweep_ && case_sources_.size() < 2)
    return absl::InvalidArgumentError("a sweep needs at least two cases, to keep some unseen");
  return absl::OkStatus();
}

absl::Status Experiment::Lock() {
  const auto keeps_waiting = [this] {
    observer_.warn(request_.folder + " is in use; waiting for the other process");
    return !observer_.interrupts.cancelled;
  };
  SHUNT_ASSIGN_OR_RETURN(
      folder_, io::RunFolder::Lock(request_.folder, problem_->options(), request_.limits.AsTyped(),
                                   request_.shard, keeps_waiting));
  return absl::OkStatus();
}

absl::Status Experiment::Load() {
  SHUNT_RETURN_IF_ERROR(results_.Read(folder_, observer_.warn));
  for (CaseSource& source : std::exchange(case_sources_, {}))
    selection_.cases.push_back(runner_.AddCase(std::move(source)));
  results_.ChooseJudge(folder_.path(), results_.JudgeOfLatestRuns(folder_));
  // A shard joins a version only if their judge is the same. Any other plan is recorded sooner.
  return request_.shard ? FindJudge() : absl::OkStatus();
}

absl::Status Experiment::FindJudge() {
  SHUNT_ASSIGN_OR_RETURN(judge_, IdentifyJudge(scoring_, folder_, results_));
  results_.ChooseJudge(folder_.path(), judge_);
  return absl::OkStatus();
}

absl::StatusOr<Plan> Experiment::MakePlan() {
  // A build may yet change the files, so the experiment's own sources must not see them now.
  Sources before_building(*problem_, request_.watched);
  const Facts facts{.request = request_,
                    .problem = *problem_,
                    .results = results_,
                    .versions = folder_.versions(),
                    .cases = selection_.cases,
                    .judge = request_.shard ? std::optional(judge_) : std::nullopt,
                    .builds_folder = std::filesystem::absolute(request_.folder) / "builds",
                    .build_of = std::bind_front(&Sources::BuildOf, &before_building)};
  return sweep_ ? PlanSweep(facts, *sweep_, design_.emplace()) : PlanComparison(facts);
}

// Every new version is recorded before any is built. Otherwise --resume, after a kill, would go on
// with the version before it.
absl::Status Experiment::Record(const Plan& plan) {
  std::ranges::for_each(plan.warnings, observer_.warn);
  if (!plan.versions.empty()) SHUNT_RETURN_IF_ERROR(folder_.SaveVersions(plan.versions));
  is_recorded_ = true;
  return absl::OkStatus();
}

// The versions are marked as built all at once, so an experiment that fails here leaves none.
absl::Status Experiment::Build(Plan& plan) {
  const bool has_new_versions =
      std::ranges::count(plan.solvers, PlannedSolver::State::kToBuild, &PlannedSolver::state) > 0;
  SHUNT_RETURN_IF_ERROR(RunBuilds(plan, request_, observer_.interrupts.cancelled));
  // A build may make the scorer too, so a shard's judge is known only if nothing was built.
  if (!request_.shard || (has_new_versions && !request_.build.empty()))
    SHUNT_RETURN_IF_ERROR(FindJudge());
  SHUNT_RETURN_IF_ERROR(SealVersions(plan, request_, judge_, sources_));
  SHUNT_RETURN_IF_ERROR(CheckTable(scoring_, judge_, folder_));
  return has_new_versions ? folder_.SaveVersions(plan.versions) : absl::OkStatus();
}

absl::Status Experiment::Compare(const Plan& plan) {
  selection_.repeats = request_.repeats;
  for (const PlannedSolver& planned : plan.solvers)
    selection_.solvers.push_back(runner_.AddSolver(planned));
  if (plan.baseline) selection_.baseline = selection_.solvers[*plan.baseline];
  if (request_.until_clear) return RunUntilClear(runner_, selection_);
  SHUNT_RETURN_IF_ERROR(
      runner_.ConfirmCases(selection_.cases, request_.shard.value_or(io::Shard())));
  SHUNT_RETURN_IF_ERROR(runner_.Ensure(selection_));
  for (const int solver : selection_.solvers) {
    if (const size_t lacking = results_.CountUnrun(solver, selection_.cases); lacking == 0) {
      results_.MarkStoppedEarly(solver, false);
    } else if (std::ranges::count(runner_.so_far().solvers, solver) == 0) {
      observer_.warn(absl::StrCat(
          LabelsOf(results_, {&solver, 1}, /*always_numbered=*/true).front(), " has no runs on ",
          lacking, " of the cases, and cannot be run again as it was"));
    }
  }
  return absl::OkStatus();
}

absl::Status Experiment::Sweep(const Plan& plan) {
  if (!design_) return absl::InternalError("the sweep was not planned");
  SHUNT_RETURN_IF_ERROR(runner_.ConfirmCases(selection_.cases));
  if (plan.baseline) design_->baseline = runner_.AddSolver(plan.solvers[*plan.baseline]);
  absl::Status stopped = Tune(runner_, selection_.cases, *design_, findings_.emplace());
  selection_ = findings_->search;
  if (StopIn(stopped) == Stop::kLeftToOtherShards) SHUNT_RETURN_IF_ERROR(GiveBackTurn(plan));
  return stopped;
}

// Lets this shard of a sweep come back to the same versions for its next round.
absl::Status Experiment::GiveBackTurn(const Plan& plan) {
  SHUNT_ASSIGN_OR_RETURN(const io::Descriptor turn, folder_.LockVersions());
  SHUNT_RETURN_IF_ERROR(results_.Read(folder_, observer_.warn));
  std::vector<io::Version> versions = folder_.versions();
  for (io::Version& version : versions) {
    for (const PlannedSolver& planned : plan.solvers) {
      if (planned.is_typed && version.Made(planned.solver.id))
        version.shards.erase(request_.shard.value_or(io::Shard()).index);
    }
  }
  return folder_.SaveVersions(std::move(versions));
}

absl::StatusOr<Experiment::Outcome> Experiment::Summarise(absl::Status stopped) {
  const Findings* sweep = findings_ ? &*findings_ : nullptr;
  if (sweep_ && sweep == nullptr) return stopped;
  // The cases are those that a report would take, and in its order.
  for (int& puzzle : selection_.cases)
    puzzle = results_.CaseNamed(results_.cases()[puzzle].name).value_or(puzzle);
  results_.SortByName(selection_.cases);
  const absl::Status saved =
      folder_.SaveConclusion(Conclude(folder_, results_, selection_, request_.view, sweep));
  if (!saved.ok() && (stopped.ok() || StopIn(stopped) == Stop::kLeftToOtherShards)) stopped = saved;
  // A sweep's check, and a case that --where hides, may set records too.
  SHUNT_ASSIGN_OR_RETURN(io::BestKnown known,
                         UpdateTable(scoring_, judge_, results_, runner_.so_far()));
  SHUNT_ASSIGN_OR_RETURN(Summary summary,
                         Summary::Of(results_, {std::move(selection_), sweep, sweep, request_.view,
                                                std::move(known)}));
  summary.counts = runner_.counts();
  return Outcome{std::move(summary), std::move(stopped)};
}

}  // namespace shunt::lab
