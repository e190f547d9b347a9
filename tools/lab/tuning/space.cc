#include "tools/lab/tuning/space.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/search/status_macros.h"

namespace shunt::lab {
namespace {

using Halves = std::pair<absl::string_view, absl::string_view>;

constexpr int kGridSteps = 5;
constexpr size_t kMaxGridPoints = 10'000;

}  // namespace

double Space::Axis::Scaled(double value) const { return logarithmic ? std::log(value) : value; }

// To about a hundredth of the range: finer steps could not be told apart, and would only be longer.
double Space::Axis::NumberAt(double place) const {
  if (place <= 0 || place >= 1) return place <= 0 ? low : high;
  const double scaled = std::lerp(Scaled(low), Scaled(high), place);
  const double value = logarithmic ? std::exp(scaled) : scaled;
  const double span = logarithmic ? value * std::log(high / low) : high - low;
  const double step = std::max(std::pow(10, std::floor(std::log10(span / 50))), whole ? 1.0 : 0.0);
  return std::clamp(std::round(value / step) * step, low, high);
}

double Space::Axis::PlaceOf(double value) const {
  return (Scaled(std::clamp(value, low, high)) - Scaled(low)) / (Scaled(high) - Scaled(low));
}

size_t Space::Axis::IndexAt(double place) const {
  return std::min(static_cast<size_t>(std::max(place, 0.0) * static_cast<double>(values.size())),
                  values.size() - 1);
}

double Space::Axis::PlaceOfIndex(size_t index) const {
  return (static_cast<double>(index) + 0.5) / static_cast<double>(values.size());
}

std::string Space::Axis::ValueAt(double place) const {
  if (!values.empty()) return values[IndexAt(place)];
  const double number = NumberAt(place) + 0.0;  // Not -0.
  // A solver that reads an integer would stop at the e of 1e+12.
  return std::abs(number) >= 1e12 ? absl::StrFormat("%.0f", number)
                                  : absl::StrFormat("%.12g", number);
}

absl::StatusOr<Space::Axis> Space::ParseAxis(const std::string& text) {
  const auto refuse = [&](absl::string_view cause) {
    return absl::InvalidArgumentError(absl::StrCat("--param ", text, ": ", cause));
  };
  auto [name, values] = Halves(absl::StrSplit(text, absl::MaxSplits('=', 1)));
  Axis axis{std::string(absl::StripAsciiWhitespace(name))};
  axis.logarithmic = absl::ConsumeSuffix(&values, ":log");
  const auto [low, high] = Halves(absl::StrSplit(values, absl::MaxSplits("..", 1)));
  if (absl::SimpleAtod(low, &axis.low) && absl::StrContains(values, "..")) {
    if (!absl::SimpleAtod(high, &axis.high) || !(axis.low < axis.high) ||
        !std::isfinite(axis.high - axis.low)) {
      return refuse("a range must rise from one number to another, such as 0.1..8:log");
    }
    if (axis.logarithmic && axis.low <= 0) return refuse("a log range must be above 0");
    axis.whole = absl::StrCat(low, high).find_first_of(".eE") == std::string::npos;
    axis.start = 0.5;
    return axis;
  }
  for (const absl::string_view value : absl::StrSplit(values, ',', absl::SkipWhitespace()))
    axis.values.emplace_back(absl::StripAsciiWhitespace(value));
  if (axis.name.empty() || axis.values.empty() || axis.logarithmic)
    return refuse("expected NAME=A,B,C or NAME=LOW..HIGH[:log]");
  return axis;
}

absl::Status Space::ReadDeclaration(Axis& axis) const {
  if (is_command() || problem_->catalogue().empty()) return absl::OkStatus();
  SHUNT_ASSIGN_OR_RETURN(const strategies::Spec spec,
                         strategies::ParseSpec(NamedSpec(spec_).spec, problem_->catalogue()));
  SHUNT_ASSIGN_OR_RETURN(const strategies::Parameter* parameter,
                         FindParameter(spec.strategy->parameters, axis.name));
  const double fallback = spec.settings.Real(*parameter);
  axis.fallback = strategies::FormatValue(*parameter, fallback);
  axis.zero = std::string(parameter->zero);
  axis.whole = parameter->type != strategies::Parameter::Type::kReal;
  if (axis.values.empty()) {
    axis.start = axis.PlaceOf(fallback);
    SHUNT_RETURN_IF_ERROR(ParseValue(*parameter, axis.ValueAt(0)).status());
    return ParseValue(*parameter, axis.ValueAt(1)).status();
  }
  for (size_t index = 0; index < axis.values.size(); ++index) {
    SHUNT_ASSIGN_OR_RETURN(const double value, ParseValue(*parameter, axis.values[index]));
    if (value == fallback) axis.start = axis.PlaceOfIndex(index);
  }
  return absl::OkStatus();
}

absl::StatusOr<Space> Space::Parse(const std::string& spec, std::span<const std::string> parameters,
                                   const Problem& problem, Builds& builds) {
  Space space;
  space.spec_ = spec;
  space.problem_ = &problem;
  space.builds_ = &builds;
  for (const std::string& text : parameters) {
    SHUNT_ASSIGN_OR_RETURN(Axis axis, ParseAxis(text));
    if (std::ranges::count(space.axes_, axis.name, &Axis::name) > 0) {
      return absl::InvalidArgumentError(absl::StrCat("--param ", axis.name, " is given twice"));
    }
    SHUNT_RETURN_IF_ERROR(space.ReadDeclaration(axis));
    space.axes_.push_back(std::move(axis));
  }
  SHUNT_RETURN_IF_ERROR(space.Defaults().status());
  return space;
}

bool Space::has_ranges() const {
  return std::ranges::any_of(axes_, [](const Axis& axis) { return axis.values.empty(); });
}

std::vector<std::string> Space::Warnings() const {
  std::vector<std::string> warnings;
  for (const Axis& axis : axes_) {
    if (!is_command() || !axis.values.empty() || !axis.whole || axis.high - axis.low > 2) continue;
    warnings.push_back(
        absl::StrFormat("%s=%g..%g takes only whole numbers; write %.1f..%.1f for fractions too",
                        axis.name, axis.low, axis.high, axis.low, axis.high));
  }
  return warnings;
}

std::vector<Sweeping> Space::Swept() const {
  std::vector<Sweeping> swept(axes_.size());
  std::ranges::transform(axes_, swept.begin(), [](const Axis& axis) {
    return Sweeping{axis.name, axis.values.empty(), axis.logarithmic,
                    axis.fallback.empty() ? axis.ValueAt(axis.start) : axis.fallback, axis.zero};
  });
  return swept;
}

io::TextFields Space::ValuesAt(const Point& point) const {
  io::TextFields values;
  for (size_t index = 0; index < axes_.size(); ++index)
    values[axes_[index].name] = axes_[index].ValueAt(point[index]);
  return values;
}

Point Space::Snap(Point point) const {
  std::ranges::transform(point, axes_, point.begin(), [](double place, const Axis& axis) {
    return axis.values.empty() ? axis.PlaceOf(axis.NumberAt(place))
                               : axis.PlaceOfIndex(axis.IndexAt(place));
  });
  return point;
}

absl::StatusOr<Entrant> Space::EntrantAt(const Point& point) const {
  return Entrant::Parse(spec_, *problem_, *builds_, ValuesAt(point));
}

absl::StatusOr<Entrant> Space::Defaults() const {
  return is_command() ? EntrantAt(NearestToDefaults()) : Entrant::Parse(spec_, *problem_, *builds_);
}

Point Space::NearestToDefaults() const {
  Point point(axes_.size());
  std::ranges::transform(axes_, point.begin(), &Axis::start);
  return Snap(point);
}

absl::StatusOr<std::vector<Point>> Space::Grid() const {
  std::vector<Point> points = {{}};
  for (const Axis& axis : axes_) {
    const size_t steps = axis.values.empty() ? kGridSteps : axis.values.size();
    if (points.size() * steps > kMaxGridPoints) {
      return absl::InvalidArgumentError(
          absl::StrCat("the grid has over ", kMaxGridPoints, " points; use --method guided"));
    }
    for (const Point& point : std::exchange(points, {})) {
      for (size_t step = 0; step < steps; ++step) {
        points.push_back(point);
        points.back().push_back(axis.values.empty() ? static_cast<double>(step) / (kGridSteps - 1)
                                                    : axis.PlaceOfIndex(step));
      }
    }
  }
  return points;
}

}  // namespace shunt::lab
