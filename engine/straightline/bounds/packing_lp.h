// A small linear programme: choose an amount of each column, to make the total as large as
// possible without overdrawing any resource.
//
// It is solved thousands of times a second and grows by a few columns between solves, which is why
// it is not left to an LP library. The method is the revised simplex with a dense inverse and Devex
// pricing (Harris, 1973). Most resources never run out, so one gets a row in the inverse, and a
// variable for its slack, only when it first does.

#pragma once

#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"

namespace shunt::straightline {

class PackingLp {
 public:
  // Forgets the programme but keeps its memory.
  void Clear();

  int AddResource(double capacity);

  // One unit of the column draws one unit of each listed resource, as often as it is listed.
  void AddColumn(std::span<const int> resources);

  // Continues from the last solution. Returns false if it gave up on a programme too large.
  bool Maximise();

  // Good to about 1e-3, because capacities are nudged apart to keep the simplex from stalling.
  [[nodiscard]] double total() const { return total_; }
  // What one more unit of the resource would add to the total.
  [[nodiscard]] double dual(int resource) const { return resources_[resource].dual; }
  // What one unit of such a column would add to the total.
  [[nodiscard]] double Gain(std::span<const int> resources) const;

  // Calls visit(column, amount) for the columns in use.
  void ForEachUsed(auto visit) const {
    for (const Row& row : rows_) {
      const int column = variables_[row.variable].column;
      if (column != kNone && row.amount > kTolerance) visit(column, row.amount);
    }
  }

 private:
  static constexpr int kNone = -1;
  static constexpr double kTolerance = 1e-7;

  struct Resource {
    double dual = 0;
    int row = kNone;
    absl::InlinedVector<int, 4> users;  // Variables, once for each unit that they draw.
  };
  struct Variable {
    int column;  // kNone for a slack.
    int first_entry;
    int entry_count;
    int row = kNone;  // If it is basic.
  };
  struct Row {
    int resource;
    int variable;
    double amount;
  };

  [[nodiscard]] std::span<const int> EntriesOf(int variable) const {
    return std::span(entries_).subspan(variables_[variable].first_entry,
                                       variables_[variable].entry_count);
  }
  int AddVariable(int column, std::span<const int> resources, double gain);
  [[nodiscard]] int FindEntering() const;
  void FindRates(int entering);
  int FindLeavingRow();
  int AddRow(int resource);
  void Pivot(int leaving, int entering);
  void Reprice(int entering);

  std::vector<Resource> resources_;
  std::vector<Variable> variables_;
  std::vector<int> entries_;
  std::vector<Row> rows_;
  std::vector<std::vector<double>> inverse_;  // By column; only the first rows_.size() are live.
  int columns_ = 0;
  double total_ = 0;

  // What each pivot sweeps is kept in plain arrays, so that the sweeps vectorise.
  std::vector<double> spares_;   // By resource; infinite once it has a row.
  std::vector<double> drains_;   // By resource: the rate at which the entering variable uses it up.
  std::vector<double> rates_;    // By row: the rate at which it lowers the basic variable.
  std::vector<double> gains_;    // By variable.
  std::vector<double> weights_;  // By variable: an estimate of its step's squared length.
  std::vector<double> shares_;   // By variable: its entry in the pivot's row, over the pivot.
};

}  // namespace shunt::straightline
