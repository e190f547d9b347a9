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

Cause CauseCalled(const std::string& name) {
  const auto* found = std::ranges::find(kCauseNames, name);
  return found == kCauseNames.end() ? Cause::kError
                                    : static_cast<Cause>(found - kCauseNames.begin());
}

double ToNanoseconds(double seconds) { return std::round(seconds * 1e9) / 1e9; }

int CountIn(const Json& json, const char* field) {
  return json.contains(field) ? ToCount<int>(json[field]) : 0;
}

Measurement MeasurementIn(const Json& json, const std::shared_ptr<const std::string>& outputs) {
  Measurement measured{.value = ValueIn(json),
                       .seconds = json.at("seconds"),
                       .cpu_seconds = json.at("cpu_seconds"),
                       .work = ToCount<int64_t>(json.at("work")),
                       .lower_bound = ToCount<int>(json.at("lower_bound")),
                       .repeat = CountIn(json, "repeat"),
                       .peak_mb = json.value("peak_mb", 0.0F),
                       .overhead_seconds = json.value("overhead_seconds", 0.0F),
                       .optimal = json.at("optimal")};
  if (!measured.value) {
    measured.cause = CauseCalled(json.value("cause", "error"));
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
  return measured;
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
    if ((bytes_left -= sizes[index]) < 0)
      return absl::DataLossError(*file + ": the file is cut short");
    part->resize(sizes[index++]);
    if (!stream.read(part->data(), std::ssize(*part))) return FileError(*file, "read");
  }
  return outputs;
}

// A line is flat and leaves out what does not apply, so it is not a struct's fields one for one.
std::string FormatRun(const RunRecord& run, const Objective& objective) {
  const Measurement& measured = run.measurement;
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(20);
  json["case"] = run.puzzle.name;
  json["fingerprint"] = run.puzzle.fingerprint;
  json["spec"] = run.solver.spec;
  json["identity"] = run.solver.id.identity;
  json["build"] = run.solver.id.build;
  json[objective.noun()] = ValueToJson(measured.value);
  json["optimal"] = measured.optimal;
  json["lower_bound"] = measured.lower_bound;
  json["seconds"] = ToNanoseconds(measured.seconds);
  json["cpu_seconds"] = ToNanoseconds(measured.cpu_seconds);
  json["work"] = measured.work;
  if (!measured.value) json["cause"] = NameOf(measured.cause);
  if (!measured.value) json["details"] = measured.failure->details;
  if (!measured.failure->errors.empty()) json["stderr"] = measured.failure->errors;
  if (run.solver.id.version > 0) json["version"] = run.solver.id.version;
  if (!run.solver.parameters.empty()) json["parameters"] = run.solver.parameters;
  if (!run.solver.name.empty()) json["name"] = run.solver.name;
  if (measured.repeat > 0) json["repeat"] = measured.repeat;
  if (measured.peak_mb > 0) json["peak_mb"] = std::round(measured.peak_mb * 10.0) / 10;
  if (measured.overhead_seconds >= 1e-3)
    json["overhead_seconds"] = std::round(measured.overhead_seconds * 1e3) / 1e3;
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
  RunRecord run{{json.at("case"), json.at("fingerprint")},
                {{json.at("identity"), json.at("build"), "", CountIn(json, "version")},
                 json.at("spec"),
                 json.value("name", ""),
                 json.value("parameters", TextFields())},
                MeasurementIn(json, outputs)};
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
