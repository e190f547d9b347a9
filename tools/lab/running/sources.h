// The files that a command is known to rest on: its program, the programs and scripts among its
// words, and what --watch names. They may be only some of what it rests on. So they can show that
// it has changed, but never that it has not.

#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/planning/solver.h"

namespace shunt::lab {

// Lists the words of a command, and their parts, that may be the paths of files.
Words PathsNamedIn(const Words& command);

// Remembers each file as it first sees it. Any thread may call it.
class Sources {
 public:
  Sources(const Problem& problem, std::vector<std::string> watched)
      : scorer_(problem.scorer()), watched_(std::move(watched)) {}

  // These give one fingerprint for many files. A command rests on the scorer's files too, and a
  // built-in strategy on shunt itself.
  absl::StatusOr<std::string> BuildOf(const Solver& solver);
  absl::StatusOr<std::string> BuildOfScorer();
  std::string FingerprintOf(const std::string& path);
  // Lists each file that has been seen, with its first fingerprint.
  std::vector<std::pair<std::string, std::string>> Fingerprints();
  // Takes this as the file's first state.
  void Expect(const std::string& path, const std::string& fingerprint);
  // How often the solver's files have been written anew with the same contents. If their contents
  // have changed, the status is Stop::kProgramChanged.
  absl::StatusOr<int> CountRewrites(const Solver& solver);

 private:
  struct File {
    std::string fingerprint;
    int64_t changed = -1;
    int rewrites = 0;
  };

  absl::StatusOr<Words> FilesOf(const Words& command);
  absl::StatusOr<std::string> FingerprintOfAll(const Words& command);

  Words scorer_;
  std::vector<std::string> watched_;
  std::mutex mutex_;
  std::map<Words, Words> files_of_commands_;
  std::map<std::string, File> files_;
};

}  // namespace shunt::lab
