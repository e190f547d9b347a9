// One run of one solver on one case, and the line of a log that holds it.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "io/stored/identity.h"

namespace shunt::io {

using Features = std::vector<std::pair<std::string, double>>;

// A value that never changes, so that copies can share it. The default value takes no memory.
template <typename Value>
class Shared {
 public:
  Shared() = default;
  explicit Shared(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}

  const Value& operator*() const {
    static const Value kDefault;
    return value_ ? *value_ : kDefault;
  }
  const Value* operator->() const { return &**this; }

 private:
  std::shared_ptr<const Value> value_;
};

struct CaseRecord {
  std::string name;
  std::string fingerprint;  // It is empty until the case has been loaded.
  Shared<Features> features;
};

// Why a run failed. The last three are the statuses of a built-in strategy.
enum class Cause : uint8_t {
  kNone,
  kCrash,
  kTimeout,
  kTooMuchOutput,
  kTooMuchMemory,
  kWrongAnswer,
  kNoScore,
  kNotFound,
  kUnsolvable,
  kError,
};

// The words that logs and reports use.
std::string NameOf(Cause cause);

struct Failure {
  std::string details;
  std::string errors;  // The end of a command's stderr, if that is kept.
};

// What a run wrote.
struct Outputs {
  // Lists the parts in the order in which they are stored.
  static auto PartsOf(auto& outputs) {
    return std::array{&outputs.answer, &outputs.errors, &outputs.picture, &outputs.picture_name};
  }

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
  [[nodiscard]] bool failed() const { return cause != Cause::kNone; }

  std::optional<double> value;  // The moves or the score. A failed run has none.
  double seconds = 0;
  double cpu_seconds = 0;
  int64_t work = 0;
  int lower_bound = 0;
  int repeat = 0;
  float peak_mb = 0;           // It is 0 if it was not measured.
  float overhead_seconds = 0;  // The time spent on making the case and on judging the answer.
  bool optimal = false;
  bool unscored = false;  // Whether it lacks nothing but a Score line.
  Cause cause = Cause::kNone;
  Shared<Failure> failure;
  Shared<Features> features;  // A game's features of the case, or the run's own [DATA] values.
  OutputsLocation kept;
};

struct RunRecord {
  CaseRecord puzzle;  // Its features are in the measurement.
  SolverRecord solver;
  Measurement measurement;
};

std::string FormatRun(const RunRecord& run, const Objective& objective);
// Returns nothing if the line is not a whole run. `outputs` is the file of its log's outputs.
std::optional<RunRecord> ParseRun(const std::string& line,
                                  const std::shared_ptr<const std::string>& outputs);

}  // namespace shunt::io
