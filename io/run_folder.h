// An experiment on disk. docs/lab.md describes the format.
//
// The settings are written once. Each process appends its runs to a log of its own, so writers
// never meet, and a kill can tear only a last line that nothing will ever follow.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/descriptor.h"

namespace shunt::io {

inline constexpr int kRunFolderFormat = 1;

using TextFields = std::map<std::string, std::string>;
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
};

struct Measurement {
  std::optional<int> moves;
  bool optimal = false;
  int lower_bound = 0;
  double seconds = 0;
  double cpu_seconds = 0;
  int64_t work = 0;
  std::string cause;    // If there are no moves: a word or two.
  std::string details;  // And the whole story, with the end of an outside solver's stderr.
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

  absl::Status Append(const RunRecord& run);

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
  std::string own_log_path_;
  Descriptor own_log_;
};

// A name that no other process has, and that sorts by time.
std::string UniqueName();

}  // namespace shunt::io
