#include "tools/lab/results/levels.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "strategies/parameter.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

constexpr size_t kFewRangeValues = 9;
constexpr size_t kFewListValues = 40;
constexpr int kParts = 5;

// Sorts the values of a parameter into levels. Those with the same key share one.
class Binning {
 public:
  using Key = std::pair<double, std::string>;

  Binning(const Sweeping& sweeping, const std::map<int, std::string>& values)
      : sweeping_(sweeping) {
    std::vector<double> numbers;
    for (const auto& [solver, text] : values) {
      if (const std::optional<double> number = Ordinary(text)) numbers.push_back(Scaled(*number));
    }
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (numbers.size() <= (sweeping.is_range ? kFewRangeValues : kFewListValues)) return;
    low_ = numbers.front();
    part_ = (numbers.back() - low_) / kParts * (1 + 1e-9);  // The last part includes its end.
  }

  [[nodiscard]] Key KeyOf(const std::string& text) const {
    constexpr double kLast = std::numeric_limits<double>::infinity();
    if (!NumberIn(text)) return {kLast, text};
    const std::optional<double> number = Ordinary(text);
    if (!number) return {sweeping_.zero == strategies::kAll ? kLast : -kLast, ""};
    if (part_ == 0) return {*number, ""};
    return {std::floor((Scaled(*number) - low_) / part_), ""};
  }

  // Of values with one key.
  [[nodiscard]] Levels::Level LevelOf(std::vector<std::string> texts) const {
    std::ranges::sort(texts, {}, NumberIn);
    const std::optional<double> low = Ordinary(texts.front());
    const std::optional<double> high = Ordinary(texts.back());
    if (!low || !high)
      return {NumberIn(texts.front()) ? absl::StrCat("0 (", sweeping_.zero, ")") : texts.front()};
    const double middle = sweeping_.logarithmic ? std::sqrt(*low * *high) : (*low + *high) / 2;
    return {low == high ? texts.front() : absl::StrCat(texts.front(), " to ", texts.back()),
            sweeping_.is_range ? std::optional(middle) : std::nullopt};
  }

 private:
  // A number that stands for itself.
  [[nodiscard]] std::optional<double> Ordinary(const std::string& text) const {
    const std::optional<double> number = NumberIn(text);
    return number == 0 && !sweeping_.zero.empty() ? std::nullopt : number;
  }
  [[nodiscard]] double Scaled(double number) const {
    return sweeping_.logarithmic ? std::log(std::max(number, std::numeric_limits<double>::min()))
                                 : number;
  }

  const Sweeping& sweeping_;
  double low_ = 0;
  double part_ = 0;  // Its width on the scale, or 0 if each value is a level.
};

Levels LevelsFor(const Sweeping& sweeping, const std::map<int, std::string>& values) {
  const Binning binning(sweeping, values);
  std::map<Binning::Key, std::vector<int>> solvers;
  for (const auto& [solver, text] : values) solvers[binning.KeyOf(text)].push_back(solver);
  Levels levels{sweeping};
  for (const auto& [key, members] : solvers) {
    const int level = static_cast<int>(levels.levels.size());
    std::vector<std::string> texts;
    for (const int solver : members) {
      texts.push_back(values.at(solver));
      levels.of_solver[solver] = level;
    }
    levels.levels.push_back(binning.LevelOf(std::move(texts)));
    if (!sweeping.fallback.empty() && key == binning.KeyOf(sweeping.fallback))
      levels.of_defaults = level;
  }
  return levels;
}

}  // namespace

std::vector<Levels> LevelsOf(const Scoreboard& board, std::span<const Sweeping> swept) {
  std::map<std::string, std::map<int, std::string>> values;
  for (const Standing& standing : board.standings()) {
    for (const auto& [name, value] : board.results().solvers()[standing.solver].parameters)
      values[name][standing.solver] = value;
  }
  std::vector<Levels> all;
  for (const Sweeping& sweeping : swept) {
    if (const auto found = values.extract(sweeping.name))
      all.push_back(LevelsFor(sweeping, found.mapped()));
  }
  for (const auto& [name, of_solver] : values) all.push_back(LevelsFor({name}, of_solver));
  return all;
}

}  // namespace shunt::lab
