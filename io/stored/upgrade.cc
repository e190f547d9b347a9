#include "io/stored/upgrade.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "io/stored/mapping.h"

namespace shunt::io {
namespace {

using Texts = std::vector<std::string>;

constexpr int kFirstFormatWithVersions = 3;
constexpr int kFirstMappedFormat = 4;

// The old formats counted the times that --fresh was given as a `generation`. A built-in strategy's
// is its version. A command's is carried as a version of 0 or below, until the command is numbered.
int VersionOfGeneration(const SolverId& id, int generation) {
  return id.is_command() ? -generation : generation;
}

auto OldKeyOf(const SolverId& id) { return std::tuple(id.identity, id.build, id.version); }

bool IsMapped(const Json& file) { return file.at("format") >= kFirstMappedFormat; }

// The library's mapping would wrap or round a number that is not a count, and these files hold no
// other kind.
template <typename Value>
Value Mapped(const MappedJson& json) {
  for (const MappedJson& leaf : json.flatten()) {
    if (leaf.is_number()) ToCount<int32_t>(Json::parse(leaf.dump()));
  }
  return json.get<Value>();
}

}  // namespace

void UpgradeRun(const Json& line, RunRecord& run) {
  SolverId& id = run.solver.id;
  if (line.contains("version")) return;
  if (line.contains("generation"))
    id.version = VersionOfGeneration(id, ToCount<int>(line["generation"]));
  Shared<Failure>& failure = run.measurement.failure;
  if (run.measurement.value || !failure->errors.empty()) return;
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(failure->details, absl::MaxSplits("; stderr: ", 1));
  failure = Shared(Failure{parts.first, parts.second});
}

Upgrader::Upgrader(int format, absl::FunctionRef<void(Visitor)> read_logs) {
  if (format >= kFirstFormatWithVersions) return;
  read_logs([this](RunRecord run) {
    if (run.solver.id.is_command() && run.solver.id.version > 0) return;
    const auto [place, is_new] = places_.try_emplace(OldKeyOf(run.solver.id), solvers_.size());
    if (is_new) solvers_.emplace_back(run.solver);
    std::optional<SolverRecord>& solver = solvers_[place->second];
    if (solver && !run.solver.name.empty()) solver->name = std::move(run.solver.name);
  });
  // The keys are sorted, so a command's later generation comes just before it.
  for (auto place = places_.begin(), later = places_.end(); place != places_.end();
       later = place++) {
    const auto& [identity, build, version] = place->first;
    if (later != places_.end() && identity.starts_with(kCommandPrefix) &&
        std::get<0>(later->first) == identity && std::get<1>(later->first) == build)
      solvers_[place->second].reset();
  }
  std::map<std::string, int> counts;
  for (std::optional<SolverRecord>& solver : solvers_) {
    if (!solver || !solver->id.is_command()) continue;
    solver->id.series = solver->Series();
    solver->id.version = solver->id.series.empty() ? 0 : ++counts[solver->id.series];
  }
}

bool Upgrader::Upgrade(SolverRecord& solver) const {
  if (places_.empty() || !solver.id.is_command()) return true;
  const auto place = places_.find(OldKeyOf(solver.id));
  if (place == places_.end()) return true;
  const std::optional<SolverRecord>& upgraded = solvers_[place->second];
  if (upgraded) solver = *upgraded;
  return upgraded.has_value();
}

std::vector<Version> Upgrader::VersionsIn(const Json& file) const {
  if (!file.is_null() && IsMapped(file)) return Mapped<std::vector<Version>>(file.at("versions"));
  std::vector<Version> versions;
  for (const std::optional<SolverRecord>& solver : solvers_) {
    if (solver && !solver->id.series.empty())
      versions.push_back(
          {solver->id.series, solver->id.version, solver->id.identity, solver->id.build});
  }
  if (file.is_null()) return versions;
  // Format 3 knew a judge by its files alone.
  std::map<std::string, int> judges;
  for (Json entry : file.at("versions")) {
    const std::string files = entry.at("judge");
    const int number = files.empty() ? 0 : judges.emplace(files, judges.size()).first->second;
    entry["judge"] = MappedJson(Judge{number, files});
    versions.push_back(Mapped<Version>(entry));
  }
  return versions;
}

// The old key is "BUILD GENERATION IDENTITY", with "\nSERIES@VERSION" after it for a version.
SolverId Upgrader::IdOf(const std::string& key) const {
  Texts parts = absl::StrSplit(key, absl::MaxSplits(' ', 2));
  parts.resize(3);
  SolverRecord solver{{parts[2], parts[0]}};
  SolverId& id = solver.id;
  const size_t at = id.identity.rfind('@');
  // An identity may have line ends of its own, and one with no name is its own series.
  const size_t middle = (at - 1) / 2;
  const bool is_unnamed = at != std::string::npos && at > 0 && id.identity[middle] == '\n' &&
                          id.identity.compare(0, middle, id.identity, middle + 1, middle) == 0;
  const size_t end = is_unnamed ? middle : id.identity.rfind('\n');
  if (at != std::string::npos && end < at &&
      absl::SimpleAtoi(id.identity.substr(at + 1), &id.version)) {
    id.series = id.identity.substr(end + 1, at - end - 1);
    id.identity.resize(end);
    return id;
  }
  int generation = 0;
  if (absl::SimpleAtoi(parts[1], &generation) && generation > 0)
    id.version = VersionOfGeneration(id, generation);
  return Upgrade(solver) ? solver.id : SolverId();
}

// An old file is rewritten in the present format, and is then read like any other.
StoredConclusion Upgrader::ConclusionIn(const Json& file) const {
  if (file.is_null()) return {};
  if (IsMapped(file)) return Mapped<StoredConclusion>(file);
  MappedJson json = StoredConclusion{.sweep_is_last = true};
  json.merge_patch(MappedJson(file));
  MappedJson& sweep = json["sweep"];
  json["baseline"] = IdOf(file.value("baseline", ""));
  for (MappedJson* keys :
       {&json["stopped_early"], &sweep["search"]["solvers"], &sweep["check"]["solvers"]}) {
    for (MappedJson& key : *keys) key = IdOf(key);
  }
  for (MappedJson* records : {&json["compared"], &sweep["settings"]}) {
    for (MappedJson& old : *records)
      old.update({{"id", IdOf(old.at("solver"))}, {"name", old.value("name", "")}});
  }
  for (MappedJson& old : sweep["swept"]) {
    old = SweptParameter{old.at("name"),
                         old.at("range"),
                         old.at("log"),
                         old.at("default"),
                         old.at("zero"),
                         old.value("parent", ""),
                         old.value("parent_values", Texts())};
  }
  if (sweep.value("by_time", false)) sweep["measure"] = Measure::kTime;
  if (sweep.value("by_time", false) && json["sweep_is_last"] == true)
    json["rank_by"] = Measure::kTime;
  for (const std::optional<SolverRecord>& solver : solvers_) {
    if (solver && file.value("sequential", false)) json["stopped_early"].push_back(solver->id);
  }
  return Mapped<StoredConclusion>(json);
}

}  // namespace shunt::io
