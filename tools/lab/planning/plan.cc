#include "tools/lab/planning/plan.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/status_macros.h"
#include "tools/lab/results/archive.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

using State = PlannedSolver::State;

bool IsFresh(const Solver& solver, const Request& request) {
  return std::ranges::any_of(request.fresh,
                             [&](const std::string& name) { return solver.IsCalled(name); });
}

void GiveVersion(int number, const Facts& facts, Solver& command) {
  command.id.version = number;
  command.build_folder = BuildFolderOf(std::filesystem::absolute(facts.request.folder), command.id);
}

// Whether the stored version is what the command would be now.
bool IsUnchanged(const io::Version& version, const Solver& command, const Facts& facts) {
  return version.command == IdentityOf(command.command) &&
         (!facts.judge || version.judge.number == facts.judge->number) &&
         facts.build_of(command).value_or("") == version.build;
}

bool AwaitsShard(const io::Version& version, const std::optional<io::Shard>& shard) {
  return shard && version.shard_count == shard->count && !version.shards.contains(shard->index);
}

absl::StatusOr<PlannedSolver> BeginVersion(Solver command, const Facts& facts,
                                           std::vector<io::Version>& versions) {
  const Request& request = facts.request;
  int last = 0;
  for (const io::Version& version : versions)
    last = version.name == command.id.series ? std::max(last, version.number) : last;
  // A log may have been copied in without its version.
  for (const Results::Solver& stored : facts.results.solvers()) {
    if (stored.id.is_command() && stored.id.series == command.id.series)
      last = std::max(last, stored.id.version);
  }
  GiveVersion(last + 1, facts, command);
  if (request.build.empty() && command.has_own_build())
    return absl::InvalidArgumentError("{build} needs --build, to put something in that folder");
  if (request.build.empty()) SHUNT_RETURN_IF_ERROR(facts.build_of(command).status());
  io::Version& version = versions.emplace_back(io::Version{.name = command.id.series,
                                                           .number = command.id.version,
                                                           .command = IdentityOf(command.command),
                                                           .comment = request.comment});
  if (request.shard) {
    version.shard_count = request.shard->count;
    version.shards = {request.shard->index};
  }
  return PlannedSolver{std::move(command), State::kToBuild};
}

absl::StatusOr<PlannedSolver> PlanCommand(Solver command, const Facts& facts,
                                          std::vector<io::Version>& versions) {
  const Request& request = facts.request;
  // All sweeps count in one series, so there the command tells which is this sweep's.
  const auto newest =
      std::find_if(versions.rbegin(), versions.rend(), [&](const io::Version& other) {
        return other.name == command.id.series &&
               (!other.name.empty() || other.command == IdentityOf(command.command));
      });
  if (newest == versions.rend()) return BeginVersion(std::move(command), facts, versions);
  if (!newest->is_built()) {
    // Its experiment ended before any run, so this one takes its place, even when resuming.
    versions.erase(std::next(newest).base());
    return BeginVersion(std::move(command), facts, versions);
  }
  const bool resumes = request.resumes && !IsFresh(command, request);
  GiveVersion(newest->number, facts, command);
  if ((resumes || AwaitsShard(*newest, request.shard)) && IsUnchanged(*newest, command, facts)) {
    if (request.shard) newest->shards.insert(request.shard->index);
    if (!request.comment.empty()) newest->comment = request.comment;
    command.id.build = newest->build;
    return PlannedSolver{std::move(command), State::kReady};
  }
  if (!resumes) return BeginVersion(std::move(command), facts, versions);
  return CannotResume(command, "its command, its program, a script, a watched file or the scorer");
}

absl::StatusOr<PlannedSolver> PlanStrategy(Solver strategy, const Facts& facts,
                                           std::vector<std::string>& warnings) {
  SHUNT_ASSIGN_OR_RETURN(strategy.id.build, facts.build_of(strategy));
  strategy.id.version = VersionOfStrategy(strategy, facts.request, facts.results);
  for (const Results::Solver& stored : facts.results.solvers()) {
    if (stored.id.identity != strategy.id.identity || stored.id.build == strategy.id.build)
      continue;
    warnings.push_back(facts.request.folder +
                       " has runs from a different build of shunt; they are kept, but not reused");
  }
  return PlannedSolver{std::move(strategy), State::kReady};
}

// One command under two names is two solvers, so that it can be compared with itself.
bool AreTwins(const Solver& a, const Solver& b) {
  return a.id.identity == b.id.identity && a.id.series == b.id.series;
}

// Adds the solver unless the plan has its twin. Returns the place of whichever stands for it.
absl::StatusOr<size_t> AddOnce(Solver solver, const std::string& text, const Facts& facts,
                               Plan& plan) {
  for (size_t place = 0; place < plan.solvers.size(); ++place) {
    const Solver& other = plan.solvers[place].solver;
    if (AreTwins(solver, other)) {
      plan.warnings.push_back(absl::StrCat(text, " is the same as ", other.name,
                                           other.name.empty() ? "" : "=", other.typed_spec,
                                           ", and is left out"));
      return place;
    }
    if (!solver.name.empty() && solver.name == other.name)
      return absl::InvalidArgumentError("two strategies are called " + solver.name);
  }
  return plan.AddTyped(std::move(solver), facts);
}

std::optional<size_t> PlaceOfTyped(const std::string& text, const Plan& plan) {
  for (size_t place = 0; place < plan.solvers.size(); ++place) {
    if (plan.solvers[place].is_typed && plan.solvers[place].solver.IsCalled(text)) return place;
  }
  return std::nullopt;
}

absl::StatusOr<size_t> AddStored(const std::string& text, const Facts& facts, Plan& plan) {
  if (const std::optional<size_t> typed = PlaceOfTyped(text, plan)) return *typed;
  SHUNT_ASSIGN_OR_RETURN(PlannedSolver stored, plan.FindStored(text, facts));
  return plan.Add(std::move(stored));
}

}  // namespace

absl::Status CannotResume(const Solver& command, absl::string_view what) {
  return absl::FailedPreconditionError(absl::StrCat(
      "cannot resume ", command.name.empty() ? command.typed_spec : command.name, ": ", what,
      " has changed since its newest version; leave out --resume and --retry-failed to begin a new "
      "one"));
}

int VersionOfStrategy(const Solver& strategy, const Request& request, const Results& results) {
  int version = 0;
  for (const Results::Solver& stored : results.solvers()) {
    if (stored.id.identity == strategy.id.identity && stored.id.build == strategy.id.build)
      version = std::max(version, stored.id.version + (IsFresh(strategy, request) ? 1 : 0));
  }
  return version;
}

absl::StatusOr<size_t> Plan::AddTyped(Solver solver, const Facts& facts) {
  SHUNT_ASSIGN_OR_RETURN(PlannedSolver planned,
                         solver.is_command() ? PlanCommand(std::move(solver), facts, versions)
                                             : PlanStrategy(std::move(solver), facts, warnings));
  return Add(std::move(planned));
}

size_t Plan::Add(PlannedSolver planned) {
  const size_t place = std::ranges::find_if(solvers,
                                            [&](const PlannedSolver& other) {
                                              return other.solver.id == planned.solver.id;
                                            }) -
                       solvers.begin();
  if (place == solvers.size()) solvers.push_back(std::move(planned));
  return place;
}

absl::StatusOr<PlannedSolver> Plan::FindStored(const std::string& text, const Facts& facts) const {
  // The version that this experiment runs is the newest, and is not yet the best.
  absl::string_view stem = text;
  const bool follows_typed =
      (absl::ConsumeSuffix(&stem, "@previous") || absl::ConsumeSuffix(&stem, "@best")) &&
      std::ranges::any_of(solvers, [&](const PlannedSolver& planned) {
        return planned.is_typed && !planned.solver.id.series.empty() &&
               planned.solver.IsCalled(std::string(stem));
      });
  std::vector<int> among = facts.results.CurrentSolvers();
  for (const PlannedSolver& planned :
       std::span(solvers).first(follows_typed ? solvers.size() : 0)) {
    if (planned.is_typed)
      std::erase(among, facts.results.Find(planned.solver.id, facts.request.folder).value_or(-1));
  }
  SHUNT_ASSIGN_OR_RETURN(
      const int number,
      FindSolver(facts.results,
                 follows_typed && text.ends_with("@previous") ? std::string(stem) : text, among));
  const Results::Solver& stored = facts.results.solvers()[number];

  Solver again = Solver::Parse(stored, facts.problem).value_or(Solver());
  const bool is_same = again.id.identity == stored.id.identity && stored.parameters.empty();
  static_cast<io::SolverRecord&>(again) = stored;
  if (again.is_command()) GiveVersion(stored.id.version, facts, again);
  const bool may_run = is_same &&
                       (!again.is_command() || again.has_own_build() || facts.request.resumes) &&
                       facts.build_of(again).value_or("") == stored.id.build;
  return PlannedSolver{std::move(again), may_run ? State::kReady : State::kStored, false};
}

absl::Status Plan::CheckFresh(const Request& request) const {
  for (const std::string& name : request.fresh) {
    if (!PlaceOfTyped(name, *this))
      return absl::InvalidArgumentError(absl::StrCat(
          "--fresh ", name, ": no --strategy that is to be run has that name or spec"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Solver>> ParseUnlessStored(const std::string& text,
                                                        const Facts& facts) {
  absl::StatusOr<Solver> solver = Solver::Parse(text, facts.problem);
  if ((!solver.ok() || solver->is_command()) && NamesStoredSolver(facts.results, text))
    return std::nullopt;
  if (solver.ok()) return *std::move(solver);
  if (text.find_first_of("=:") == std::string::npos && text.find('@') != std::string::npos)
    return absl::NotFoundError(absl::StrCat(facts.request.folder, " has no version '", text, "'"));
  if (text != facts.request.view.baseline) return solver.status();
  return absl::InvalidArgumentError(absl::StrCat("--baseline ", text,
                                                 ": no --strategy has that name or spec, and ",
                                                 solver.status().message()));
}

absl::StatusOr<Plan> PlanComparison(const Facts& facts) {
  const Request& request = facts.request;
  const std::string& baseline = request.view.baseline;
  Plan plan{{facts.versions.begin(), facts.versions.end()}};
  // The typed solvers come first, since they decide what `mine@previous` means.
  std::vector<std::string> stored;
  for (const std::string& text : request.strategies) {
    SHUNT_ASSIGN_OR_RETURN(std::optional<Solver> solver, ParseUnlessStored(text, facts));
    if (solver) {
      SHUNT_RETURN_IF_ERROR(AddOnce(*std::move(solver), text, facts, plan).status());
    } else {
      stored.push_back(text);
    }
  }
  if (!baseline.empty()) plan.baseline = PlaceOfTyped(baseline, plan);
  if (!baseline.empty() && !plan.baseline) {
    SHUNT_ASSIGN_OR_RETURN(std::optional<Solver> solver, ParseUnlessStored(baseline, facts));
    SHUNT_ASSIGN_OR_RETURN(plan.baseline, solver
                                              ? AddOnce(*std::move(solver), baseline, facts, plan)
                                              : AddStored(baseline, facts, plan));
  }
  for (const std::string& text : stored)
    SHUNT_RETURN_IF_ERROR(AddStored(text, facts, plan).status());
  SHUNT_RETURN_IF_ERROR(plan.CheckFresh(request));
  if (request.until_clear && plan.solvers.size() < 2)
    return absl::InvalidArgumentError("--until-clear needs two different strategies");
  return plan;
}

std::vector<Job> MissingJobs(const Results& results, const Selection& selection, io::Shard shard) {
  std::vector<Job> jobs;
  const size_t solvers = selection.solvers.size();
  for (size_t index = shard.index; index < selection.cases.size(); index += shard.count) {
    const int puzzle = selection.cases[index];
    for (size_t turn = 0; turn < solvers * selection.repeats; ++turn) {
      const int repeat = static_cast<int>(turn / solvers);
      const int solver = selection.solvers[(index / shard.count + repeat + turn) % solvers];
      if (results.Find(solver, puzzle, repeat) == nullptr) jobs.push_back({solver, puzzle, repeat});
    }
  }
  return jobs;
}

}  // namespace shunt::lab
