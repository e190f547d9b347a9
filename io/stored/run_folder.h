// An experiment on disk. docs/run-folders.md describes the format.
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
#include "absl/status/statusor.h"
#include "io/descriptor.h"
#include "io/stored/conclusion.h"
#include "io/stored/identity.h"
#include "io/stored/run.h"

namespace shunt::io {

inline constexpr int kRunFolderFormat = 4;

using Warn = std::function<void(const std::string&)>;

// One of several processes that share out an experiment's cases.
struct Shard {
  int index = 0;  // It counts from 0.
  int count = 1;
};

class Upgrader;

class RunFolder {
 public:
  static bool Exists(const std::string& path);
  static absl::StatusOr<RunFolder> Open(const std::string& path);
  // Opens the folder for an experiment, and makes it if need be. No other experiment gets it while
  // the object lives, apart from the other shards of a shard. `keeps_waiting` is as io::Lock takes
  // it. Refuses a folder that holds anything else, or runs under other settings.
  static absl::StatusOr<RunFolder> Lock(const std::string& path, const ProblemSettings& problem,
                                        const TextFields& limits, std::optional<Shard> shard,
                                        const std::function<bool()>& keeps_waiting);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const ProblemSettings& problem() const { return problem_; }
  // The limits are as they would be typed after their flags.
  [[nodiscard]] const TextFields& limits() const { return limits_; }
  // The error names a setting that differs from the folder's.
  [[nodiscard]] absl::Status CheckSettings(const ProblemSettings& problem,
                                           const TextFields& limits) const;

  // These are as ReadNew last found them. The oldest version comes first.
  [[nodiscard]] const std::vector<Version>& versions() const { return versions_; }
  [[nodiscard]] const StoredConclusion& conclusion() const { return conclusion_; }
  // Shards take turns by this lock, from reading the versions until they have saved them.
  [[nodiscard]] absl::StatusOr<Descriptor> LockVersions() const;
  absl::Status SaveVersions(std::vector<Version> versions);
  [[nodiscard]] absl::Status SaveConclusion(const StoredConclusion& conclusion) const;

  // Visits the runs that other processes have logged since the last call, the oldest log first.
  absl::Status ReadNew(absl::FunctionRef<void(RunRecord)> visit, const Warn& warn);

  // From now on the folder reads and writes only the logs that have the tag in their names.
  void Tag(std::string tag) { tag_ = std::move(tag); }

  // Logs the run. If there are `outputs` it keeps them too, and notes in the run where.
  absl::Status Append(RunRecord& run, const Outputs* outputs);
  // On NFS, a write that was over the quota may fail only now.
  [[nodiscard]] absl::Status Flush() const;

  // Any thread may call InputPath and KeepInput.
  [[nodiscard]] std::string InputPath(const std::string& fingerprint) const;
  // The copy is private unless everyone may read the file `source`, if there is one.
  [[nodiscard]] absl::Status KeepInput(const std::string& fingerprint, absl::string_view bytes,
                                       const std::string& source) const;

 private:
  struct Bookmark {
    int64_t bytes = 0;
    int lines = 0;
  };

  [[nodiscard]] std::string PathOf(const std::string& name) const;
  absl::Status ReadSettings();
  static absl::Status ReadLog(const std::string& path, Bookmark& bookmark,
                              absl::FunctionRef<void(RunRecord)> visit, const Warn& warn);

  std::string path_;
  std::vector<Descriptor> locks_;
  int format_ = 0;
  ProblemSettings problem_;
  TextFields limits_;
  std::shared_ptr<const Upgrader> upgrader_;
  std::vector<Version> versions_;
  StoredConclusion conclusion_;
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
