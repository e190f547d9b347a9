#include "tools/lab/results/results.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"

namespace shunt::lab {

Selection Selection::First(size_t solvers, size_t cases) {
  Selection first{std::vector<int>(solvers), std::vector<int>(cases)};
  std::iota(first.solvers.begin(), first.solvers.end(), 0);
  std::iota(first.cases.begin(), first.cases.end(), 0);
  return first;
}

int Results::NumberOf(io::CaseRecord puzzle) {
  const auto known = case_numbers_.find(
      std::pair<absl::string_view, absl::string_view>(puzzle.name, puzzle.fingerprint));
  if (known != case_numbers_.end()) {
    io::Features& features = cases_[known->second].features;
    for (auto& feature : puzzle.features) {
      if (std::ranges::count(features, feature.first, &io::Features::value_type::first) == 0)
        features.push_back(std::move(feature));
    }
    return known->second;
  }
  const io::CaseRecord& stored = cases_.emplace_back(std::move(puzzle));
  return case_numbers_[{stored.name, stored.fingerprint}] = static_cast<int>(cases_.size()) - 1;
}

int Results::NumberOf(io::SolverRecord solver, const io::TextFields& limits) {
  std::string key = absl::StrCat(solver.build, " ", solver.generation, " ", solver.identity);
  for (const auto& [name, value] : limits) absl::StrAppend(&key, "\n", name, "=", value);
  const auto [entry, is_new] = solver_numbers_.try_emplace(key, solvers_.size());
  if (is_new) {
    solvers_.push_back({std::move(solver), limits});
  } else if (!solver.name.empty()) {
    solvers_[entry->second].name = std::move(solver.name);
  }
  return entry->second;
}

void Results::Add(int solver, int puzzle, io::Measurement measured) {
  Runs& runs = index_[{solver, puzzle}];
  auto* place = std::ranges::lower_bound(runs, measured.repeat, {}, &io::Measurement::repeat);
  if (place == runs.end() || (*place)->repeat != measured.repeat) {
    runs.insert(place, &runs_.emplace_back(std::move(measured)));
  } else if (!(*place)->value) {
    *place = &runs_.emplace_back(std::move(measured));
  }
}

void Results::ForgetFailures(int solver, int puzzle) {
  const auto found = index_.find(std::pair(solver, puzzle));
  if (found == index_.end()) return;
  Runs& runs = found->second;
  runs.erase(std::remove_if(runs.begin(), runs.end(),
                            [](const io::Measurement* run) { return !run->value; }),
             runs.end());
}

const io::Measurement* Results::Find(int solver, int puzzle, int repeat) const {
  const Runs runs = RunsOf(solver, puzzle, repeat + 1);
  return !runs.empty() && runs.back()->repeat == repeat ? runs.back() : nullptr;
}

Results::Runs Results::RunsOf(int solver, int puzzle, int repeats) const {
  const auto found = index_.find(std::pair(solver, puzzle));
  if (found == index_.end()) return {};
  return {found->second.begin(),
          std::ranges::lower_bound(found->second, repeats, {}, &io::Measurement::repeat)};
}

absl::StatusOr<int> Results::FindSolver(const std::string& name, std::span<const int> among) const {
  constexpr size_t kMostListed = 10;
  for (const auto field : {&Solver::name, &Solver::spec, &Solver::identity}) {
    const auto found = std::find_if(among.rbegin(), among.rend(),
                                    [&](int number) { return solvers_[number].*field == name; });
    if (found != among.rend()) return *found;
  }
  std::string known;
  for (const int number : among.first(std::min(among.size(), kMostListed))) {
    const Solver& solver = solvers_[number];
    absl::StrAppend(&known, known.empty() ? "" : ", ",
                    solver.name.empty() ? solver.spec : solver.name);
  }
  return absl::InvalidArgumentError(absl::StrCat("no strategy is called '", name, "'; there are ",
                                                 known,
                                                 among.size() > kMostListed ? " and more" : ""));
}

std::optional<double> Results::SlowestMeanSeconds(std::span<const int> solvers) const {
  if (runs_.empty()) return std::nullopt;
  std::vector<double> totals(solvers_.size());
  std::vector<int> counts(solvers_.size());
  for (const auto& [key, runs] : index_) {
    for (const io::Measurement* run : runs) totals[key.first] += run->seconds;
    counts[key.first] += static_cast<int>(runs.size());
  }
  const double overall =
      std::reduce(totals.begin(), totals.end()) / static_cast<double>(runs_.size());
  double slowest = 0;
  for (const int solver : solvers)
    slowest = std::max(slowest, counts[solver] > 0 ? totals[solver] / counts[solver] : overall);
  return slowest;
}

io::TextFields LimitsAmong(io::TextFields settings) {
  std::erase_if(settings, [](const auto& setting) {
    return !setting.first.ends_with("-limit") && setting.first != "threads" &&
           setting.first != "seed";
  });
  return settings;
}

absl::StatusOr<Selection> LoadFolders(std::span<const std::string> paths, Results& results,
                                      const io::Warn& warn) {
  Selection all;
  for (const std::string& path : paths) {
    SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder, io::RunFolder::Open(path));
    const io::Objective objective = io::Objective::Of(folder.settings());
    if (&path == paths.data()) results = Results(objective);
    if (objective != results.objective()) {
      return absl::InvalidArgumentError(absl::StrCat(
          path, " and ", paths.front(), " are not scored in the same way, and cannot be merged"));
    }
    const io::TextFields limits = LimitsAmong(folder.settings());
    absl::flat_hash_map<absl::string_view, int> latest;
    const auto add = [&](io::RunRecord run) {
      const int puzzle = results.NumberOf(std::move(run.puzzle));
      const std::string& name = results.cases()[puzzle].name;
      if (std::exchange(latest.try_emplace(name, puzzle).first->second, puzzle) != puzzle) {
        warn(absl::StrCat(path, ": ", name,
                          " was changed; only the runs on its last version count"));
      }
      results.Add(results.NumberOf(std::move(run.solver), limits), puzzle,
                  std::move(run.measurement));
    };
    SHUNT_RETURN_IF_ERROR(folder.ReadNew(add, warn));
    for (const auto& [name, puzzle] : latest) all.cases.push_back(puzzle);
  }
  std::ranges::sort(all.cases, {}, [&](int puzzle) {
    return std::pair<absl::string_view, int>(results.cases()[puzzle].name, puzzle);
  });
  all.cases.erase(std::unique(all.cases.begin(), all.cases.end()), all.cases.end());
  all.solvers = Selection::First(results.solvers().size(), 0).solvers;
  for (const Results::Solver& later : results.solvers()) {
    if (later.generation == 0) continue;
    std::erase_if(all.solvers, [&](int number) {
      const Results::Solver& solver = results.solvers()[number];
      return solver.generation < later.generation && solver.identity == later.identity &&
             solver.build == later.build && solver.limits == later.limits;
    });
  }
  return all;
}

}  // namespace shunt::lab
