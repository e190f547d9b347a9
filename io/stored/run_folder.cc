#include "io/stored/run_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/json.h"
#include "io/writing.h"

namespace shunt::io {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxRecordBytes = 256 << 10;

// With its end, of any kind. Returns whether it has one.
bool ReadLine(std::istream& file, std::string& line) {
  line.clear();
  std::streambuf& bytes = *file.rdbuf();
  for (int byte = 0; line.size() <= kMaxRecordBytes && (byte = bytes.sbumpc()) != EOF;) {
    line += static_cast<char>(byte);
    if (byte == '\n' || (byte == '\r' && bytes.sgetc() != '\n')) return true;
  }
  return false;
}

std::string SettingsPath(const std::string& folder) { return fs::path(folder) / "experiment.json"; }

double ToNanoseconds(double seconds) { return std::round(seconds * 1e9) / 1e9; }

// runs-NAME.jsonl has its outputs in outputs-NAME.txt.
std::shared_ptr<const std::string> OutputsOf(const fs::path& log) {
  const std::string name = log.stem().string().substr(std::string_view("runs").size());
  return std::make_shared<const std::string>(log.parent_path() /
                                             absl::StrCat("outputs", name, ".txt"));
}

// In the order in which they are stored.
auto PartsOf(auto& outputs) {
  return std::array{&outputs.answer, &outputs.errors, &outputs.picture, &outputs.picture_name};
}

Descriptor Create(const std::string& path) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666));
}

Json ToJson(const RunRecord& run, const Objective& objective) {
  const Measurement& measured = run.measurement;
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(20);
  json["case"] = run.puzzle.name;
  json["fingerprint"] = run.puzzle.fingerprint;
  json["spec"] = run.solver.spec;
  json["identity"] = run.solver.identity;
  json["build"] = run.solver.build;
  json[objective.noun()] = ValueToJson(measured.value);
  json["optimal"] = measured.optimal;
  json["lower_bound"] = measured.lower_bound;
  json["seconds"] = ToNanoseconds(measured.seconds);
  json["cpu_seconds"] = ToNanoseconds(measured.cpu_seconds);
  json["work"] = measured.work;
  if (!measured.value) json["cause"] = measured.cause;
  if (!measured.value) json["details"] = measured.details;
  if (!measured.errors.empty()) json["stderr"] = measured.errors;
  if (run.solver.version > 0) json["version"] = run.solver.version;
  if (!run.solver.parameters.empty()) json["parameters"] = run.solver.parameters;
  if (!run.solver.name.empty()) json["name"] = run.solver.name;
  if (run.solver.generation > 0) json["generation"] = run.solver.generation;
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
  for (const auto& [name, value] : run.puzzle.features) json["features"][name] = value;
  return json;
}

std::optional<RunRecord> ParseRun(const std::string& line,
                                  const std::shared_ptr<const std::string>& outputs) try {
  const Json json = ParseJson(line);
  const auto count = [&json](const char* name) {
    return json.contains(name) ? ToCount<int>(json[name]) : 0;
  };
  RunRecord run{{json.at("case"), json.at("fingerprint")},
                {json.at("spec"), json.at("identity"), json.at("build"),
                 json.value("parameters", TextFields()), json.value("name", ""),
                 count("generation"), count("version")},
                {.optimal = json.at("optimal"),
                 .lower_bound = ToCount<int>(json.at("lower_bound")),
                 .seconds = json.at("seconds"),
                 .cpu_seconds = json.at("cpu_seconds"),
                 .work = ToCount<int64_t>(json.at("work")),
                 .cause = json.value("cause", ""),
                 .details = json.value("details", ""),
                 .errors = json.value("stderr", ""),
                 .repeat = count("repeat"),
                 .peak_mb = json.value("peak_mb", 0.0F),
                 .overhead_seconds = json.value("overhead_seconds", 0.0F)}};
  run.measurement.value = ValueIn(json);
  if (json.contains("kept")) {
    const Json& kept = json["kept"];
    run.measurement.kept = {outputs, ToCount<int64_t>(kept.at(0))};
    for (size_t part = 1; part < kept.size() && part <= 4; ++part)
      run.measurement.kept.sizes[part - 1] = ToCount<uint32_t>(kept[part]);
  }
  // Formats 1 and 2 have the stderr at the end of the details.
  if (std::string& details = run.measurement.details;
      !details.empty() && run.solver.version == 0 && run.measurement.errors.empty()) {
    std::tie(details, run.measurement.errors) = std::pair<std::string, std::string>(
        absl::StrSplit(details, absl::MaxSplits("; stderr: ", 1)));
  }
  for (const auto& feature : json.at("features").items())
    run.puzzle.features.emplace_back(feature.key(), feature.value());
  if (run.measurement.seconds < 0) return std::nullopt;
  return run;
} catch (const Json::exception&) {
  return std::nullopt;
} catch (const std::range_error&) {
  return std::nullopt;
}

// Under the names of their flags.
TextFields SettingsOf(const ProblemSettings& problem, TextFields limits) {
  const Objective& objective = problem.objective;
  limits.insert(problem.generator_options.begin(), problem.generator_options.end());
  limits.insert({{"game", problem.game},
                 {"generator", problem.generator},
                 {"scorer", problem.scorer},
                 {objective.name(), objective.counts_moves() ? "" : "true"},
                 {"any-score", objective.by_rank ? "true" : ""}});
  std::erase_if(limits, [](const auto& setting) { return setting.second.empty(); });
  return limits;
}

// The reverse.
void TakeApart(TextFields settings, ProblemSettings& problem, TextFields& limits) {
  const auto take = [&](const char* name) {
    const auto node = settings.extract(name);
    return node ? node.mapped() : "";
  };
  problem = {take("game"), {}, take("generator"), take("scorer")};
  Objective& objective = problem.objective;
  if (!take("minimise").empty()) objective.kind = Objective::Kind::kMinimise;
  if (!take("maximise").empty()) objective.kind = Objective::Kind::kMaximise;
  objective.by_rank = !take("any-score").empty();
  objective.verified = objective.counts_moves() || !problem.scorer.empty();
  for (const char* name : {"time-limit", "work-limit", "memory-limit", "threads", "seed"})
    limits.insert(settings.extract(name));
  problem.generator_options = std::move(settings);
}

bool IsLog(const std::string& name) {
  return name.starts_with("runs-") && name.ends_with(".jsonl");
}

bool EveryoneMayRead(const fs::path& file) {
  std::error_code error;
  fs::perms needed = fs::perms::others_read;
  for (fs::path path = fs::canonical(file, error); path.has_relative_path();
       path = path.parent_path(), needed = fs::perms::others_exec) {
    if ((fs::status(path, error).permissions() & needed) == fs::perms::none) return false;
  }
  return !error;
}

absl::Status CheckSame(const std::string& folder, const TextFields& stored,
                       const TextFields& wanted) {
  for (const TextFields* side : {&wanted, &stored}) {
    for (const auto& entry : *side) {
      const auto value_in = [&](const TextFields& fields) {
        return fields.contains(entry.first) ? fields.at(entry.first) : "unset";
      };
      if (value_in(stored) == value_in(wanted)) continue;
      return absl::FailedPreconditionError(
          absl::StrCat(folder, ": its runs have --", entry.first, " ", value_in(stored), ", not ",
                       value_in(wanted), "; use another --out, and 'shunt report' to see both"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::string SolverRecord::Key() const {
  return absl::StrCat(build, " ", generation, " ", identity,
                      version > 0 ? absl::StrCat("\n", series(), "@", version) : "");
}

std::string UniqueName() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return absl::StrCat(std::chrono::duration_cast<std::chrono::milliseconds>(now).count(), "-",
                      absl::Hex(std::random_device()(), absl::kZeroPad8));
}

bool RunFolder::Exists(const std::string& path) {
  std::error_code error;
  return fs::exists(SettingsPath(path), error);
}

absl::StatusOr<RunFolder> RunFolder::Open(const std::string& path) {
  if (!Exists(path)) {
    return absl::NotFoundError(absl::StrCat(path, ": not a run folder: it has no experiment.json"));
  }
  RunFolder folder;
  folder.path_ = path;
  SHUNT_RETURN_IF_ERROR(ReadVersioned(SettingsPath(path), kRunFolderFormat, [&](const Json& json) {
    TakeApart(json.at("settings").get<TextFields>(), folder.problem_, folder.limits_);
  }));
  return folder;
}

absl::StatusOr<RunFolder> RunFolder::OpenOrCreate(const std::string& path,
                                                  const ProblemSettings& problem,
                                                  const TextFields& limits) {
  const TextFields settings = SettingsOf(problem, limits);
  SHUNT_RETURN_IF_ERROR(MakeFolder(path));
  SHUNT_ASSIGN_OR_RETURN(const Descriptor lock, Lock(fs::path(path) / ".settings.lock"));
  SHUNT_ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFiles(path));
  // An experiment that ended in an error before its first run leaves the folder free for any
  // settings. One that is still on its first run has not written a conclusion yet.
  const bool is_unused =
      std::ranges::none_of(names, IsLog) && std::ranges::count(names, "conclusion.json") > 0;
  if (is_unused) unlink((fs::path(path) / "conclusion.json").c_str());
  if (is_unused || !Exists(path)) {
    SHUNT_RETURN_IF_ERROR(WriteFile(
        SettingsPath(path), ToLine({{"format", kRunFolderFormat}, {"settings", settings}})));
  }
  SHUNT_ASSIGN_OR_RETURN(RunFolder folder, Open(path));
  SHUNT_RETURN_IF_ERROR(CheckSame(path, SettingsOf(folder.problem_, folder.limits_), settings));
  return folder;
}

absl::Status RunFolder::ReadNew(absl::FunctionRef<void(RunRecord)> visit, const Warn& warn) {
  SHUNT_ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFiles(path_));
  for (const std::string& name : names) {
    const std::string log = fs::path(path_) / name;
    if (!IsLog(name) || !name.ends_with(tag_ + ".jsonl") || log == own_log_path_) continue;
    SHUNT_RETURN_IF_ERROR(ReadLog(log, bookmarks_[name], visit, warn));
  }
  return absl::OkStatus();
}

absl::Status RunFolder::ReadLog(const std::string& path, Bookmark& bookmark,
                                absl::FunctionRef<void(RunRecord)> visit, const Warn& warn) {
  std::ifstream file(path, std::ios::binary);
  if (!file.seekg(bookmark.bytes)) return FileError(path, "read");
  const std::shared_ptr<const std::string> outputs = OutputsOf(path);
  for (std::string line;;) {
    const bool finished = ReadLine(file, line);
    if (line.size() > kMaxRecordBytes) {
      return absl::DataLossError(
          absl::StrCat(path, ":", bookmark.lines + 1, ": the line is too long for a run"));
    }
    std::optional<RunRecord> run = ParseRun(line, outputs);
    // An unfinished last line is torn, or is still being written.
    if (!run && !finished) break;
    bookmark.bytes += std::ssize(line);
    ++bookmark.lines;
    if (run) {
      visit(*std::move(run));
    } else if (!absl::StripAsciiWhitespace(line).empty()) {
      warn(absl::StrCat(path, ":", bookmark.lines, ": this is not a whole run, and is left out"));
    }
  }
  return absl::OkStatus();
}

absl::Status RunFolder::Append(RunRecord& run, const Outputs* outputs) {
  if (!own_log_.is_open()) {
    own_log_path_ = fs::path(path_) / absl::StrCat("runs-", UniqueName(), tag_, ".jsonl");
    own_log_ = Create(own_log_path_);
    if (!own_log_.is_open()) return FileError(own_log_path_, "write");
    own_outputs_.Close();
    next_kept_ = {OutputsOf(own_log_path_)};
  }
  // After a failure both files may end in a torn part, so neither is used again.
  const auto failure = [this](const std::string& path) {
    absl::Status status = FileError(path, "write");
    own_log_.Close();
    return status;
  };
  if (outputs != nullptr) {
    if (!own_outputs_.is_open()) own_outputs_ = Create(*next_kept_.file);
    run.measurement.kept = next_kept_;
    for (size_t index = 0; const std::string* part : PartsOf(*outputs)) {
      if (!own_outputs_.is_open() || !WriteAll(own_outputs_.get(), *part))
        return failure(*next_kept_.file);
      run.measurement.kept.sizes[index++] = part->size();
      next_kept_.offset += std::ssize(*part);
    }
  }
  if (WriteAll(own_log_.get(), ToLine(ToJson(run, problem_.objective)))) return absl::OkStatus();
  return failure(own_log_path_);
}

// Closing any descriptor of a file flushes it.
absl::Status RunFolder::Flush() const {
  for (const Descriptor* file : {&own_outputs_, &own_log_}) {
    if (file->is_open() && close(fcntl(file->get(), F_DUPFD_CLOEXEC, 0)) != 0)
      return FileError(own_log_path_, "write");
  }
  return absl::OkStatus();
}

std::string RunFolder::InputPath(const std::string& fingerprint) const {
  return fs::path(path_) / "inputs" / fs::path(fingerprint).filename();
}

absl::Status RunFolder::KeepInput(const std::string& fingerprint, absl::string_view bytes,
                                  const std::string& source) const {
  const fs::path path = InputPath(fingerprint);
  if (std::error_code error; fs::exists(path, error)) return absl::OkStatus();
  SHUNT_RETURN_IF_ERROR(MakeFolder(path.parent_path()));
  return WriteFile(path, bytes, source.empty() || EveryoneMayRead(source) ? 0666 : 0600);
}

absl::StatusOr<Outputs> OutputsLocation::Read() const {
  if (!file) return absl::NotFoundError("the outputs of this run were not kept");
  std::ifstream stream(*file, std::ios::binary | std::ios::ate);
  int64_t bytes_left = stream.tellg() - offset;
  if (!stream.seekg(offset)) return FileError(*file, "read");
  Outputs outputs;
  for (size_t index = 0; std::string * part : PartsOf(outputs)) {
    if ((bytes_left -= sizes[index]) < 0)
      return absl::DataLossError(*file + ": the file is cut short");
    part->resize(sizes[index++]);
    if (!stream.read(part->data(), std::ssize(*part))) return FileError(*file, "read");
  }
  return outputs;
}

}  // namespace shunt::io
