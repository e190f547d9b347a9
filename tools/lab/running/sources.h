// The files that a command is known to rest on: its program, the programs and scripts among its
// words, and what --watch names. They may be only some of what it rests on. So they can show that
// it has changed, but never that it has not.

#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/process/words.h"

namespace shunt::lab {

struct Build {
  std::vector<std::string> files;
  std::string fingerprint;
};

// When the file was last written or replaced, in nanoseconds since 1970.
int64_t TimeOfChange(const std::string& path);

// Remembers each file as it first sees it. Any thread may call it.
class Sources {
 public:
  absl::StatusOr<Build> Of(const std::vector<Words>& commands,
                           const std::vector<std::string>& watched);
  std::string FingerprintOf(const std::string& path);
  // Takes this as the file's first state.
  void Expect(const std::string& path, const std::string& fingerprint);
  // How often the files have been written anew with the same contents. If their contents have
  // changed, the status is kProgramChanged.
  absl::StatusOr<int> CountRewrites(const Build& build);

 private:
  struct File {
    std::string fingerprint;
    int64_t changed = -1;
    int rewrites = 0;
  };

  std::mutex mutex_;
  std::map<std::string, File> files_;
};

}  // namespace shunt::lab
