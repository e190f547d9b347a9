#include "tools/lab/running/roster.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {

absl::StatusOr<Nominee> Roster::Nominate(const std::string& text) const {
  absl::StatusOr<Entrant> entrant = Entrant::Parse(text, runner_.problem());
  if ((!entrant.ok() || entrant->is_command()) && NamesStoredSolver(runner_.results(), text))
    return Nominee{text};
  if (!entrant.ok() && text.find_first_of("=:") == std::string::npos &&
      text.find('@') != std::string::npos) {
    return absl::NotFoundError(absl::StrCat(runner_.plan().folder, " has no version '", text, "'"));
  }
  SHUNT_RETURN_IF_ERROR(entrant.status());
  SHUNT_RETURN_IF_ERROR(Check(*entrant));
  return Nominee{text, *std::move(entrant)};
}

absl::Status Roster::Check(const Entrant& entrant) const {
  const Plan& plan = runner_.plan();
  if (!entrant.is_command() || !plan.build.empty() || plan.resumes) return absl::OkStatus();
  if (entrant.has_own_build())
    return absl::InvalidArgumentError("{build} needs --build, to put something in that folder");
  return FindProgram(entrant.Filled().front()).status();
}

absl::StatusOr<Entrant> Roster::Retyped(int solver) const {
  const Results::Solver& stored = runner_.results().solvers()[solver];
  return Entrant::Parse(stored.name.empty() ? stored.spec : stored.name + "=" + stored.spec,
                        runner_.problem());
}

absl::StatusOr<int> Roster::Enter(const Nominee& nominee, std::span<const int> cases) {
  if (nominee.entrant) {
    Entrant entrant = *nominee.entrant;
    if (!entrant.is_command()) return runner_.Enter(std::move(entrant), /*respell=*/true);
    SHUNT_RETURN_IF_ERROR(versioner_.Assign(entrant));
    SHUNT_ASSIGN_OR_RETURN(commands_.emplace_back(),
                           runner_.Enter(std::move(entrant), /*respell=*/true));
    return commands_.back();
  }
  Selection among{runner_.results().Current(), {cases.begin(), cases.end()}};
  // A version that is still being run is not yet the best, even if it is resumed.
  if (nominee.text.ends_with("@best"))
    std::erase_if(among.solvers,
                  [&](int solver) { return std::ranges::count(commands_, solver) > 0; });
  SHUNT_ASSIGN_OR_RETURN(const int solver, FindSolver(runner_.results(), nominee.text, among));
  const Results::Solver stored = runner_.results().solvers()[solver];
  SHUNT_ASSIGN_OR_RETURN(const std::string judge, runner_.Judge());
  if (!stored.IsJudgedBy(judge)) {
    return absl::FailedPreconditionError(absl::StrCat(
        nominee.text, " was judged by another scorer, so its values cannot be compared"));
  }
  absl::StatusOr<Entrant> again = Retyped(solver);
  const bool may_run = again.ok() && stored.parameters.empty() &&
                       (!again->is_command() || again->has_own_build() || runner_.plan().resumes);
  if (may_run && versioner_.Recreates(stored, *again))
    return runner_.Enter(*std::move(again), /*respell=*/false);
  return solver;
}

}  // namespace shunt::lab
