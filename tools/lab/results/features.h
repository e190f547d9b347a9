// Chooses runs by the features of their cases and the parameters of their solvers.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

// Returns nothing unless the text is a finite number.
std::optional<double> NumberIn(absl::string_view text);

// Returns the value that the run itself told, or else the one on which all runs on its case agree.
std::optional<double> FeatureOf(const io::CaseRecord& puzzle, const io::Measurement& run,
                                const std::string& name);

// The names that --where and --group-by may use. A feature hides a parameter of its name.
struct Vocabulary {
  static Vocabulary Of(const Results& results, const Selection& selection);

  void Learn(const io::CaseRecord& puzzle);
  [[nodiscard]] bool IsParameter(const std::string& name) const;
  // The error lists the names that there are.
  [[nodiscard]] absl::Status Check(const std::string& name) const;

  std::vector<std::string> features;
  std::vector<std::string> parameters;
  std::vector<std::string> of_runs;  // The features on which the runs of some case disagree.
};

// Conditions such as "size>=50" or "colours=1,width<64", all of which must hold. A case or solver
// that lacks what one of them names does not meet it.
class Filter {
 public:
  static absl::StatusOr<Filter> Parse(std::span<const std::string> conditions,
                                      const Vocabulary& vocabulary);

  [[nodiscard]] bool Admits(const io::CaseRecord& puzzle, const io::Measurement& run = {}) const;
  [[nodiscard]] bool Admits(const io::SolverRecord& solver) const;

 private:
  struct Condition {
    [[nodiscard]] bool Holds(std::optional<double> number, absl::string_view text = "") const;

    std::string name;
    std::string relation;
    std::string bound;
  };

  std::vector<Condition> on_cases_;
  std::vector<Condition> on_solvers_;
};

// Narrows the selection to the runs that meet the conditions. It is an error if none does.
absl::Status KeepWhere(const Results& results, const Vocabulary& vocabulary,
                       std::span<const std::string> conditions, Selection& selection);

}  // namespace shunt::lab
