// A small linear programme: choose an amount of each column, to make the total as large as
// possible without overdrawing any resource.
//
// It is solved tens of thousands of times a second and grows by a few columns between solves, which
// is why it is not left to an LP library. The method is the revised simplex with a dense inverse.
// Most resources never run out, so one gets a row in the inverse only when it first does.

#pragma once

#include <span>
#include <vector>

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
      if (row.column != kNone && row.amount > kTolerance) visit(row.column, row.amount);
    }
  }

 private:
  static constexpr int kNone = -1;
  static constexpr double kTolerance = 1e-7;

  struct Resource {
    double spare;  // Kept only until the resource has a row.
    double dual = 0;
    double drain = 0;  // The rate at which the entering variable uses up `spare`.
    int row = kNone;
  };
  struct Row {
    int resource;
    int column;  // The basic variable: a column, or kNone for some resource's slack.
    double amount;
  };

  [[nodiscard]] std::span<const int> Column(int column) const {
    return std::span(entries_).subspan(starts_[column], starts_[column + 1] - starts_[column]);
  }
  void FindRates(std::span<const int> resources);
  int FindLeavingRow();
  int AddRow(int resource);
  void Pivot(int leaving, int column, double gain);

  std::vector<Resource> resources_;
  std::vector<int> entries_;
  std::vector<int> starts_;
  std::vector<Row> rows_;
  std::vector<std::vector<double>> inverse_;  // By column; only the first rows_.size() are live.
  std::vector<double> rates_;  // At which the entering variable lowers each basic one.
  double total_ = 0;
};

}  // namespace shunt::straightline
