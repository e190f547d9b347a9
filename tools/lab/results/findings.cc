#include "tools/lab/results/findings.h"

#include <filesystem>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/json.h"
#include "io/writing.h"

namespace shunt::lab {
namespace {

using io::Json;

constexpr int kConclusionFormat = 1;

std::string ConclusionPath(const std::string& folder) {
  return std::filesystem::path(folder) / "conclusion.json";
}

// Numbers differ from one reading of a folder to the next, so solvers and cases are stored by name.
std::string KeyOf(const io::SolverRecord& solver) {
  return absl::StrCat(solver.build, " ", solver.generation, " ", solver.identity);
}

Json Stored(const Selection& selection, const Results& results) {
  Json json = {
      {"solvers", Json::array()}, {"cases", Json::array()}, {"repeats", selection.repeats}};
  for (const int solver : selection.solvers)
    json["solvers"].push_back(KeyOf(results.solvers()[solver]));
  for (const int puzzle : selection.cases) json["cases"].push_back(results.cases()[puzzle].name);
  return json;
}

struct Numbering {
  Numbering(const Results& results, const Selection& all) {
    for (const int solver : all.solvers) solvers[KeyOf(results.solvers()[solver])] = solver;
    for (const int puzzle : all.cases) cases[results.cases()[puzzle].name] = puzzle;
  }

  // Without those that have no runs.
  [[nodiscard]] Selection Read(const Json& json) const {
    const auto numbers = [](const Json& names, const std::map<std::string, int>& known) {
      std::vector<int> found;
      for (const Json& name : names) {
        if (const auto entry = known.find(name); entry != known.end())
          found.push_back(entry->second);
      }
      return found;
    };
    return {numbers(json.at("solvers"), solvers), numbers(json.at("cases"), cases),
            io::ToCount<int>(json.at("repeats"))};
  }

  std::map<std::string, int> solvers;
  std::map<std::string, int> cases;
};

// A run may have been logged by another experiment, which spelled its solver otherwise.
void StoreSettings(const Findings& sweep, const Results& results, Json& json) {
  for (const int number : sweep.search.solvers) {
    const Results::Solver& solver = results.solvers()[number];
    json["settings"].push_back(
        {{"solver", KeyOf(solver)}, {"spec", solver.spec}, {"parameters", solver.parameters}});
  }
  for (const Sweeping& sweeping : sweep.swept) {
    json["swept"].push_back({{"name", sweeping.name},
                             {"range", sweeping.is_range},
                             {"log", sweeping.logarithmic},
                             {"default", sweeping.fallback},
                             {"zero", sweeping.zero}});
  }
}

void ReadSettings(const Json& json, const Numbering& numbering, Results& results, Findings& sweep) {
  for (const Json& setting : json.value("settings", Json::array())) {
    const auto number = numbering.solvers.find(setting.at("solver"));
    if (number == numbering.solvers.end()) continue;
    io::SolverRecord record = results.solvers()[number->second];
    record.name.clear();
    record.spec = setting.at("spec");
    record.parameters = setting.at("parameters").get<io::TextFields>();
    results.Respell(number->second, record);
  }
  for (const Json& sweeping : json.value("swept", Json::array())) {
    sweep.swept.push_back({sweeping.at("name"), sweeping.at("range"), sweeping.at("log"),
                           sweeping.at("default"), sweeping.at("zero")});
  }
}

}  // namespace

absl::Status SaveConclusion(const std::string& folder, const Results& results,
                            const Selection& selection, const Findings* sweep) {
  Json json = {{"format", kConclusionFormat}, {"sequential", selection.sequential}};
  if (selection.baseline) json["baseline"] = KeyOf(results.solvers()[*selection.baseline]);
  if (sweep != nullptr) {
    json["sweep"] = {{"method", sweep->method},
                     {"best", sweep->best},
                     {"defaults", sweep->defaults},
                     {"has_baseline", sweep->has_baseline},
                     {"search", Stored(sweep->search, results)},
                     {"check", Stored(sweep->check, results)},
                     {"runs", sweep->runs},
                     {"finished", sweep->finished}};
    StoreSettings(*sweep, results, json["sweep"]);
  }
  return io::WriteFile(ConclusionPath(folder), io::ToLine(json));
}

absl::StatusOr<std::optional<Findings>> LoadConclusion(const std::string& folder, Results& results,
                                                       Selection& all) {
  std::optional<Findings> findings;
  if (std::error_code error; !std::filesystem::exists(ConclusionPath(folder), error))
    return findings;
  SHUNT_RETURN_IF_ERROR(
      io::ReadVersioned(ConclusionPath(folder), kConclusionFormat, [&](const Json& json) {
        const Numbering numbering(results, all);
        all.sequential |= json.at("sequential").get<bool>();
        if (const auto baseline = numbering.solvers.find(json.value("baseline", ""));
            baseline != numbering.solvers.end())
          all.baseline = baseline->second;
        if (!json.contains("sweep")) return;
        const Json& sweep = json["sweep"];
        findings = {sweep.at("method"),
                    sweep.at("best"),
                    sweep.at("defaults"),
                    sweep.at("has_baseline"),
                    numbering.Read(sweep.at("search")),
                    numbering.Read(sweep.at("check")),
                    io::ToCount<int>(sweep.at("runs")),
                    sweep.at("finished")};
        ReadSettings(sweep, numbering, results, *findings);
        if (!findings->best.empty() && !findings->search.solvers.empty())
          findings->search.winner = findings->search.solvers.front();
      }));
  return findings;
}

}  // namespace shunt::lab
