// An experiment on disk. docs/lab.md describes the format.
//
// The settings are written once. Each process appends its runs to a log of its own, so writers
// never meet, and a kill can tear only a last line that nothing will ever follow.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/descriptor.h"
#include "io/stored/objective.h"

namespace shunt::io {

inline constexpr int kRunFolderFormat = 2;

using Features = std::vector<std::pair<std::string, double>>;
using Warn = std::function<void(const std::string&)>;

struct CaseRecord {
  std::string name;
  std::string fingerprint;
  Features features;
};

struct SolverRecord {
  std::string spec;       // As it was typed.
  std::string identity;   // The same for all spellings.
  std::string build;      // A fingerprint of the program.
  TextFields parameters;  // Those that a sweep set.
  std::string name;       // If it was given one.
  int generation = 0;     // Raised by --fresh, so that the runs before no longer count.
};

// What a solver wrote.
struct Outputs {
  std::string answer;
  std::string errors;
};

// Where a run's Outputs are: one after the other in a file, unless that is null.
struct Kept {
  std::shared_ptr<const std::string> file;
  int64_t offset = 0;
  uint32_t answer_bytes = 0;
  uint32_t error_bytes = 0;

  [[nodiscard]] absl::StatusOr<Outputs> Read() const;
};

struct Measurement {
  std::optional<double> value;  // The moves, or the score. None if the run failed.
  bool optimal = false;
  int lower_bound = 0;
  double seconds = 0;
  double cpu_seconds = 0;
  int64_t work = 0;
  std::string cause;    // If it failed: a word or two.
  std::string details;  // And the whole story, with the end of an outside solver's stderr.
  int repeat = 0;
  float peak_mb = 0;  // 0 if it was not measured.
  Kept kept;
};

struct RunRecord {
  CaseRecord puzzle;
  SolverRecord solver;
  Measurement measurement;
};

class RunFolder {
 public:
  static absl::StatusOr<RunFolder> Open(const std::string& path);
  // Refuses a folder that was made with other settings, and names the setting.
  static absl::StatusOr<RunFolder> OpenOrCreate(const std::string& path,
                                                const TextFields& settings);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const TextFields& settings() const { return settings_; }

  // Visits the runs that other processes have logged since the last call, the oldest log first.
  absl::Status ReadNew(absl::FunctionRef<void(RunRecord)> visit, const Warn& warn);

  // From now on it reads and writes only logs with this in their names.
  void Tag(std::string tag) { tag_ = std::move(tag); }

  // Logs the run. If there are `outputs` it keeps them too, and notes in the run where.
  absl::Status Append(RunRecord& run, const Outputs* outputs);
  // On NFS, a write that was over the quota may fail only now.
  [[nodiscard]] absl::Status Flush() const;

  // Any thread may call these.
  [[nodiscard]] std::string InputPath(const std::string& fingerprint) const;
  [[nodiscard]] absl::Status KeepInput(const std::string& fingerprint,
                                       absl::string_view bytes) const;

 private:
  struct Bookmark {
    int64_t bytes = 0;
    int lines = 0;
  };

  static absl::Status ReadLog(const std::string& path, Bookmark& bookmark,
                              absl::FunctionRef<void(RunRecord)> visit, const Warn& warn);

  std::string path_;
  TextFields settings_;
  std::map<std::string, Bookmark> bookmarks_;
  std::string tag_;
  std::string own_log_path_;
  Descriptor own_log_;
  Descriptor own_outputs_;
  Kept next_kept_;
};

// A name that no other process has, and that sorts by time.
std::string UniqueName();

}  // namespace shunt::io
