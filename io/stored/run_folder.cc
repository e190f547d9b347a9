#include "io/stored/run_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/mapping.h"
#include "io/stored/upgrade.h"
#include "io/writing.h"

namespace shunt::io {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxRecordBytes = 256 << 10;
constexpr const char* kSettingsFile = "experiment.json";
constexpr const char* kVersionsFile = "versions.json";
constexpr const char* kConclusionFile = "conclusion.json";

// Reads a line with its end, which may be of any kind. Returns whether the line has an end.
bool ReadLine(std::istream& file, std::string& line) {
  line.clear();
  std::streambuf& bytes = *file.rdbuf();
  for (int byte = 0; line.size() <= kMaxRecordBytes && (byte = bytes.sbumpc()) != EOF;) {
    line += static_cast<char>(byte);
    if (byte == '\n' || (byte == '\r' && bytes.sgetc() != '\n')) return true;
  }
  return false;
}

// runs-NAME.jsonl has its outputs in outputs-NAME.txt.
std::shared_ptr<const std::string> OutputsOf(const fs::path& log) {
  const std::string name = log.stem().string().substr(std::string_view("runs").size());
  return std::make_shared<const std::string>(log.parent_path() /
                                             absl::StrCat("outputs", name, ".txt"));
}

Descriptor Create(const std::string& path) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666));
}

// Lists the problem and the limits under the names of their flags.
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

// Splits the stored settings into the problem and the limits.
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
  for (const char* name :
       {"time-limit", "work-limit", "memory-limit", "grace", "ok-exit", "threads", "seed"})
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

// Calls `read` with null if there is no such file.
absl::Status ReadIfThere(const std::string& path, absl::FunctionRef<void(const Json&)> read) {
  if (std::error_code error; fs::exists(path, error))
    return ReadVersioned(path, kRunFolderFormat, read);
  read(Json());
  return absl::OkStatus();
}

absl::Status StoreMapped(const std::string& path, MappedJson json) {
  json["format"] = kRunFolderFormat;
  return StoreFile(path, ToLine(json));
}

}  // namespace

std::string UniqueName() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return absl::StrCat(std::chrono::duration_cast<std::chrono::milliseconds>(now).count(), "-",
                      absl::Hex(std::random_device()(), absl::kZeroPad8));
}

bool RunFolder::Exists(const std::string& path) {
  std::error_code error;
  return fs::exists(fs::path(path) / kSettingsFile, error);
}

std::string RunFolder::PathOf(const std::string& name) const { return fs::path(path_) / name; }

absl::StatusOr<RunFolder> RunFolder::Open(const std::string& path) {
  if (!Exists(path)) {
    return absl::NotFoundError(absl::StrCat(path, ": not a run folder: it has no experiment.json"));
  }
  RunFolder folder;
  folder.path_ = path;
  SHUNT_RETURN_IF_ERROR(folder.ReadSettings());
  return folder;
}

absl::Status RunFolder::ReadSettings() {
  return ReadVersioned(PathOf(kSettingsFile), kRunFolderFormat, [this](const Json& json) {
    format_ = json.at("format");
    limits_.clear();
    TakeApart(json.at("settings").get<TextFields>(), problem_, limits_);
  });
}

absl::StatusOr<RunFolder> RunFolder::Lock(const std::string& path, const ProblemSettings& problem,
                                          const TextFields& limits, std::optional<Shard> shard,
                                          const std::function<bool()>& keeps_waiting) {
  SHUNT_RETURN_IF_ERROR(MakeFolder(path));
  // The settings are the first file of a run folder, so they are looked for after the others.
  std::error_code error;
  for (const fs::path& entry : fs::directory_iterator(path, error)) {
    if (entry.filename().native().starts_with('.') || Exists(path)) continue;
    return absl::FailedPreconditionError(absl::StrCat(path, " is not a run folder, and it holds ",
                                                      entry.filename().native(),
                                                      "; give --out a new or an empty folder"));
  }
  RunFolder folder;
  folder.path_ = path;
  SHUNT_ASSIGN_OR_RETURN(folder.locks_.emplace_back(),
                         io::Lock(folder.PathOf(".lock"), shard.has_value(), keeps_waiting));
  if (shard) {
    const std::string name = absl::StrCat(".shard-", shard->index + 1, "-of-", shard->count);
    SHUNT_ASSIGN_OR_RETURN(folder.locks_.emplace_back(),
                           io::Lock(folder.PathOf(name + ".lock"), false, keeps_waiting));
  }
  SHUNT_ASSIGN_OR_RETURN(const Descriptor turn, folder.LockVersions());
  SHUNT_ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFiles(path));
  // A folder with no runs is free for any settings, unless another shard may be on its first run.
  const bool is_free = std::ranges::none_of(names, IsLog) &&
                       (!shard || std::ranges::count(names, kConclusionFile) > 0);
  if (Exists(path)) SHUNT_RETURN_IF_ERROR(folder.ReadSettings());
  if (is_free || !Exists(path)) {
    unlink(folder.PathOf(kConclusionFile).c_str());
    SHUNT_RETURN_IF_ERROR(
        StoreMapped(folder.PathOf(kSettingsFile), {{"settings", SettingsOf(problem, limits)}}));
    SHUNT_RETURN_IF_ERROR(folder.ReadSettings());
  }
  SHUNT_RETURN_IF_ERROR(folder.CheckSettings(problem, limits));
  return folder;
}

absl::Status RunFolder::CheckSettings(const ProblemSettings& problem,
                                      const TextFields& limits) const {
  return CheckSame(path_, SettingsOf(problem_, limits_), SettingsOf(problem, limits));
}

absl::StatusOr<Descriptor> RunFolder::LockVersions() const {
  return io::Lock(PathOf(".versions.lock"));
}

absl::Status RunFolder::SaveVersions(std::vector<Version> versions) {
  versions_ = std::move(versions);
  return StoreMapped(PathOf(kVersionsFile), {{"versions", versions_}});
}

absl::Status RunFolder::SaveConclusion(const StoredConclusion& conclusion) const {
  return StoreMapped(PathOf(kConclusionFile), conclusion);
}

absl::Status RunFolder::ReadNew(absl::FunctionRef<void(RunRecord)> visit, const Warn& warn) {
  // A version is saved before its log is made, so the versions are read after the logs are listed.
  SHUNT_ASSIGN_OR_RETURN(std::vector<std::string> logs, ListFiles(path_));
  std::erase_if(logs, [this](const std::string& name) {
    return !IsLog(name) || !name.ends_with(tag_ + ".jsonl") || PathOf(name) == own_log_path_;
  });
  if (!upgrader_) {
    upgrader_ = std::make_shared<const Upgrader>(format_, [&](Upgrader::Visitor see) {
      // The reading below meets any fault again, and reports it.
      for (const std::string& log : logs) {
        Bookmark start;
        ReadLog(PathOf(log), start, see, [](const std::string& /*warning*/) {}).IgnoreError();
      }
    });
  }
  SHUNT_RETURN_IF_ERROR(ReadIfThere(PathOf(kVersionsFile), [this](const Json& json) {
    versions_ = upgrader_->VersionsIn(json);
  }));
  SHUNT_RETURN_IF_ERROR(ReadIfThere(PathOf(kConclusionFile), [this](const Json& json) {
    conclusion_ = upgrader_->ConclusionIn(json);
  }));
  const auto upgrade = [&](RunRecord run) {
    if (upgrader_->Upgrade(run.solver)) visit(std::move(run));
  };
  for (const std::string& log : logs)
    SHUNT_RETURN_IF_ERROR(ReadLog(PathOf(log), bookmarks_[log], upgrade, warn));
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
    own_log_path_ = PathOf(absl::StrCat("runs-", UniqueName(), tag_, ".jsonl"));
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
    for (size_t index = 0; const std::string* part : Outputs::PartsOf(*outputs)) {
      if (!own_outputs_.is_open() || !WriteAll(own_outputs_.get(), *part))
        return failure(*next_kept_.file);
      run.measurement.kept.sizes[index++] = part->size();
      next_kept_.offset += std::ssize(*part);
    }
  }
  if (WriteAll(own_log_.get(), FormatRun(run, problem_.objective))) return absl::OkStatus();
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
  return StoreFile(path, bytes, source.empty() || EveryoneMayRead(source) ? 0666 : 0600);
}

}  // namespace shunt::io
