#include "tools/lab/tuning/space.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/status_macros.h"
#include "tools/lab/effects/levels.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

// Whether the text is the pattern with values in its placeholders, which are then added to
// `values`.
bool Match(absl::string_view pattern, absl::string_view text, std::span<const Axis> axes,
           io::TextFields& values) {
  for (const Axis& axis : axes) {
    if (!absl::ConsumePrefix(&pattern, "{" + axis.name() + "}")) continue;
    for (size_t size = text.size() + 1; size-- > 0;) {
      const std::string value(text.substr(0, size));
      if (!axis.PlaceOf(value) || !Match(pattern, text.substr(size), axes, values)) continue;
      values[axis.name()] = value;
      return true;
    }
    return false;
  }
  if (pattern.empty() || text.empty()) return pattern.empty() && text.empty();
  return pattern.front() == text.front() && Match(pattern.substr(1), text.substr(1), axes, values);
}

}  // namespace

absl::StatusOr<Space> Space::Parse(Solver solver, std::span<const std::string> parameters) {
  Space space;
  for (const std::string& text : parameters) {
    SHUNT_ASSIGN_OR_RETURN(Axis axis, Axis::Parse(text));
    if (std::ranges::count(space.axes_, axis.name(), &Axis::name) > 0)
      return absl::InvalidArgumentError(absl::StrCat("--param ", axis.name(), " is given twice"));
    if (!solver.is_command()) {
      SHUNT_ASSIGN_OR_RETURN(const strategies::Parameter* parameter,
                             FindParameter(solver.strategy.strategy->parameters, axis.name()));
      SHUNT_RETURN_IF_ERROR(axis.Declare(*parameter, solver.strategy.settings.Real(*parameter)));
    }
    space.axes_.push_back(std::move(axis));
  }
  for (const Axis& axis : space.axes_) SHUNT_RETURN_IF_ERROR(space.CheckCondition(axis));
  space.solver_ = std::move(solver);
  SHUNT_RETURN_IF_ERROR(space.Defaults().status());
  return space;
}

absl::Status Space::CheckCondition(const Axis& axis) const {
  const auto refuse = [&](const auto&... cause) {
    return absl::InvalidArgumentError(
        absl::StrCat("--param ", axis.name(), ": its condition ", cause...));
  };
  size_t links = 0;
  for (const Axis* child = &axis; !child->description().parent.empty();) {
    const io::SweptParameter& condition = child->description();
    const auto parent = std::ranges::find(axes_, condition.parent, &Axis::name);
    if (parent == axes_.end())
      return refuse("names '", condition.parent, "', which is not a --param");
    if (++links > axes_.size()) return refuse("leads back to itself");
    for (const std::string& value : condition.parent_values) {
      const std::optional<double> place = parent->PlaceOf(value);
      if (!place || parent->ValueAt(*place) != value)
        return refuse("names '", value, "', which ", parent->name(), " never is");
    }
    child = &*parent;
  }
  return absl::OkStatus();
}

io::TextFields Space::ValuesIn(const Solver& other) const {
  io::TextFields values;
  for (size_t word = 0; word < std::min(solver_.command.size(), other.command.size()); ++word)
    Match(solver_.command[word], other.command[word], axes_, values);
  for (const Axis& axis :
       std::span(axes_).first(other.strategy.strategy == nullptr ? 0 : axes_.size())) {
    if (const auto parameter = FindParameter(other.strategy.strategy->parameters, axis.name());
        parameter.ok())
      values[axis.name()] =
          strategies::FormatValue(**parameter, other.strategy.settings.Real(**parameter));
  }
  return values;
}

bool Space::StartFrom(const Solver& other) {
  io::TextFields values = ValuesIn(other);
  const absl::StatusOr<Solver> same = solver_.With(values);
  std::vector<Axis> moved = axes_;
  if (!same.ok() || same->id.identity != other.id.identity ||
      !std::ranges::all_of(moved, [&](Axis& axis) { return axis.StartAt(values[axis.name()]); })) {
    return false;
  }
  axes_ = std::move(moved);
  return true;
}

void Space::TakeVersion(const Solver& setting) {
  solver_.id.version = setting.id.version;
  solver_.build_folder = setting.build_folder;
}

std::vector<io::SweptParameter> Space::Swept() const {
  std::vector<io::SweptParameter> swept(axes_.size());
  std::ranges::transform(axes_, swept.begin(), &Axis::description);
  return swept;
}

io::TextFields Space::ValuesAt(const Point& point) const {
  io::TextFields values;
  for (size_t index = 0; index < axes_.size(); ++index)
    values[axes_[index].name()] = axes_[index].ValueAt(point[index]);
  const std::vector<io::SweptParameter> swept = Swept();
  const io::TextFields drawn = values;
  for (const io::SweptParameter& parameter : swept) {
    if (!IsActive(parameter.name, drawn, swept)) values[parameter.name] = parameter.fallback;
  }
  return values;
}

io::TextFields Space::ValuesAtEnds(const Point& point) const {
  const io::TextFields values = ValuesAt(point);
  io::TextFields ends;
  for (const Axis& axis : axes_) {
    const std::optional<double> number = NumberIn(values.at(axis.name()));
    if (axis.description().is_range && IsActive(axis.name(), values, Swept()) &&
        (number == NumberIn(axis.ValueAt(0)) || number == NumberIn(axis.ValueAt(1))))
      ends.insert(*values.find(axis.name()));
  }
  return ends;
}

Point Space::Snap(Point point) const {
  const std::vector<io::SweptParameter> swept = Swept();
  const io::TextFields values = ValuesAt(point);
  std::ranges::transform(point, axes_, point.begin(), [&](double place, const Axis& axis) {
    return IsActive(axis.name(), values, swept) ? axis.Snap(place) : axis.start();
  });
  return point;
}

absl::StatusOr<Solver> Space::Defaults() const {
  return solver_.is_command() ? SolverAt(Start()) : solver_;
}

Point Space::Start() const {
  Point point(axes_.size());
  std::ranges::transform(axes_, point.begin(), &Axis::start);
  return point;
}

absl::StatusOr<std::vector<Point>> Space::Grid() const {
  constexpr size_t kMaxPoints = 10'000;
  std::vector<Point> points = {{}};
  for (const Axis& axis : axes_) {
    const std::vector<double> places = axis.GridPlaces(kMaxPoints / points.size());
    if (places.empty())
      return absl::InvalidArgumentError(
          absl::StrCat("the grid has over ", kMaxPoints, " points; use --method guided"));
    for (const Point& point : std::exchange(points, {})) {
      for (const double place : places) points.emplace_back(point).push_back(place);
    }
  }
  return points;
}

}  // namespace shunt::lab
