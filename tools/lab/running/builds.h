// A command's *build* is the contents of every file that it names. Runs are reused only for the
// same build, so a file too many costs a rerun, but one too few would pass old results off as new.

#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/process/words.h"

namespace shunt::lab {

struct Build {
  struct File {
    std::string path;
    std::string fingerprint;
  };

  std::vector<File> files;
  std::string id;
};

// Changes whenever the file is written or replaced, whatever it then holds.
struct Stamp {
  static Stamp Of(const std::string& path);

  uint64_t inode = 0;
  int64_t size = -1;
  int64_t changed_ns = 0;  // Since 1970.

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

// Any thread may call it.
class Builds {
 public:
  // Every command's build has the `scorer`'s files too, and all that is at the `watched` paths.
  Builds(std::string run_folder, Words scorer, std::vector<std::string> watched);

  [[nodiscard]] const std::vector<std::string>& watched() const { return watched_; }

  absl::StatusOr<Build> Of(const Words& command);
  // The error is kCancelled, since the same command would go on with the new build.
  absl::Status CheckUnchanged(const Build& build);
  // A file is read again only when its stamp has changed. Empty if it cannot be read.
  std::string FingerprintOf(const std::string& path);

  // The files that commands are known to write, such as their logs, which are no part of any build.
  // The run folder remembers them.
  [[nodiscard]] std::set<std::string> ReadWritten() const;
  [[nodiscard]] absl::Status NoteWritten(const std::string& path) const;
  [[nodiscard]] bool HasLearnt() const { return ReadWritten() != written_; }

  // What the builds so far may not cover.
  std::set<std::string> TakeWarnings() { return std::exchange(warnings_, {}); }

 private:
  void AddNamedBy(const Words& words, Build& build, int depth = 0);
  void AddNamed(const std::string& name, Build& build);
  void AddFolder(const std::string& folder, bool only_code, Build& build);
  void AddFile(const std::string& path, Build& build);

  std::string written_list_;
  Words scorer_;
  std::vector<std::string> watched_;
  std::set<std::string> written_;
  std::set<std::string> warnings_;
  std::mutex mutex_;
  std::map<std::string, std::pair<Stamp, std::string>> fingerprints_;
};

// Whether it is a program, a library or source: nothing that a solver would write.
bool IsCode(const std::string& path);

}  // namespace shunt::lab
