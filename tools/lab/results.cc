#include "tools/lab/results.h"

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
  if (known != case_numbers_.end()) return known->second;
  const io::CaseRecord& stored = cases_.emplace_back(std::move(puzzle));
  return case_numbers_[{stored.name, stored.fingerprint}] = static_cast<int>(cases_.size()) - 1;
}

int Results::NumberOf(io::SolverRecord solver, const io::TextFields& limits) {
  std::string key = absl::StrCat(solver.build, " ", solver.identity);
  for (const auto& [name, value] : limits) absl::StrAppend(&key, "\n", name, "=", value);
  const auto [entry, is_new] = solver_numbers_.try_emplace(key, solvers_.size());
  if (is_new) solvers_.push_back({std::move(solver), limits});
  return entry->second;
}

void Results::Add(int solver, int puzzle, io::Measurement measured) {
  const io::Measurement*& run = index_[{solver, puzzle}];
  if (run == nullptr) run = &runs_.emplace_back(std::move(measured));
}

const io::Measurement* Results::Find(int solver, int puzzle) const {
  const auto found = index_.find(std::pair(solver, puzzle));
  return found == index_.end() ? nullptr : found->second;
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
  return all;
}

}  // namespace shunt::lab
