#include "tools/lab/results/results.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"

namespace shunt::lab {

Selection Selection::First(size_t solvers, size_t cases) {
  Selection first{std::vector<int>(solvers), std::vector<int>(cases)};
  std::iota(first.solvers.begin(), first.solvers.end(), 0);
  std::iota(first.cases.begin(), first.cases.end(), 0);
  return first;
}

absl::StatusOr<Origin> Origin::Of(const io::RunFolder& folder) {
  Origin origin{folder.path(), folder.limits()};
  SHUNT_ASSIGN_OR_RETURN(origin.versions, io::ReadVersions(folder.path()));
  SHUNT_ASSIGN_OR_RETURN(origin.conclusion, io::ReadConclusion(folder.path()));
  return origin;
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

int Results::NumberOf(io::SolverRecord solver, const Origin& origin) {
  const std::string series = solver.series();
  const io::Version* about = nullptr;
  bool is_newest = true;
  for (const io::Version& version : origin.versions) {
    if (solver.version == 0 || version.name != series || version.build.empty()) continue;
    if (version.number == solver.version) about = &version;
    is_newest &= version.number <= solver.version;
  }
  std::string key = absl::StrCat(solver.build, " ", solver.generation, " ", solver.identity);
  if (solver.version > 0) {
    absl::StrAppend(
        &key, "\n", series, "\n",
        origin.merges && is_newest ? "" : absl::StrCat(origin.folder, "@", solver.version));
  }
  for (const auto& [name, value] : origin.limits) absl::StrAppend(&key, "\n", name, "=", value);
  const std::set<std::string>& early = origin.conclusion.stopped_early;
  const bool stopped_early =
      !early.empty() && (early.contains("*") || early.contains(solver.Key()));
  const auto [entry, is_new] = solver_numbers_.try_emplace(key, solvers_.size());
  if (is_new) {
    const io::Version known = about != nullptr ? *about : io::Version{series, solver.version};
    solvers_.push_back({std::move(solver), origin.folder, origin.limits, known, stopped_early});
  } else if (!solver.name.empty()) {
    solvers_[entry->second].name = std::move(solver.name);
  }
  if (origin.merges) solvers_[entry->second].stopped_early |= stopped_early;
  return entry->second;
}

void Results::Respell(int solver, const io::StoredConclusion::Spelling& spelling) {
  solvers_[solver].spec = spelling.spec;
  solvers_[solver].name = spelling.name;
  solvers_[solver].parameters = spelling.parameters;
}

void Results::Settle() {
  for (const Solver& later : solvers_) {
    for (Solver& solver : std::span(solvers_).first(later.generation > 0 ? solvers_.size() : 0)) {
      solver.set_aside |= solver.generation < later.generation &&
                          solver.identity == later.identity && solver.build == later.build &&
                          solver.limits == later.limits && solver.version == 0;
    }
  }
  std::map<std::pair<std::string, std::string>, int> counts;  // By folder and name.
  for (Solver& solver : solvers_) {
    if (solver.is_command() && solver.version == 0 && solver.parameters.empty() &&
        !solver.set_aside)
      solver.about = {solver.series(), ++counts[{solver.folder, solver.series()}], solver.identity,
                      solver.build};
  }
}

std::vector<int> Results::Current() const {
  std::vector<int> current = Selection::First(solvers_.size(), 0).solvers;
  std::erase_if(current, [this](int solver) { return solvers_[solver].set_aside; });
  return current;
}

std::vector<int> Results::VersionsLike(int solver) const {
  std::vector<int> versions = Current();
  std::erase_if(versions, [&](int other) {
    return !solvers_[other].is_version() ||
           solvers_[other].about.name != solvers_[solver].about.name ||
           solvers_[other].folder != solvers_[solver].folder;
  });
  std::ranges::stable_sort(versions, {},
                           [this](int other) { return solvers_[other].about.number; });
  return versions;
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

std::optional<double> Results::SlowestMeanSeconds(std::span<const int> solvers) const {
  if (runs_.empty()) return std::nullopt;
  std::vector<double> totals(solvers_.size());
  std::vector<int> counts(solvers_.size());
  for (const auto& [key, runs] : index_) {
    for (const io::Measurement* run : runs)
      totals[key.first] += run->seconds + run->overhead_seconds;
    counts[key.first] += static_cast<int>(runs.size());
  }
  const double overall =
      std::reduce(totals.begin(), totals.end()) / static_cast<double>(runs_.size());
  double slowest = 0;
  for (const int solver : solvers)
    slowest = std::max(slowest, counts[solver] > 0 ? totals[solver] / counts[solver] : overall);
  return slowest;
}

}  // namespace shunt::lab
