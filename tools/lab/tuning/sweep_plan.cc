// Plans a sweep. Like all planning, this reads no file and changes nothing.

#include <algorithm>
#include <utility>

#include "engine/status_macros.h"
#include "tools/lab/tuning/tuner.h"

namespace shunt::lab {
namespace {

// Fills in the method and the budget, and refuses a grid that is too large.
absl::Status Complete(SweepOptions& options, const Space& space, int repeats) {
  constexpr int kRunsPerParameter = 100;
  const bool has_budget = options.runs || options.seconds;
  const bool has_ranges = std::ranges::any_of(space.Swept(), &io::SweptParameter::is_range);
  if (!options.method) options.method = has_budget || has_ranges ? Method::kGuided : Method::kGrid;
  if (options.method == Method::kGrid) return space.Grid().status();
  if (!has_budget) options.runs = kRunsPerParameter * (1 + space.dimensions()) * repeats;
  return absl::OkStatus();
}

absl::Status PlanBaseline(const Facts& facts, SweepDesign& design, Plan& plan) {
  const std::string& text = facts.request.view.baseline;
  design.has_baseline = true;
  SHUNT_ASSIGN_OR_RETURN(std::optional<Solver> typed, ParseUnlessStored(text, facts));
  if (!typed) {
    SHUNT_ASSIGN_OR_RETURN(PlannedSolver stored, plan.FindStored(text, facts));
    const int number = facts.results.Find(stored.solver.id, facts.request.folder).value_or(0);
    const bool serves = stored.state == PlannedSolver::State::kReady ||
                        facts.results.CountUnrun(number, facts.cases) == 0;
    // A bare name whose runs are too few for the check stands for its command, which is run afresh.
    if (serves || !stored.solver.IsCalled(text)) {
      design.starts_from_baseline = design.space.StartFrom(stored.solver);
      plan.baseline = plan.Add(std::move(stored));
      return absl::OkStatus();
    }
    SHUNT_ASSIGN_OR_RETURN(typed, Solver::Parse(stored.solver, facts.problem));
  }
  design.starts_from_baseline = design.space.StartFrom(*typed);
  if (design.starts_from_baseline) return absl::OkStatus();
  SHUNT_ASSIGN_OR_RETURN(plan.baseline, plan.AddTyped(*std::move(typed), facts));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Plan> PlanSweep(const Facts& facts, const SweepOptions& options,
                               SweepDesign& design) {
  const Request& request = facts.request;
  SHUNT_ASSIGN_OR_RETURN(Solver solver, Solver::Parse(request.strategies.front(), facts.problem));
  SHUNT_ASSIGN_OR_RETURN(design.space, Space::Parse(std::move(solver), options.parameters));
  design.options = options;
  SHUNT_RETURN_IF_ERROR(Complete(design.options, design.space, request.repeats));
  Plan plan{{facts.versions.begin(), facts.versions.end()}};
  SHUNT_ASSIGN_OR_RETURN(Solver defaults, design.space.Defaults());
  SHUNT_RETURN_IF_ERROR(plan.AddTyped(std::move(defaults), facts).status());
  design.space.TakeVersion(plan.solvers.front().solver);
  for (const Axis& axis : design.space.axes()) {
    const std::optional<std::string> warning = axis.Warning();
    if (warning && design.space.is_command()) plan.warnings.push_back(*warning);
  }
  if (!request.view.baseline.empty()) SHUNT_RETURN_IF_ERROR(PlanBaseline(facts, design, plan));
  SHUNT_RETURN_IF_ERROR(plan.CheckFresh(request));
  return plan;
}

}  // namespace shunt::lab
