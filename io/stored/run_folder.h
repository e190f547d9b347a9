// An experiment on disk. docs/run-folders.md describes the format.
//
// The settings are written once. Each process appends its runs to a log of its own, so writers
// never meet, and a kill can tear only a last line that nothing will ever follow.

#pragma once

#include <array>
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

inline constexpr int kRunFolderFormat = 3;

inline constexpr const char* kCommandPrefix = "exec:";

using Features = std::vector<std::pair<std::string, double>>;
using Warn = std::function<void(const std::string&)>;

struct CaseRecord {
  std::string name;
  std::string fingerprint;
  Features features;
};

struct SolverRecord {
  // What tells it from every other solver of its folder.
  [[nodiscard]] std::string Key() const;
  [[nodiscard]] bool is_command() const { return identity.starts_with(kCommandPrefix); }
  // The name under which its versions count.
  [[nodiscard]] std::string series() const {
    if (!parameters.empty()) return "";
    return name.empty() ? identity : name;
  }

  std::string spec;       // As it was typed.
  std::string identity;   // The same for all spellings.
  std::string build;      // A fingerprint of the program.
  TextFields parameters;  // The parameters that a sweep set.
  std::string name;       // If it was given one.
  int generation = 0;     // Raised by --fresh, so that the runs before no longer count.
  int version = 0;        // A command's. Folders of formats 1 and 2 have none.
};

// What a run wrote.
struct Outputs {
  std::string answer;
  std::string errors;
  std::string picture;
  std::string picture_name;
};

// Where a run's Outputs are: one after the other in a file, unless that is null.
struct OutputsLocation {
  [[nodiscard]] absl::StatusOr<Outputs> Read() const;
  [[nodiscard]] uint32_t answer_bytes() const { return sizes[0]; }
  [[nodiscard]] uint32_t picture_bytes() const { return sizes[2]; }

  std::shared_ptr<const std::string> file;
  int64_t offset = 0;
  std::array<uint32_t, 4> sizes{};
};

struct Measurement {
  std::optional<double> value;  // The moves, or the score. None if the run failed.
  bool optimal = false;
  int lower_bound = 0;
  double seconds = 0;
  double cpu_seconds = 0;
  int64_t work = 0;
  std::string cause;    // If it failed: a word or two,
  std::string details;  // the whole story,
  std::string errors;   // and the end of a command's stderr, if that is kept.
  int repeat = 0;
  float peak_mb = 0;           // 0 if it was not measured.
  float overhead_seconds = 0;  // Spent on making the case and on judging the answer.
  OutputsLocation kept;
};

struct RunRecord {
  CaseRecord puzzle;
  SolverRecord solver;
  Measurement measurement;
};

class RunFolder {
 public:
  static absl::StatusOr<RunFolder> Open(const std::string& path);
  // Refuses a folder that has runs under other settings, and names the setting. `limits` are as
  // they would be typed after their flags.
  static absl::StatusOr<RunFolder> OpenOrCreate(const std::string& path,
                                                const ProblemSettings& problem,
                                                const TextFields& limits);
  static bool Exists(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const ProblemSettings& problem() const { return problem_; }
  [[nodiscard]] const TextFields& limits() const { return limits_; }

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
  // The copy is private unless everyone may read the file `source`, if there is one.
  [[nodiscard]] absl::Status KeepInput(const std::string& fingerprint, absl::string_view bytes,
                                       const std::string& source) const;

 private:
  struct Bookmark {
    int64_t bytes = 0;
    int lines = 0;
  };

  static absl::Status ReadLog(const std::string& path, Bookmark& bookmark,
                              absl::FunctionRef<void(RunRecord)> visit, const Warn& warn);

  std::string path_;
  ProblemSettings problem_;
  TextFields limits_;
  std::map<std::string, Bookmark> bookmarks_;
  std::string tag_;
  std::string own_log_path_;
  Descriptor own_log_;
  Descriptor own_outputs_;
  OutputsLocation next_kept_;
};

// A name that no other process has, and that sorts by time.
std::string UniqueName();

}  // namespace shunt::io
