#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "io/stored/run_folder.h"

namespace shunt::lab {

// Reads what contest testers and solvers print, line by line: `Score = N` and `[DATA] name = N`.
class ScoreLines {
 public:
  void ReadLine(absl::string_view line);
  void Read(absl::string_view text);
  // Takes what the other has read as having come later.
  void Add(const ScoreLines& later);

  // The last one. NaN if that is not a plain number.
  [[nodiscard]] std::optional<double> score() const { return score_; }
  // The last line before the score that says something else, as a tester's reason does.
  [[nodiscard]] const std::string& reason() const { return score_ ? reason_ : last_remark_; }
  [[nodiscard]] const io::Features& features() const { return features_; }

 private:
  void Note(absl::string_view name, double value);

  std::optional<double> score_;
  std::string reason_;
  std::string last_remark_;
  io::Features features_;
};

}  // namespace shunt::lab
