#include "tools/lab/experiment.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/encoding.h"
#include "io/writing.h"
#include "tools/lab/problems/cases.h"
#include "tools/lab/results/archive.h"
#include "tools/lab/results/features.h"
#include "tools/lab/results/names.h"
#include "tools/lab/running/records.h"
#include "tools/lab/running/until_clear.h"

namespace shunt::lab {
namespace {

bool IsCalled(const Nominee& nominee, const std::string& text) {
  return nominee.text == text || (nominee.entrant && nominee.entrant->IsCalled(text));
}

// One command under two names is two solvers, so that it can be compared with itself.
bool AreTwins(const Nominee& a, const Nominee& b) {
  if (!a.entrant || !b.entrant) return a.text == b.text;
  return a.entrant->record.identity == b.entrant->record.identity &&
         (!a.entrant->is_command() || a.entrant->name == b.entrant->name);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Experiment>> Experiment::Open(Plan plan, Observer observer) {
  SHUNT_ASSIGN_OR_RETURN(std::vector<CaseSource> cases,
                         ListCases(plan.case_folders, plan.seeds, observer.warn));
  plan.problem.has_files = !plan.case_folders.empty();
  if (plan.problem.game.empty()) {
    SHUNT_ASSIGN_OR_RETURN(plan.problem.game, RecogniseGame(cases));
  }
  SHUNT_ASSIGN_OR_RETURN(std::unique_ptr<Problem> problem, Problem::Make(plan.problem));
  std::unique_ptr<Experiment> experiment(
      new Experiment(std::move(plan), std::move(observer), std::move(problem), std::move(cases)));
  if (io::RunFolder::Exists(experiment->plan_.folder))
    SHUNT_RETURN_IF_ERROR(experiment->runner_.ReadFolder());
  return experiment;
}

Experiment::Experiment(Plan plan, Observer observer, std::unique_ptr<Problem> problem,
                       std::vector<CaseSource> cases)
    : plan_(std::move(plan)),
      observer_(std::move(observer)),
      problem_(std::move(problem)),
      cases_(std::move(cases)) {}

// Leaves the cases that can be read and that --where admits. A generator may be slow, so it is only
// tried on one case here, and makes the others when they are needed.
absl::Status Experiment::ChooseCases(const std::vector<std::string>& parameters) {
  if (!plan_.problem.generator.empty())
    return runner_.LoadCase(cases_[plan_.shard.value_or(Shard()).index % cases_.size()]).status();
  std::optional<Filter> filter;
  for (const CaseSource& source : std::exchange(cases_, {})) {
    absl::StatusOr<Case> loaded = problem_->Load(source);
    if (const std::string name = io::ValidUtf8(source.name); name != source.name)
      loaded =
          absl::InvalidArgumentError(name + ": the log cannot hold this name, which is not UTF-8");
    if (observer_.interrupts.cancelled) return {kInterrupted, "interrupted"};
    if (!loaded.ok()) {
      if (source.path.empty()) return loaded.status();
      observer_.skipped_file(std::string(loaded.status().message()));
      continue;
    }
    if (!filter && problem_->knows_features()) {
      Vocabulary vocabulary{.parameters = parameters};
      vocabulary.Learn(loaded->record);
      for (const std::string& name : plan_.view.group_by)
        SHUNT_RETURN_IF_ERROR(vocabulary.Check(name));
      SHUNT_ASSIGN_OR_RETURN(filter, Filter::Parse(plan_.view.where, vocabulary));
    }
    if (filter && !filter->Admits(loaded->record)) continue;
    runner_.AddCase(cases_.emplace_back(source), std::move(loaded->record));
  }
  if (!cases_.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(filter ? "no case meets --where"
                                           : "there are no cases that can be read");
}

// The strategies, and then the baseline if it is not among them.
absl::StatusOr<std::vector<Nominee>> Experiment::Nominate(
    std::span<const std::string> strategies) const {
  std::vector<Nominee> nominees;
  for (const std::string& text : strategies) {
    SHUNT_ASSIGN_OR_RETURN(Nominee nominee, roster_.Nominate(text));
    const std::string name = nominee.entrant ? nominee.entrant->name : "";
    if (const auto twin = std::ranges::find_if(
            nominees, [&](const Nominee& other) { return AreTwins(nominee, other); });
        twin != nominees.end()) {
      observer_.warn(text + " is the same as " + twin->text + ", and is left out");
    } else if (!name.empty() && std::ranges::any_of(nominees, [&](const Nominee& other) {
                 return other.entrant && other.entrant->name == name;
               })) {
      return absl::InvalidArgumentError("two strategies are called " + name);
    } else {
      nominees.push_back(std::move(nominee));
    }
  }
  const std::string& baseline = plan_.view.baseline;
  if (baseline.empty() || std::ranges::any_of(nominees, [&](const Nominee& nominee) {
        return IsCalled(nominee, baseline);
      }))
    return nominees;
  absl::StatusOr<Nominee> extra = roster_.Nominate(baseline);
  if (!extra.ok()) {
    return absl::InvalidArgumentError(absl::StrCat("--baseline ", baseline,
                                                   ": no --strategy has that name or spec, and ",
                                                   extra.status().message()));
  }
  nominees.push_back(*std::move(extra));
  return nominees;
}

absl::Status Experiment::CheckFresh(std::span<const Nominee> nominees) const {
  for (const std::string& name : plan_.fresh) {
    if (std::ranges::none_of(nominees,
                             [&](const Nominee& nominee) { return IsCalled(nominee, name); }))
      return absl::InvalidArgumentError(
          absl::StrCat("--fresh ", name, ": no --strategy has that name or spec"));
  }
  return absl::OkStatus();
}

absl::Status Experiment::Prepare(absl::FunctionRef<absl::Status()> prepare) {
  SHUNT_RETURN_IF_ERROR(runner_.ReadFolder());
  if (!plan_.view.best_known.empty())
    SHUNT_RETURN_IF_ERROR(io::CheckWritable(plan_.view.best_known));
  absl::Status status = prepare();
  if (status.ok()) status = CheckTable(runner_, cases_);
  if (!status.ok() && status.code() != kInterrupted) versioner_.Withdraw().IgnoreError();
  return status;
}

absl::StatusOr<std::vector<int>> Experiment::LoadCases(Shard shard) {
  std::vector<int> numbers(cases_.size());
  for (size_t place = 0; place < cases_.size(); ++place) {
    SHUNT_ASSIGN_OR_RETURN(numbers[place], std::cmp_equal(place % shard.count, shard.index)
                                               ? runner_.LoadCase(cases_[place])
                                               : runner_.CaseWithoutLoading(cases_[place].name));
  }
  return numbers;
}

// New versions come first, since they decide what `mine@previous` means.
absl::Status Experiment::EnterAll(std::span<const Nominee> nominees, Selection& selection) {
  for (const bool is_new : {true, false}) {
    for (const Nominee& nominee : nominees) {
      if (nominee.entrant.has_value() != is_new) continue;
      SHUNT_ASSIGN_OR_RETURN(const int solver, roster_.Enter(nominee, selection.cases));
      if (std::ranges::count(selection.solvers, solver) == 0) selection.solvers.push_back(solver);
      if (!plan_.view.baseline.empty() && IsCalled(nominee, plan_.view.baseline))
        selection.baseline = solver;
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Experiment::Outcome> Experiment::Compare(std::span<const std::string> strategies,
                                                        bool until_clear) {
  SHUNT_ASSIGN_OR_RETURN(const std::vector<Nominee> nominees, Nominate(strategies));
  SHUNT_RETURN_IF_ERROR(CheckFresh(nominees));
  if (until_clear && plan_.shard)
    return absl::InvalidArgumentError("--until-clear cannot go with --shard");
  if (until_clear && nominees.size() < 2)
    return absl::InvalidArgumentError("--until-clear needs two different strategies");
  SHUNT_RETURN_IF_ERROR(ChooseCases({}));
  Selection selection{.repeats = plan_.repeats};
  for (const CaseSource& source : cases_)
    selection.cases.push_back(runner_.CaseWithoutLoading(source.name));
  SHUNT_RETURN_IF_ERROR(Prepare([&] { return EnterAll(nominees, selection); }));
  const absl::Status stopped = RunComparison(selection, until_clear);
  return Finish(std::move(selection), nullptr, stopped);
}

absl::Status Experiment::RunComparison(Selection& selection, bool until_clear) {
  if (until_clear) return RunUntilClear(runner_, cases_, selection);
  SHUNT_ASSIGN_OR_RETURN(selection.cases, LoadCases(plan_.shard.value_or(Shard())));
  absl::Status stopped = runner_.Ensure(selection);
  if (stopped.code() == kLeftToOtherShards) {
    // The others may have logged more of the cases that this shard has not loaded.
    SHUNT_ASSIGN_OR_RETURN(selection.cases, LoadCases(plan_.shard.value_or(Shard())));
    stopped = runner_.Ensure(selection);
  }
  SHUNT_RETURN_IF_ERROR(stopped);
  for (const int solver : selection.solvers) {
    if (const size_t lacking = runner_.CountUnrun(solver, selection.cases); lacking == 0) {
      runner_.results().MarkStoppedEarly(solver, false);
    } else {
      observer_.warn(absl::StrCat(
          LabelsOf(runner_.results(), {&solver, 1}, /*always_numbered=*/true).front(),
          " has no runs on ", lacking, " of the cases, and cannot be run again as it was"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Experiment::Outcome> Experiment::Sweep(const std::string& strategy,
                                                      std::span<const std::string> parameters,
                                                      SweepOptions options) {
  SHUNT_ASSIGN_OR_RETURN(const Entrant solver, Entrant::Parse(strategy, *problem_));
  SHUNT_ASSIGN_OR_RETURN(Space space, Space::Parse(solver, parameters));
  SHUNT_RETURN_IF_ERROR(Complete(options, space, plan_.repeats));
  SHUNT_ASSIGN_OR_RETURN(Entrant first, space.Defaults());
  SHUNT_RETURN_IF_ERROR(roster_.Check(first));
  SHUNT_ASSIGN_OR_RETURN(std::vector<Nominee> nominees, Nominate({}));
  nominees.push_back({strategy, solver});
  SHUNT_RETURN_IF_ERROR(CheckFresh(nominees));
  std::vector<std::string> names;
  for (const Axis& axis : space.axes()) {
    names.push_back(axis.name());
    if (const std::optional<std::string> warning = axis.Warning(); warning && solver.is_command())
      observer_.warn(*warning);
  }
  if (!problem_->knows_features() && !Filter::Parse(plan_.view.where, {.parameters = names}).ok())
    return absl::InvalidArgumentError(
        "--where cannot choose a sweep's cases by features that only its runs tell");
  SHUNT_RETURN_IF_ERROR(ChooseCases(names));
  if (cases_.size() < 2)
    return absl::InvalidArgumentError("a sweep needs at least two cases, to keep some unseen");
  SHUNT_ASSIGN_OR_RETURN(const std::vector<int> cases, LoadCases({}));

  Rival rival;
  SHUNT_RETURN_IF_ERROR(Prepare([&]() -> absl::Status {
    if (solver.is_command()) SHUNT_RETURN_IF_ERROR(versioner_.Assign(first));
    space.TakeVersion(first);
    if (nominees.size() == 1) return absl::OkStatus();
    SHUNT_ASSIGN_OR_RETURN(rival, EnterRival(nominees.front(), space, cases));
    return absl::OkStatus();
  }));
  SHUNT_ASSIGN_OR_RETURN(Tuned tuned, Tune(runner_, cases, space, rival, options));
  if (tuned.stopped.code() == kLeftToOtherShards)
    SHUNT_RETURN_IF_ERROR(versioner_.AwaitOtherShards());
  return Finish(tuned.findings.search, &tuned.findings, tuned.stopped);
}

absl::StatusOr<Rival> Experiment::EnterRival(Nominee baseline, Space& space,
                                             std::span<const int> cases) {
  if (!baseline.entrant) {
    SHUNT_ASSIGN_OR_RETURN(const int stored, roster_.Enter(baseline, cases));
    SHUNT_ASSIGN_OR_RETURN(baseline.entrant, roster_.Retyped(stored));
    // A bare name whose runs are too few for the check stands for its command, which is run afresh.
    const bool serves = runner_.CountUnrun(stored, cases) == 0 ||
                        std::ranges::count(runner_.so_far().solvers, stored) > 0;
    if (serves || !baseline.entrant->IsCalled(baseline.text))
      return Rival{stored, true, space.StartFrom(*baseline.entrant)};
  }
  if (space.StartFrom(*baseline.entrant)) return Rival{std::nullopt, true, true};
  SHUNT_ASSIGN_OR_RETURN(const int solver, roster_.Enter(baseline, cases));
  return Rival{solver, true, false};
}

absl::StatusOr<Experiment::Outcome> Experiment::Finish(Selection selection, const Findings* sweep,
                                                       absl::Status stopped) {
  const Results& results = runner_.results();
  // As a report will have them.
  std::ranges::stable_sort(selection.cases, {}, [&](int puzzle) -> const std::string& {
    return results.cases()[puzzle].name;
  });
  const absl::Status saved =
      SaveConclusion(plan_.folder, results, selection, runner_.so_far().cases, plan_.view, sweep);
  // A sweep's check, and a case that --where hides, may set records too.
  SHUNT_ASSIGN_OR_RETURN(io::BestKnown known, UpdateTable(runner_, runner_.so_far()));
  SHUNT_ASSIGN_OR_RETURN(Summary summary, Summary::Of(results, {std::move(selection), sweep, sweep,
                                                                plan_.view, std::move(known)}));
  summary.counts = runner_.counts();
  if (!saved.ok() && (stopped.ok() || stopped.code() == kLeftToOtherShards)) stopped = saved;
  return Outcome{std::move(summary), std::move(stopped)};
}

}  // namespace shunt::lab
