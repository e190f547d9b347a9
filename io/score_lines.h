// Reads what contest testers and solvers print: `Score = N`, and `[DATA] name = N`.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "io/stored/run.h"

namespace re2 {
class RE2;
}

namespace shunt::io {

// Takes the lines of one stream, and keeps only what matters of them.
class ScoreLines {
 public:
  struct Score {
    std::optional<double> value;
    std::string line;
    std::string doubt;  // Why there is no value.
  };

  // A reader whose score is the first group of the regular expression, if that is not empty.
  static absl::StatusOr<ScoreLines> For(const std::string& pattern);

  void ReadLine(absl::string_view line);
  void Read(absl::string_view text);

  // The last one, if any line had one.
  [[nodiscard]] const std::optional<Score>& score() const { return score_; }
  // The other lines nearest to the score, where a tester gives its reason for a failure.
  [[nodiscard]] std::string reason() const;
  [[nodiscard]] const Features& features() const { return features_; }

 private:
  bool ReadScore(absl::string_view line);

  std::shared_ptr<const re2::RE2> pattern_;
  std::optional<Score> score_;
  std::string remark_before_;
  std::string remark_after_;
  Features features_;
};

// Adds the later features, or puts them in place of those with their names.
void AddFeatures(const Features& later, Features& features);

}  // namespace shunt::io
