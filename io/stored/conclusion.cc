#include "io/stored/conclusion.h"

#include <filesystem>

#include "engine/status_macros.h"
#include "io/json.h"
#include "io/writing.h"

namespace shunt::io {
namespace {

constexpr int kConclusionFormat = 2;

using Spellings = std::map<std::string, StoredConclusion::Spelling>;
using Texts = std::vector<std::string>;

Json RunsToJson(const StoredConclusion::Runs& runs) {
  return {{"solvers", runs.solvers}, {"cases", runs.cases}, {"repeats", runs.repeats}};
}

StoredConclusion::Runs RunsIn(const Json& json) {
  return {json.at("solvers").get<Texts>(), json.at("cases").get<Texts>(),
          ToCount<int>(json.at("repeats"))};
}

Json SpellingsToJson(const Spellings& spellings) {
  Json list = Json::array();
  for (const auto& [key, spelling] : spellings) {
    list.push_back({{"solver", key},
                    {"spec", spelling.spec},
                    {"name", spelling.name},
                    {"parameters", spelling.parameters}});
  }
  return list;
}

Spellings SpellingsIn(const Json& object, const char* field) {
  Spellings spellings;
  for (const Json& entry : object.value(field, Json::array())) {
    spellings[entry.at("solver")] = {entry.at("spec"), entry.value("name", ""),
                                     entry.at("parameters").get<TextFields>()};
  }
  return spellings;
}

Json SweepToJson(const StoredConclusion::Sweep& sweep) {
  Json swept = Json::array();
  for (const SweptParameter& parameter : sweep.swept) {
    swept.push_back({{"name", parameter.name},
                     {"range", parameter.is_range},
                     {"log", parameter.logarithmic},
                     {"default", parameter.fallback},
                     {"zero", parameter.zero},
                     {"parent", parameter.parent},
                     {"parent_values", parameter.parent_values}});
  }
  return {{"method", sweep.method},
          {"best", sweep.best},
          {"defaults", sweep.defaults},
          {"has_baseline", sweep.has_baseline},
          {"by_time", sweep.by_time},
          {"runs", sweep.runs},
          {"finished", sweep.finished},
          {"swept", swept},
          {"search", RunsToJson(sweep.search)},
          {"check", RunsToJson(sweep.check)},
          {"settings", SpellingsToJson(sweep.settings)}};
}

StoredConclusion::Sweep SweepIn(const Json& json) {
  StoredConclusion::Sweep sweep{
      {json.at("method"), json.at("best"), json.at("defaults"), json.at("has_baseline"),
       json.value("by_time", false), ToCount<int>(json.at("runs")), json.at("finished")},
      RunsIn(json.at("search")),
      RunsIn(json.at("check")),
      SpellingsIn(json, "settings")};
  for (const Json& entry : json.value("swept", Json::array())) {
    sweep.swept.push_back({entry.at("name"), entry.at("range"), entry.at("log"),
                           entry.at("default"), entry.at("zero"), entry.value("parent", ""),
                           entry.value("parent_values", Texts())});
  }
  return sweep;
}

}  // namespace

absl::StatusOr<StoredConclusion> ReadConclusion(const std::string& folder) {
  const std::string path = std::filesystem::path(folder) / "conclusion.json";
  StoredConclusion conclusion;
  if (std::error_code error; !std::filesystem::exists(path, error)) return conclusion;
  SHUNT_RETURN_IF_ERROR(ReadVersioned(path, kConclusionFormat, [&](const Json& json) {
    conclusion = {json.contains("sweep") ? std::optional(SweepIn(json["sweep"])) : std::nullopt,
                  json.value("sweep_is_last", true),
                  SpellingsIn(json, "compared"),
                  json.value("stopped_early", std::set<std::string>()),
                  json.value("changed_cases", TextFields()),
                  json.value("baseline", ""),
                  json.value("group_by", Texts()),
                  json.value("best_known", "")};
    if (json.value("sequential", false)) conclusion.stopped_early.insert("*");  // Format 1.
  }));
  return conclusion;
}

absl::Status WriteConclusion(const std::string& folder, const StoredConclusion& conclusion) {
  Json json = {{"format", kConclusionFormat},
               {"sweep_is_last", conclusion.sweep_is_last},
               {"compared", SpellingsToJson(conclusion.compared)},
               {"stopped_early", conclusion.stopped_early},
               {"changed_cases", conclusion.changed_cases},
               {"baseline", conclusion.baseline},
               {"group_by", conclusion.group_by},
               {"best_known", conclusion.best_known}};
  if (conclusion.sweep) json["sweep"] = SweepToJson(*conclusion.sweep);
  return WriteFile(std::filesystem::path(folder) / "conclusion.json", ToLine(json));
}

}  // namespace shunt::io
