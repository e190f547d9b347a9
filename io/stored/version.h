// What a run folder's versions.json says of each version of a command.

#pragma once

#include <set>
#include <string>

#include "io/stored/identity.h"

namespace shunt::io {

// One experiment's use of a command. Runs of different versions are never mixed.
struct Version {
  // A version is recorded before it is built, and gets no run until it has been.
  [[nodiscard]] bool is_built() const { return !build.empty(); }
  [[nodiscard]] bool Made(const SolverId& id) const {
    return id.is_command() && name == id.series && number == id.version;
  }

  std::string name;  // The series, as in SolverId.
  int number = 0;
  std::string command;
  std::string build;
  Judge judge;
  std::string date;
  std::string comment;
  std::string commit;
  bool uncommitted = false;  // Whether that commit lacks something that the version had.
  int shard_count = 0;
  std::set<int> shards;  // The shards that have taken their turn.
};

}  // namespace shunt::io
