#include "tools/lab/results/results.h"

#include <numeric>
#include <tuple>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/status_macros.h"
#include "tools/games/run_limits.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {
namespace {

// Solvers of different folders are one if they have the same key.
std::string MergeKeyOf(const Results::Solver& solver, const io::RunFolder& folder) {
  bool is_newest = true;
  int last_judge = solver.about.judge.number;
  for (const io::Version& version : folder.versions()) {
    if (!version.is_built()) continue;
    is_newest &= version.name != solver.id.series || version.number <= solver.id.version;
    last_judge = version.judge.number;
  }
  std::string version = absl::StrCat(solver.id.version);
  if (solver.id.is_command())
    version = is_newest && solver.about.judge.number == last_judge ? "" : version + folder.path();
  return absl::StrJoin({solver.id.identity, solver.id.build, solver.id.series, version,
                        absl::StrJoin(solver.limits, " ", absl::PairFormatter("="))},
                       "\n");
}

bool IsLate(const Results::Solver& solver, const io::Measurement& run) {
  return run.seconds > solver.time_limit && solver.limits.contains("grace");
}

}  // namespace

absl::Status Results::Read(io::RunFolder& folder, const io::Warn& warn) {
  const bool is_first_reading = solver_numbers_.try_emplace(folder.path()).second;
  // Another folder may have other cases under the same names, and does not replace this one's.
  if (is_first_reading && merges_) {
    for (const auto& [name, puzzle] : current_cases_) earlier_folders_cases_.insert(puzzle);
  }
  SHUNT_RETURN_IF_ERROR(
      folder.ReadNew([&](io::RunRecord run) { Add(std::move(run), folder); }, warn));
  if (!is_first_reading) return absl::OkStatus();
  // A case that was changed back needed no new runs, so the logs cannot show that it is current.
  for (const auto& [name, fingerprint] : folder.conclusion().changed_cases) {
    if (namesakes_.contains({name, fingerprint})) NumberOf({name, fingerprint});
  }
  return absl::OkStatus();
}

int Results::NumberOf(io::CaseRecord puzzle) {
  const auto current = current_cases_.find(puzzle.name);
  if (current == current_cases_.end()) {
    const int number = static_cast<int>(cases_.size());
    return current_cases_[cases_.emplace_back(std::move(puzzle)).name] = number;
  }
  io::CaseRecord& known = cases_[current->second];
  if (known.fingerprint.empty()) known.fingerprint = puzzle.fingerprint;
  if (puzzle.fingerprint.empty() || puzzle.fingerprint == known.fingerprint) return current->second;
  namesakes_[{known.name, known.fingerprint}] = current->second;
  const auto [entry, is_new] =
      namesakes_.try_emplace({puzzle.name, puzzle.fingerprint}, cases_.size());
  if (is_new) cases_.push_back(std::move(puzzle));
  return current->second = entry->second;
}

int Results::NumberOf(io::SolverRecord solver, const io::RunFolder& folder) {
  const auto [entry, is_new] =
      solver_numbers_[folder.path()].try_emplace(solver.id, solvers_.size());
  int& number = entry->second;
  if (!is_new) {
    if (!solver.name.empty()) solvers_[number].name = std::move(solver.name);
    return number;
  }
  Solver added{std::move(solver), folder.path(), folder.limits()};
  if (!added.limits.contains("time-limit") ||
      !absl::SimpleAtod(added.limits["time-limit"], &added.time_limit))
    added.time_limit = games::kDefaultSeconds;
  for (const io::Version& version : folder.versions()) {
    if (version.Made(added.id)) added.about = version;
  }
  const bool stopped_early = std::ranges::count(folder.conclusion().stopped_early, added.id) > 0;
  if (merges_)
    number = merged_solvers_.try_emplace(MergeKeyOf(added, folder), number).first->second;
  if (number == std::ssize(solvers_)) solvers_.push_back(std::move(added));
  solvers_[number].stopped_early |= stopped_early;
  return number;
}

void Results::Respell(int solver, const io::SolverRecord& spelling) {
  solvers_[solver].spec = spelling.spec;
  solvers_[solver].name = spelling.name;
  solvers_[solver].parameters = spelling.parameters;
}

void Results::ApplyMeasure(int solver, io::Measurement& run) const {
  if (measure_ != io::Measure::kTime) return;
  if (run.unscored) run.cause = io::Cause::kNone;
  if (run.failed() || !IsLate(solvers_[solver], run)) return;
  run.value.reset();
  run.cause = io::Cause::kTimeout;
  run.failure = io::Shared(io::Failure{"it answered only in its grace, after the time limit"});
}

void Results::RankBy(io::Measure measure) {
  measure_ = measure;
  for (const auto& [key, runs] : index_) {
    // The runs are this object's own, and only its users must not change them.
    for (const io::Measurement* run : runs)
      ApplyMeasure(key.first, const_cast<io::Measurement&>(*run));
  }
}

void Results::ChooseJudge(const std::string& folder, const io::Judge& judge) {
  for (Solver& solver : solvers_) {
    if (solver.folder == folder) solver.has_other_judge = solver.about.judge.number != judge.number;
  }
}

std::optional<int> Results::Find(const io::SolverId& id, const std::string& folder) const {
  const auto numbers = solver_numbers_.find(folder);
  if (numbers == solver_numbers_.end() || !numbers->second.contains(id)) return std::nullopt;
  return numbers->second.at(id);
}

std::optional<int> Results::CaseNamed(absl::string_view name) const {
  const auto found = current_cases_.find(name);
  return found == current_cases_.end() ? std::nullopt : std::optional(found->second);
}

bool Results::IsCurrent(int puzzle) const {
  return CaseNamed(cases_[puzzle].name) == puzzle || earlier_folders_cases_.contains(puzzle);
}

io::Judge Results::JudgeOfLatestRuns(const io::RunFolder& folder) const {
  for (auto version = folder.versions().rbegin(); version != folder.versions().rend(); ++version) {
    for (const auto& [id, solver] : solver_numbers_.at(folder.path())) {
      if (version->Made(id)) return version->judge;
    }
  }
  return {};
}

std::vector<int> Results::CurrentSolvers() const {
  const auto key = [](const Solver& solver) {
    return std::tie(solver.id.identity, solver.id.build, solver.limits);
  };
  std::map<decltype(key(solvers_.front())), int> newest;
  for (const Solver& solver : solvers_)
    newest[key(solver)] = std::max(newest[key(solver)], solver.id.version);
  std::vector<int> current;
  for (int number = 0; const Solver& solver : solvers_) {
    if (solver.id.is_command() || solver.id.version == newest[key(solver)])
      current.push_back(number);
    ++number;
  }
  return current;
}

std::vector<int> Results::CurrentCases() const {
  std::vector<int> current(cases_.size());
  std::iota(current.begin(), current.end(), 0);
  if (!namesakes_.empty())
    std::erase_if(current, [this](int puzzle) { return !IsCurrent(puzzle); });
  SortByName(current);
  return current;
}

io::TextFields Results::ChangedCases() const {
  io::TextFields changed;
  for (const auto& [key, puzzle] : namesakes_) {
    if (!IsCurrent(puzzle)) changed[key.first] = cases_[current_cases_.at(key.first)].fingerprint;
  }
  return changed;
}

void Results::SortByName(std::vector<int>& cases) const {
  std::ranges::stable_sort(
      cases, {}, [this](int puzzle) -> const std::string& { return cases_[puzzle].name; });
}

std::vector<int> Results::VersionsLike(int solver) const {
  const auto key = [this](int number) {
    const Solver& version = solvers_[number];
    return std::tie(version.id.series, version.folder, version.about.judge.number);
  };
  std::vector<int> versions;
  for (int other = 0; solvers_[solver].is_version() && other < std::ssize(solvers_); ++other) {
    if (key(other) == key(solver)) versions.push_back(other);
  }
  std::ranges::stable_sort(versions, {}, [this](int other) { return solvers_[other].id.version; });
  return versions;
}

// Most runs tell the same as their case or as the run before, and can share those features.
void Results::LearnFeatures(io::CaseRecord& puzzle, io::Shared<io::Features>& told) {
  if (told->empty()) return;
  if (*told == *last_features_) told = last_features_;
  last_features_ = told;
  if (puzzle.features->empty()) puzzle.features = told;
  if (*told == *puzzle.features) {
    told = puzzle.features;
    return;
  }
  io::Features merged = *puzzle.features;
  for (const auto& feature : *told) {
    const auto known = std::ranges::find(merged, feature.first, &io::Features::value_type::first);
    if (known == merged.end()) {
      merged.push_back(feature);
    } else if (known->second != feature.second) {
      known->second = std::numeric_limits<double>::quiet_NaN();
    }
  }
  puzzle.features = io::Shared(std::move(merged));
}

void Results::Add(io::RunRecord run, const io::RunFolder& folder) {
  Add(NumberOf(std::move(run.solver), folder), NumberOf(std::move(run.puzzle)),
      std::move(run.measurement));
}

void Results::Add(int solver, int puzzle, io::Measurement measured) {
  ApplyMeasure(solver, measured);
  has_negative_values_ |= !measured.failed() && measured.value.value_or(0) < 0;
  LearnFeatures(cases_[puzzle], measured.features);
  Runs& runs = index_[{solver, puzzle}];
  auto* place = std::ranges::lower_bound(runs, measured.repeat, {}, &io::Measurement::repeat);
  if (place == runs.end() || (*place)->repeat != measured.repeat) {
    runs.insert(place, &runs_.emplace_back(std::move(measured)));
  } else if ((*place)->failed() || IsLate(solvers_[solver], **place)) {
    *place = &runs_.emplace_back(std::move(measured));
  }
}

void Results::ForgetFailures(int solver, int puzzle) {
  const auto found = index_.find(std::pair(solver, puzzle));
  if (found == index_.end()) return;
  Runs& runs = found->second;
  runs.erase(std::remove_if(runs.begin(), runs.end(), std::mem_fn(&io::Measurement::failed)),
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

Results::Runs Results::RunsOf(int solver, int puzzle, const Selection& selection) const {
  Runs runs = RunsOf(solver, puzzle, selection.repeats);
  if (!selection.admits) return runs;
  const auto is_out = [&](const auto* run) { return !selection.admits(cases_[puzzle], *run); };
  runs.erase(std::remove_if(runs.begin(), runs.end(), is_out), runs.end());
  return runs;
}

size_t Results::CountUnrun(int solver, std::span<const int> cases) const {
  return std::ranges::count_if(cases, [&](int puzzle) { return Find(solver, puzzle) == nullptr; });
}

std::optional<double> Results::SlowestMeanSeconds(std::span<const int> solvers) const {
  if (runs_.empty()) return std::nullopt;
  Average overall;
  std::vector<Average> own(solvers_.size());
  for (const auto& [key, runs] : index_) {
    for (const io::Measurement* run : runs) {
      overall.Add(run->seconds + run->overhead_seconds);
      own[key.first].Add(run->seconds + run->overhead_seconds);
    }
  }
  double slowest = 0;
  for (const int solver : solvers)
    slowest = std::max(slowest, own[solver].MeanIfAny().value_or(overall.mean()));
  return slowest;
}

}  // namespace shunt::lab
