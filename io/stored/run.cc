#include "io/stored/run.h"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "io/files.h"
#include "io/json.h"
#include "io/stored/upgrade.h"

namespace shunt::io {
namespace {

// By Cause.
constexpr std::array kCauseNames = {"",
                                    "crash",
                                    "timeout",
                                    "too much output",
                                    "too much memory",
                                    "wrong answer",
                                    "no score",
                                    "not-found",
                                    "unsolvable",
                                    "error"};

// Lists the fields of a line that are members as they stand, for reading and writing alike. A line
// leaves out an optional field that has its type's default value.
void ForEachField(auto& run, auto required, auto optional) {
  required("case", run.puzzle.name);
  required("fingerprint", run.puzzle.fingerprint);
  required("spec", run.solver.spec);
  required("identity", run.solver.id.identity);
  required("build", run.solver.id.build);
  required("optimal", run.measurement.optimal);
  required("lower_bound", run.measurement.lower_bound);
  required("seconds", run.measurement.seconds);
  required("cpu_seconds", run.measurement.cpu_seconds);
  required("work", run.measurement.work);
  optional("version", run.solver.id.version);
  optional("parameters", run.solver.parameters);
  optional("name", run.solver.name);
  optional("repeat", run.measurement.repeat);
  optional("unscored", run.measurement.unscored);
  optional("peak_mb", run.measurement.peak_mb);
  optional("overhead_seconds", run.measurement.overhead_seconds);
}

}  // namespace

std::string NameOf(Cause cause) { return kCauseNames[static_cast<size_t>(cause)]; }

absl::StatusOr<Outputs> OutputsLocation::Read() const {
  if (!file) return absl::NotFoundError("the outputs of this run were not kept");
  std::ifstream stream(*file, std::ios::binary | std::ios::ate);
  int64_t bytes_left = stream.tellg() - offset;
  if (!stream.seekg(offset)) return FileError(*file, "read");
  Outputs outputs;
  for (size_t index = 0; std::string * part : Outputs::PartsOf(outputs)) {
    bytes_left -= sizes[index];
    if (bytes_left < 0) return absl::DataLossError(*file + ": the file is cut short");
    part->resize(sizes[index++]);
    if (!stream.read(part->data(), std::ssize(*part))) return FileError(*file, "read");
  }
  return outputs;
}

std::string FormatRun(const RunRecord& run, const Objective& objective) {
  const Measurement& measured = run.measurement;
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(24);
  const auto write = [&]<typename Member>(const char* key, const Member& member) {
    json[key] = member;
    // Finer digits would be noise, and would only lengthen the log.
    constexpr double kScale = std::is_same_v<Member, float> ? 1e3 : 1e9;
    if constexpr (std::is_floating_point_v<Member>)
      json[key] = std::round(member * kScale) / kScale;
  };
  ForEachField(run, write, [&]<typename Member>(const char* key, const Member& member) {
    if (member != Member()) write(key, member);
  });
  json[objective.noun()] = ValueToJson(measured.value);
  if (measured.failed())
    json.update({{"cause", NameOf(measured.cause)}, {"details", measured.failure->details}});
  if (!measured.failure->errors.empty()) json["stderr"] = measured.failure->errors;
  if (const OutputsLocation& kept = measured.kept; kept.file) {
    json["kept"] = {kept.offset};
    for (size_t part = 0; part < (kept.picture_bytes() > 0 ? 4 : 2); ++part)
      json["kept"].push_back(kept.sizes[part]);
  }
  json["features"] = Json::object();
  for (const auto& [name, value] : *measured.features) json["features"][name] = value;
  return ToLine(json);
}

std::optional<RunRecord> ParseRun(const std::string& line,
                                  const std::shared_ptr<const std::string>& outputs) try {
  const Json json = ParseJson(line);
  RunRecord run;
  const auto read = [&]<typename Member>(const char* key, Member& member) {
    if constexpr (std::is_integral_v<Member> && !std::is_same_v<Member, bool>)
      ToCount<Member>(json.at(key));
    json.at(key).get_to(member);
  };
  ForEachField(run, read, [&](const char* key, auto& member) {
    if (json.contains(key)) read(key, member);
  });
  Measurement& measured = run.measurement;
  measured.value = ValueIn(json);
  if (!measured.value) {
    // A cause that is not known is the last one, an error.
    const auto* cause =
        std::find(kCauseNames.begin() + 1, kCauseNames.end() - 1, json.value("cause", ""));
    measured.cause = static_cast<Cause>(cause - kCauseNames.begin());
    measured.failure = Shared(Failure{json.value("details", ""), json.value("stderr", "")});
  }
  Features features;
  for (const auto& feature : json.at("features").items())
    features.emplace_back(feature.key(), feature.value());
  if (!features.empty()) measured.features = Shared(std::move(features));
  if (json.contains("kept")) {
    const Json& kept = json["kept"];
    measured.kept = {outputs, ToCount<int64_t>(kept.at(0))};
    for (size_t part = 1; part < kept.size() && part <= 4; ++part)
      measured.kept.sizes[part - 1] = ToCount<uint32_t>(kept[part]);
  }
  run.solver.id.series = run.solver.Series();
  if (run.measurement.seconds < 0) return std::nullopt;
  UpgradeRun(json, run);
  return run;
} catch (const Json::exception&) {
  return std::nullopt;
} catch (const std::range_error&) {
  return std::nullopt;
}

}  // namespace shunt::io
