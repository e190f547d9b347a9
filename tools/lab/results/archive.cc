#include "tools/lab/results/archive.h"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/identity.h"
#include "tools/games/registry.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/results/comparison.h"

namespace shunt::lab {
namespace {

using Stored = io::StoredConclusion;

// Numbers differ from one reading of a folder to the next, so a selection is stored without them.
Stored::Runs ToStored(const Selection& selection, const Results& results) {
  Stored::Runs runs{.repeats = selection.repeats};
  for (const int solver : selection.solvers) runs.solvers.push_back(results.solvers()[solver].id);
  for (const int puzzle : selection.cases) runs.cases.push_back(results.cases()[puzzle].name);
  return runs;
}

// Returns nothing for a solver that has no runs, or that has been set aside.
std::optional<int> SolverIn(const Archive& archive, const std::string& folder,
                            const io::SolverId& id) {
  const std::optional<int> solver = archive.results.Find(id, folder);
  return solver && std::ranges::binary_search(archive.all.solvers, *solver) ? solver : std::nullopt;
}

Selection FromStored(const Stored::Runs& runs, const std::string& folder, const Archive& archive) {
  Selection selection{.repeats = runs.repeats};
  for (const io::SolverId& id : runs.solvers) {
    if (const auto solver = SolverIn(archive, folder, id)) selection.solvers.push_back(*solver);
  }
  for (const std::string& name : runs.cases) {
    if (const auto puzzle = archive.results.CaseNamed(name)) selection.cases.push_back(*puzzle);
  }
  return selection;
}

void ApplyConclusion(const std::string& folder, Archive& archive) {
  Results& results = archive.results;
  const Stored& conclusion = archive.conclusion;
  const auto number_of = [&](const io::SolverId& id) { return SolverIn(archive, folder, id); };
  const std::optional<int> baseline = number_of(conclusion.baseline);
  if (baseline && !results.solvers()[*baseline].has_other_judge) archive.all.baseline = baseline;
  if (!conclusion.sweep.method.empty()) {
    Findings sweep{conclusion.sweep, FromStored(conclusion.sweep.search, folder, archive),
                   FromStored(conclusion.sweep.check, folder, archive)};
    if (!sweep.best.empty() && !sweep.search.solvers.empty())
      sweep.search.winner = sweep.search.solvers.front();
    archive.sweep = std::move(sweep);
    for (const io::SolverRecord& setting : conclusion.sweep.settings) {
      if (const std::optional<int> solver = number_of(setting.id))
        results.Respell(*solver, setting);
    }
    if (conclusion.sweep_is_last) return;
  }
  for (io::SolverRecord compared : conclusion.compared) {
    const std::optional<int> solver = number_of(compared.id);
    if (!solver) continue;
    // A strategy that was also a sweep's setting keeps its parameters, for that sweep's effects.
    compared.parameters = results.solvers()[*solver].parameters;
    results.Respell(*solver, compared);
  }
}

}  // namespace

absl::StatusOr<Archive> Archive::Read(std::span<const std::string> paths, const io::Warn& warn,
                                      std::optional<io::Measure> rank_by) {
  Archive archive;
  Results& results = archive.results;
  std::set<io::Measure> remembered;
  for (const std::string& path : paths) {
    SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder, io::RunFolder::Open(path));
    const io::ProblemSettings& problem = folder.problem();
    if (&path == paths.data())
      archive = {.results = Results(problem.objective, paths.size() > 1), .problem = problem};
    SHUNT_RETURN_IF_ERROR(results.Read(folder, warn));
    const io::Judge judge = results.JudgeOfLatestRuns(folder);
    if (problem.objective != archive.problem.objective ||
        problem.scorer != archive.problem.scorer || !judge.LooksLike(archive.judge)) {
      return absl::InvalidArgumentError(
          absl::StrCat(path, " and ", paths.front(),
                       " differ in their objective or their scorer, and cannot be merged"));
    }
    results.ChooseJudge(path, judge);
    if (!judge.files.empty()) archive.judge = judge;
    if (paths.size() == 1) archive.conclusion = folder.conclusion();
    remembered.insert(rank_by.value_or(folder.conclusion().rank_by.value_or(io::Measure::kValue)));
  }
  if (remembered.size() != 1)
    return absl::InvalidArgumentError(
        "the folders are ranked by different measures; give --rank-by");
  results.RankBy(*remembered.begin());
  for (const auto& [name, fingerprint] : results.ChangedCases())
    warn(name + " was changed; only the runs on its last version count");
  archive.all = {results.CurrentSolvers(), results.CurrentCases()};
  ApplyConclusion(paths.front(), archive);
  return archive;
}

std::vector<int> Archive::Shortlist(std::vector<int> solvers) const {
  constexpr size_t kNewestShown = 10;
  if (!conclusion.compared.empty() && !conclusion.sweep_is_last) {
    std::erase_if(solvers, [&](int number) {
      const Results::Solver& solver = results.solvers()[number];
      return !solver.parameters.empty() &&
             std::ranges::count(conclusion.compared, solver.id, &io::SolverRecord::id) == 0;
    });
  }
  for (const int solver : std::vector(solvers)) {
    const std::vector<int> versions = results.VersionsLike(solver);
    if (versions.size() <= kNewestShown || versions.back() != solver) continue;
    const std::optional<int> best = BestVersionOf(results, versions);
    for (const int old : std::span(versions).first(versions.size() - kNewestShown)) {
      if (old != best && old != all.baseline) std::erase(solvers, old);
    }
  }
  return solvers;
}

std::string BuildFolderOf(const std::string& run_folder, const io::SolverId& id) {
  return std::filesystem::path(run_folder) / "builds" /
         absl::StrCat(io::Fingerprint(id.series), "-", id.version);
}

Stored Conclude(const io::RunFolder& folder, const Results& results, const Selection& selection,
                const View& view, const Findings* sweep) {
  Stored stored = folder.conclusion();
  stored.sweep_is_last = sweep != nullptr;
  if (sweep != nullptr)
    stored.sweep = {*sweep, ToStored(sweep->search, results), ToStored(sweep->check, results)};
  std::vector<io::SolverRecord>& typed = sweep != nullptr ? stored.sweep.settings : stored.compared;
  for (const int number : selection.solvers) {
    const io::SolverRecord& solver = results.solvers()[number];
    std::erase_if(typed, [&](const io::SolverRecord& other) { return other.id == solver.id; });
    typed.push_back(solver);
  }
  stored.stopped_early.clear();
  for (const Results::Solver& solver : results.solvers()) {
    if (solver.stopped_early) stored.stopped_early.push_back(solver.id);
  }
  stored.changed_cases = results.ChangedCases();
  stored.baseline = selection.baseline ? results.solvers()[*selection.baseline].id : io::SolverId();
  stored.group_by = view.group_by;
  stored.rank_by = view.rank_by;
  stored.best_known =
      view.best_known.empty()
          ? ""
          : std::filesystem::proximate(std::filesystem::absolute(view.best_known), folder.path());
  return stored;
}

absl::StatusOr<std::string> InputOf(const io::CaseRecord& puzzle, const io::RunFolder& folder) {
  if (absl::StatusOr<std::string> kept = io::ReadBytes(folder.InputPath(puzzle.fingerprint));
      kept.ok())
    return kept;
  // A folder's generator is a command, which merely looking must not run.
  if (folder.problem().objective.counts_moves()) {
    SHUNT_ASSIGN_OR_RETURN(const std::unique_ptr<Problem> problem,
                           Problem::Make({folder.problem()}));
    SHUNT_ASSIGN_OR_RETURN(Case remade, problem->Load({{puzzle.name}}, /*cancelled=*/false));
    if (remade.fingerprint == puzzle.fingerprint) return std::move(remade.input);
  }
  return absl::NotFoundError(absl::StrCat(folder.path(), " has no input for ", puzzle.name));
}

absl::StatusOr<io::Replay> ReplayOf(const io::CaseRecord& puzzle, const io::RunFolder& folder,
                                    std::string answer) {
  SHUNT_ASSIGN_OR_RETURN(const games::Game* game, games::FindGame(folder.problem().game));
  SHUNT_ASSIGN_OR_RETURN(std::string bytes, InputOf(puzzle, folder));
  SHUNT_ASSIGN_OR_RETURN(io::Text input, io::Text::Decode(puzzle.name, std::move(bytes)));
  SHUNT_ASSIGN_OR_RETURN(const games::OpenCase open, games::ReadCase(std::move(input), game));
  SHUNT_ASSIGN_OR_RETURN(const io::Text text, io::Text::Decode("answer", std::move(answer),
                                                               open.puzzle->AnswerCapacity()));
  return open.puzzle->Replay(text);
}

}  // namespace shunt::lab
