#include "tools/lab/effects/levels.h"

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

  Binning(const io::SweptParameter& swept, const std::map<int, std::string>& values)
      : swept_(swept) {
    std::vector<double> numbers;
    for (const auto& [solver, text] : values) {
      if (const std::optional<double> number = Ordinary(text)) numbers.push_back(Scaled(*number));
    }
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (numbers.size() <= (swept.is_range ? kFewRangeValues : kFewListValues)) return;
    low_ = numbers.front();
    part_ = (numbers.back() - low_) / kParts * (1 + 1e-9);  // The last part includes its end.
  }

  [[nodiscard]] Key KeyOf(const std::string& text) const {
    constexpr double kLast = std::numeric_limits<double>::infinity();
    if (!NumberIn(text)) return {kLast, text};
    const std::optional<double> number = Ordinary(text);
    if (!number) return {swept_.zero == strategies::kAll ? kLast : -kLast, ""};
    if (part_ == 0) return {*number, ""};
    return {std::floor((Scaled(*number) - low_) / part_), ""};
  }

  // Makes the level for values that share a key.
  [[nodiscard]] Levels::Level LevelOf(std::vector<std::string> texts) const {
    std::ranges::sort(texts, {}, NumberIn);
    const std::optional<double> low = Ordinary(texts.front());
    const std::optional<double> high = Ordinary(texts.back());
    if (!low || !high)
      return {NumberIn(texts.front()) ? absl::StrCat("0 (", swept_.zero, ")")
                                      : (texts.front().empty() ? "''" : texts.front())};
    const double middle = swept_.logarithmic ? std::sqrt(*low * *high) : (*low + *high) / 2;
    return {low == high ? texts.front() : absl::StrCat(texts.front(), " to ", texts.back()),
            swept_.is_range ? std::optional(middle) : std::nullopt};
  }

 private:
  // Returns the number, unless it is a 0 that stands for a word.
  [[nodiscard]] std::optional<double> Ordinary(const std::string& text) const {
    const std::optional<double> number = NumberIn(text);
    return number == 0 && !swept_.zero.empty() ? std::nullopt : number;
  }
  [[nodiscard]] double Scaled(double number) const {
    return swept_.logarithmic ? std::log(std::max(number, std::numeric_limits<double>::min()))
                              : number;
  }

  const io::SweptParameter& swept_;
  double low_ = 0;
  double part_ = 0;  // Its width on the scale, or 0 if each value is a level.
};

Levels LevelsFor(const io::SweptParameter& swept, const std::map<int, std::string>& values) {
  const Binning binning(swept, values);
  std::map<Binning::Key, std::vector<int>> solvers;
  for (const auto& [solver, text] : values) solvers[binning.KeyOf(text)].push_back(solver);
  Levels levels{swept};
  for (const auto& [key, members] : solvers) {
    const int level = static_cast<int>(levels.levels.size());
    std::vector<std::string> texts;
    for (const int solver : members) {
      texts.push_back(values.at(solver));
      levels.of_solver[solver] = level;
    }
    levels.levels.push_back(binning.LevelOf(std::move(texts)));
    if (key == binning.KeyOf(swept.fallback)) levels.of_defaults = level;
  }
  return levels;
}

}  // namespace

bool IsActive(const std::string& name, const io::TextFields& setting,
              std::span<const io::SweptParameter> swept) {
  auto parameter = std::ranges::find(swept, name, &io::SweptParameter::name);
  // A chain of conditions is no longer than the list, even in a damaged file.
  for (size_t links = 0;
       links < swept.size() && parameter != swept.end() && setting.contains(parameter->parent);
       ++links) {
    if (std::ranges::count(parameter->parent_values, setting.at(parameter->parent)) == 0)
      return false;
    parameter = std::ranges::find(swept, parameter->parent, &io::SweptParameter::name);
  }
  return true;
}

std::vector<Levels> LevelsOf(const Scoreboard& board, std::span<const io::SweptParameter> swept) {
  std::map<std::string, std::map<int, std::string>> values;
  for (const Standing& standing : board.standings()) {
    const io::TextFields& setting = board.results().solvers()[standing.solver].parameters;
    for (const auto& [name, value] : setting) {
      if (IsActive(name, setting, swept)) values[name][standing.solver] = value;
    }
  }
  std::vector<Levels> all;
  for (const io::SweptParameter& parameter : swept) {
    if (const auto found = values.extract(parameter.name))
      all.push_back(LevelsFor(parameter, found.mapped()));
  }
  for (const auto& [name, of_solver] : values) all.push_back(LevelsFor({name}, of_solver));
  return all;
}

}  // namespace shunt::lab
