#include "tools/lab/experiment.h"

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "tools/lab/planning/cases.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/results/names.h"
#include "tools/lab/running/build.h"
#include "tools/lab/running/judges.h"
#include "tools/lab/tuning/tuner.h"

namespace shunt::lab {
namespace {

class Experiment : private Context {
 public:
  Experiment(Request request, const Problem& problem, Observer observer)
      : Context{std::move(request), problem, std::move(observer)} {}

  absl::StatusOr<Outcome> Run(std::vector<CaseSource> cases, bool as_json) {
    SHUNT_RETURN_IF_ERROR(CheckRequest(cases));
    SHUNT_RETURN_IF_ERROR(Lock());
    // The other shards wait from here until the versions are built, and can then join them.
    SHUNT_ASSIGN_OR_RETURN(io::Descriptor turn, folder.LockVersions());
    SHUNT_RETURN_IF_ERROR(Load(std::move(cases)));
    SHUNT_ASSIGN_OR_RETURN(Plan plan, MakePlan());
    SHUNT_RETURN_IF_ERROR(Record(plan));
    SHUNT_RETURN_IF_ERROR(Build(plan));
    turn.Close();
    return Summarise(request.sweep ? Sweep(plan) : Compare(plan), as_json);
  }

  // Whether the folder has this experiment's versions, so that --resume would go on with them.
  [[nodiscard]] bool is_recorded() const { return is_recorded_; }

 private:
  // The user's mistakes are refused before a new folder is made. Planning writes nothing, so it can
  // be tried on no runs at all.
  absl::Status CheckRequest(std::vector<CaseSource>& cases) {
    if (!io::RunFolder::Exists(request.folder)) SHUNT_RETURN_IF_ERROR(MakePlan().status());
    std::vector<std::string> swept;
    for (const std::string& text : request.sweep.value_or(SweepOptions()).parameters) {
      SHUNT_ASSIGN_OR_RETURN(const Axis axis, Axis::Parse(text));
      swept.push_back(axis.name());
    }
    SHUNT_RETURN_IF_ERROR(
        ChooseCases(request, problem, swept, cancelled(), observer.skipped_file, cases));
    if (request.sweep && cases.size() < 2)
      return absl::InvalidArgumentError("a sweep needs at least two cases, to keep some unseen");
    return absl::OkStatus();
  }

  absl::Status Lock() {
    const auto keeps_waiting = [this] {
      observer.warn(request.folder + " is in use; waiting for the other process");
      return !cancelled();
    };
    SHUNT_ASSIGN_OR_RETURN(
        folder, io::RunFolder::Lock(request.folder, problem.options(), request.StoredLimits(),
                                    request.shard, keeps_waiting));
    return absl::OkStatus();
  }

  absl::Status Load(std::vector<CaseSource> cases) {
    SHUNT_RETURN_IF_ERROR(results.Read(folder, observer.warn));
    if (!request.view.rank_by) request.view.rank_by = folder.conclusion().rank_by;
    results.RankBy(request.view.rank_by.value_or(io::Measure::kValue));
    for (CaseSource& source : cases) selection_.cases.push_back(runner_.AddCase(std::move(source)));
    results.ChooseJudge(folder.path(), results.JudgeOfLatestRuns(folder));
    // A shard joins a version only if their judge is the same. Any other plan is recorded sooner.
    return request.shard ? FindJudge() : absl::OkStatus();
  }

  absl::Status FindJudge() {
    SHUNT_ASSIGN_OR_RETURN(judge_, IdentifyJudge(*this));
    results.ChooseJudge(folder.path(), judge_);
    return absl::OkStatus();
  }

  absl::StatusOr<Plan> MakePlan() {
    // A build may yet change the files, so the experiment's own sources must not see them now.
    Sources before_building(problem, request.watched);
    const Facts facts{.request = request,
                      .problem = problem,
                      .results = results,
                      .versions = folder.versions(),
                      .cases = selection_.cases,
                      .judge = request.shard ? std::optional(judge_) : std::nullopt,
                      .build_of = std::bind_front(&Sources::BuildOf, &before_building)};
    return request.sweep ? PlanSweep(facts, *request.sweep, design_ = {}) : PlanComparison(facts);
  }

  // Every new version is recorded before any is built. Otherwise --resume, after a kill, would go
  // on with the version before it.
  absl::Status Record(const Plan& plan) {
    std::ranges::for_each(plan.warnings, observer.warn);
    if (!plan.versions.empty()) SHUNT_RETURN_IF_ERROR(folder.SaveVersions(plan.versions));
    is_recorded_ = true;
    return absl::OkStatus();
  }

  // The versions are marked as built all at once, so an experiment that fails here leaves none.
  absl::Status Build(Plan& plan) {
    const bool has_new_versions =
        std::ranges::count(plan.solvers, PlannedSolver::State::kToBuild, &PlannedSolver::state) > 0;
    SHUNT_RETURN_IF_ERROR(RunBuilds(plan, *this));
    // A build may make the scorer too, so a shard's judge is known only if nothing was built.
    if (!request.shard || (has_new_versions && !request.build.empty()))
      SHUNT_RETURN_IF_ERROR(FindJudge());
    SHUNT_RETURN_IF_ERROR(SealVersions(plan, judge_, *this));
    SHUNT_RETURN_IF_ERROR(CheckTable(*this, judge_));
    return has_new_versions ? folder.SaveVersions(plan.versions) : absl::OkStatus();
  }

  absl::Status Compare(const Plan& plan) {
    selection_.repeats = request.repeats;
    for (const PlannedSolver& planned : plan.solvers)
      selection_.solvers.push_back(runner_.AddSolver(planned));
    if (plan.baseline) selection_.baseline = selection_.solvers[*plan.baseline];
    if (request.until_clear) return runner_.EnsureUntilClear(selection_);
    SHUNT_RETURN_IF_ERROR(
        runner_.ConfirmCases(selection_.cases, request.shard.value_or(io::Shard())));
    SHUNT_RETURN_IF_ERROR(runner_.Ensure(selection_));
    for (const int solver : selection_.solvers) {
      if (const size_t lacking = results.CountUnrun(solver, selection_.cases); lacking == 0) {
        results.MarkStoppedEarly(solver, false);
      } else if (std::ranges::count(runner_.so_far().solvers, solver) == 0) {
        observer.warn(absl::StrCat(
            LabelsOf(results, {&solver, 1}, /*always_numbered=*/true).front(), " has no runs on ",
            lacking, " of the cases, and cannot be run again as it was"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status Sweep(const Plan& plan) {
    SHUNT_RETURN_IF_ERROR(runner_.ConfirmCases(selection_.cases));
    if (plan.baseline) design_.baseline = runner_.AddSolver(plan.solvers[*plan.baseline]);
    absl::Status stopped = Tune(runner_, selection_.cases, design_, findings_.emplace());
    selection_ = findings_->search;
    if (StopIn(stopped) == Stop::kLeftToOtherShards) SHUNT_RETURN_IF_ERROR(GiveBackTurn(plan));
    return stopped;
  }

  // Lets this shard of a sweep come back to the same versions for its next round.
  absl::Status GiveBackTurn(const Plan& plan) {
    SHUNT_ASSIGN_OR_RETURN(const io::Descriptor turn, folder.LockVersions());
    SHUNT_RETURN_IF_ERROR(results.Read(folder, observer.warn));
    std::vector<io::Version> versions = folder.versions();
    for (io::Version& version : versions) {
      for (const PlannedSolver& planned : plan.solvers) {
        if (planned.is_typed && version.Made(planned.solver.id))
          version.shards.erase(request.shard.value_or(io::Shard()).index);
      }
    }
    return folder.SaveVersions(std::move(versions));
  }

  absl::StatusOr<Outcome> Summarise(absl::Status stopped, bool as_json) {
    const Findings* sweep = findings_ ? &*findings_ : nullptr;
    if (request.sweep && sweep == nullptr) return stopped;
    // The cases are those that a report would take, and in its order.
    for (int& puzzle : selection_.cases)
      puzzle = results.CaseNamed(results.cases()[puzzle].name).value_or(puzzle);
    results.SortByName(selection_.cases);
    const absl::Status saved =
        folder.SaveConclusion(Conclude(folder, results, selection_, request.view, sweep));
    if (!saved.ok() && (stopped.ok() || StopIn(stopped) == Stop::kLeftToOtherShards))
      stopped = saved;
    // A sweep's check, and a case that --where hides, may set records too.
    SHUNT_ASSIGN_OR_RETURN(io::BestKnown known, UpdateTable(*this, judge_, runner_.so_far()));
    SHUNT_ASSIGN_OR_RETURN(Summary summary,
                           Summary::Of(results, {std::move(selection_), sweep, sweep, request.view,
                                                 std::move(known)}));
    summary.counts = runner_.counts();
    SHUNT_ASSIGN_OR_RETURN(std::string report, Report(summary, as_json ? "json" : "text"));
    if (!stopped.ok() && summary.board.cases().empty() && (!as_json || sweep != nullptr))
      report.clear();
    return Outcome{std::move(report), std::move(stopped), sweep != nullptr && sweep->best.empty()};
  }

  Runner runner_{*this};
  io::Judge judge_;
  bool is_recorded_ = false;
  Selection selection_;
  SweepDesign design_;
  std::optional<Findings> findings_;
};

}  // namespace

absl::StatusOr<Outcome> RunExperiment(Request request, Observer observer, bool as_json) {
  SHUNT_ASSIGN_OR_RETURN(std::vector<CaseSource> cases,
                         ListCases(request.case_folders, request.seeds, observer.warn));
  request.problem.has_files = !request.case_folders.empty();
  if (request.problem.game.empty()) {
    SHUNT_ASSIGN_OR_RETURN(request.problem.game, RecogniseGame(cases));
  }
  SHUNT_ASSIGN_OR_RETURN(const std::unique_ptr<Problem> problem, Problem::Make(request.problem));
  const Interrupts& interrupts = observer.interrupts;
  Experiment experiment(std::move(request), *problem, std::move(observer));
  absl::StatusOr<Outcome> outcome = experiment.Run(std::move(cases), as_json);
  // A signal also ends a wait for a lock, with an error that would only confuse.
  if (outcome.ok() || !interrupts.cancelled) return outcome;
  return Stopped(experiment.is_recorded() ? Stop::kInterrupted : Stop::kNotBegun, "interrupted");
}

}  // namespace shunt::lab
