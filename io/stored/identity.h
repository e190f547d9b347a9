// Who made a run, and how it was judged.

#pragma once

#include <set>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"
#include "io/stored/objective.h"

namespace shunt::io {

inline constexpr const char* kCommandPrefix = "exec:";

// Who made a run. Within a folder, two runs are one solver's exactly if these are equal. Nothing
// changes a solver's id once it has a run, however the solver is later typed or named.
struct SolverId {
  [[nodiscard]] bool is_command() const { return identity.starts_with(kCommandPrefix); }

  friend bool operator==(const SolverId&, const SolverId&) = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const SolverId& id) {
    return Hash::combine(std::move(hash), id.identity, id.build, id.series, id.version);
  }

  std::string identity;  // The spec, in the one form that all of its spellings share.
  std::string build;     // A fingerprint of the program's files.
  // The name under which a command's versions count. It is empty for a sweep's settings, which all
  // count together, and for a built-in strategy.
  std::string series;
  // A command's versions count from 1. A built-in strategy's count from 0, and rise with --fresh.
  int version = 0;
};

// A solver, and how the user wrote it.
struct SolverRecord {
  // Returns the series that a solver which is written like this belongs to.
  [[nodiscard]] std::string Series() const {
    if (!id.is_command() || !parameters.empty()) return "";
    return name.empty() ? id.identity : name;
  }

  SolverId id;
  std::string spec;
  std::string name;
  TextFields parameters;  // The parameters that a sweep set.
};

// How a run was judged. A game's verifier is the default value.
struct Judge {
  // Whether nothing on record tells the two apart. This is the only evidence between folders, and
  // within a folder when there is no answer to score again.
  [[nodiscard]] bool LooksLike(const Judge& other) const {
    return (files.empty() || other.files.empty() || files == other.files) && HasRulesOf(other);
  }
  [[nodiscard]] bool HasRulesOf(const Judge& other) const {
    return rules.empty() || other.rules.empty() || rules == other.rules;
  }

  int number = 0;  // Within a folder, runs can be compared exactly if this is equal.
  // These are fingerprints, and are empty if they are not on record.
  std::string files;  // Of the scorer's command and files.
  std::string rules;  // Of the flags that say how a score is read, and which scores count.
};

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

// Twelve hexadecimal digits that tell contents apart. Stored files hold them, so unlike Abseil's
// hashes they are the same in every process and release. They resist accidents, not forgers.
std::string Fingerprint(absl::string_view bytes);

}  // namespace shunt::io
