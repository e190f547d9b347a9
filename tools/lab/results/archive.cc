#include "tools/lab/results/archive.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "tools/lab/results/history.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;
using Stored = io::StoredConclusion;

// Adds the folder's runs, and selects each of its cases as the last experiment on it saw it.
absl::Status ReadRuns(io::RunFolder& folder, const Origin& origin, const io::Warn& warn,
                      Archive& archive) {
  Results& results = archive.results;
  absl::flat_hash_map<absl::string_view, int> latest;
  std::set<std::string> changed;
  const auto add = [&](io::RunRecord run) {
    const int puzzle = results.NumberOf(std::move(run.puzzle));
    const io::CaseRecord& record = results.cases()[puzzle];
    if (int& chosen = latest.try_emplace(record.name, puzzle).first->second; chosen != puzzle) {
      changed.insert(record.name);
      const io::TextFields& seen = origin.conclusion.changed_cases;
      if (!seen.contains(record.name) ||
          seen.at(record.name) != results.cases()[chosen].fingerprint)
        chosen = puzzle;
    }
    results.Add(results.NumberOf(std::move(run.solver), origin), puzzle,
                std::move(run.measurement));
  };
  SHUNT_RETURN_IF_ERROR(folder.ReadNew(add, warn));
  for (const std::string& name : changed)
    warn(absl::StrCat(folder.path(), ": ", name,
                      " was changed; only the runs on its last version count"));
  for (const auto& [name, puzzle] : latest) archive.all.cases.push_back(puzzle);
  return absl::OkStatus();
}

// Numbers differ from one reading of a folder to the next, so solvers and cases are stored by name.
Stored::Runs ByName(const Selection& selection, const Results& results) {
  Stored::Runs runs{.repeats = selection.repeats};
  for (const int solver : selection.solvers)
    runs.solvers.push_back(results.solvers()[solver].Key());
  for (const int puzzle : selection.cases) runs.cases.push_back(results.cases()[puzzle].name);
  return runs;
}

// Without those that have no runs.
std::vector<int> NumbersOf(const std::vector<std::string>& names,
                           const std::map<std::string, int>& known) {
  std::vector<int> numbers;
  for (const std::string& name : names) {
    if (known.contains(name)) numbers.push_back(known.at(name));
  }
  return numbers;
}

void ApplyConclusion(Archive& archive) {
  Results& results = archive.results;
  const Stored& conclusion = archive.conclusion;
  std::map<std::string, int> solvers;
  std::map<std::string, int> cases;
  for (const int solver : archive.all.solvers) solvers[results.solvers()[solver].Key()] = solver;
  for (const int puzzle : archive.all.cases) cases[results.cases()[puzzle].name] = puzzle;
  if (solvers.contains(conclusion.baseline)) archive.all.baseline = solvers.at(conclusion.baseline);
  if (conclusion.sweep) {
    const auto by_number = [&](const Stored::Runs& runs) {
      return Selection{.solvers = NumbersOf(runs.solvers, solvers),
                       .cases = NumbersOf(runs.cases, cases),
                       .repeats = runs.repeats,
                       .by_time = conclusion.sweep->by_time};
    };
    Findings sweep{*conclusion.sweep, by_number(conclusion.sweep->search),
                   by_number(conclusion.sweep->check)};
    if (!sweep.best.empty() && !sweep.search.solvers.empty())
      sweep.search.winner = sweep.search.solvers.front();
    archive.sweep = std::move(sweep);
    for (const auto& [key, spelling] : conclusion.sweep->settings) {
      if (solvers.contains(key)) results.Respell(solvers.at(key), spelling);
    }
    if (conclusion.sweep_is_last) return;
  }
  // A strategy that was also a sweep's setting keeps its parameters, for that sweep's effects.
  for (const auto& [key, spelling] : conclusion.compared) {
    if (solvers.contains(key))
      results.Respell(solvers.at(key), {spelling.spec, spelling.name,
                                        results.solvers()[solvers.at(key)].parameters});
  }
}

}  // namespace

absl::StatusOr<Archive> Archive::Read(std::span<const std::string> paths, const io::Warn& warn) {
  Archive archive;
  for (const std::string& path : paths) {
    SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder, io::RunFolder::Open(path));
    SHUNT_ASSIGN_OR_RETURN(Origin origin, Origin::Of(folder));
    origin.merges = paths.size() > 1;
    const io::ProblemSettings& problem = folder.problem();
    if (&path == paths.data())
      archive = {.results = Results(problem.objective), .problem = problem};
    std::string judge;
    for (const io::Version& version : origin.versions)
      judge = version.judge.empty() ? judge : version.judge;
    if (problem.objective != archive.problem.objective ||
        problem.scorer != archive.problem.scorer ||
        (!judge.empty() && !archive.judge.empty() && judge != archive.judge)) {
      return absl::InvalidArgumentError(
          absl::StrCat(path, " and ", paths.front(),
                       " differ in their objective or their scorer, and cannot be merged"));
    }
    if (!judge.empty()) archive.judge = judge;
    SHUNT_RETURN_IF_ERROR(ReadRuns(folder, origin, warn, archive));
    if (!origin.merges) archive.conclusion = std::move(origin.conclusion);
  }
  std::vector<int>& cases = archive.all.cases;
  std::ranges::sort(cases, {}, [&](int puzzle) {
    return std::pair<absl::string_view, int>(archive.results.cases()[puzzle].name, puzzle);
  });
  cases.erase(std::unique(cases.begin(), cases.end()), cases.end());
  archive.results.Settle();
  archive.all.solvers = archive.results.Current();
  ApplyConclusion(archive);
  return archive;
}

std::vector<int> Archive::Shortlist(const io::Warn& warn) const {
  constexpr ptrdiff_t kNewestShown = 10;
  std::vector<int> shown = all.solvers;
  if (!conclusion.compared.empty() && !conclusion.sweep_is_last) {
    std::erase_if(shown, [&](int number) {
      const Results::Solver& solver = results.solvers()[number];
      return !solver.parameters.empty() && !conclusion.compared.contains(solver.Key());
    });
  }
  if (std::erase_if(shown,
                    [&](int number) { return !results.solvers()[number].IsJudgedBy(judge); }) > 0)
    warn("the versions that an earlier scorer judged are left out; 'shunt history' lists them");
  for (const History& history : HistoriesOf(results, {shown, all.cases})) {
    for (ptrdiff_t place = 0; place + kNewestShown < std::ssize(history.versions()); ++place) {
      const int old = history.versions()[place];
      if (old != history.best() && old != all.baseline) std::erase(shown, old);
    }
  }
  return shown;
}

absl::Status SaveConclusion(const std::string& folder, const Results& results,
                            const Selection& selection, std::span<const int> cases,
                            const View& view, const Findings* sweep) {
  SHUNT_ASSIGN_OR_RETURN(Stored stored, io::ReadConclusion(folder));
  stored.sweep_is_last = sweep != nullptr;
  if (sweep != nullptr)
    stored.sweep = {*sweep, ByName(sweep->search, results), ByName(sweep->check, results)};
  for (const int number : selection.solvers) {
    const Results::Solver& solver = results.solvers()[number];
    (sweep != nullptr ? stored.sweep->settings : stored.compared)[solver.Key()] = {
        solver.spec, solver.name, solver.parameters};
  }
  stored.stopped_early.clear();
  for (const Results::Solver& solver : results.solvers()) {
    if (solver.stopped_early) stored.stopped_early.insert(solver.Key());
  }
  absl::flat_hash_map<absl::string_view, int> namesakes;
  for (const io::CaseRecord& puzzle : results.cases())
    namesakes[puzzle.name] += puzzle.fingerprint.empty() ? 0 : 1;
  for (const int number : cases) {
    const io::CaseRecord& puzzle = results.cases()[number];
    if (namesakes[puzzle.name] > 1) stored.changed_cases[puzzle.name] = puzzle.fingerprint;
  }
  stored.baseline = selection.baseline ? results.solvers()[*selection.baseline].Key() : "";
  stored.group_by = view.group_by;
  stored.best_known = view.best_known.empty() ? "" : fs::proximate(view.best_known, folder);
  return io::WriteConclusion(folder, stored);
}

}  // namespace shunt::lab
