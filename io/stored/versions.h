// A run folder's versions.json, which says what each version of a command was.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace shunt::io {

// One experiment's use of a command. Runs of different versions are never mixed.
struct Version {
  std::string name;  // The command's own, or else the command. All sweeps count under "".
  int number = 0;    // From 1 under each name.
  std::string command;
  std::string build;  // The fingerprint of its files. Empty until it has been built.
  std::string judge;  // The fingerprint of whatever gave its runs their values.
  std::string date;
  std::string comment;
  std::string commit;
  bool uncommitted = false;  // The checkout had changes on top of that commit.
  int shard_count = 0;
  std::set<int> shards;  // The shards that have taken their turn.
};

// Oldest first. A folder may have none.
absl::StatusOr<std::vector<Version>> ReadVersions(const std::string& folder);
absl::Status WriteVersions(const std::string& folder, const std::vector<Version>& versions);

}  // namespace shunt::io
