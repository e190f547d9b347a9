#include "tools/lab/tuning/axis.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/status_macros.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

std::pair<absl::string_view, absl::string_view> Halves(absl::string_view text, const char* middle) {
  const std::pair<absl::string_view, absl::string_view> halves =
      absl::StrSplit(text, absl::MaxSplits(middle, 1));
  return {absl::StripAsciiWhitespace(halves.first), absl::StripAsciiWhitespace(halves.second)};
}

// A value in quotes may be empty, or hold commas. Returns nothing if a comma's meaning is in doubt.
std::optional<std::vector<std::string>> ListIn(absl::string_view text) {
  std::vector<std::string> values;
  for (bool has_more = !text.empty(); has_more; has_more = absl::ConsumePrefix(&text, ",")) {
    text = absl::StripLeadingAsciiWhitespace(text);
    const bool is_quoted = absl::StartsWith(text, "'") || absl::StartsWith(text, "\"");
    const size_t end =
        is_quoted ? text.find(text.front(), 1) : std::min(text.find(','), text.size());
    if (end == absl::string_view::npos) return std::nullopt;
    const std::string& value = values.emplace_back(
        is_quoted ? text.substr(1, end - 1) : absl::StripAsciiWhitespace(text.substr(0, end)));
    text = absl::StripLeadingAsciiWhitespace(text.substr(is_quoted ? end + 1 : end));
    const auto count = [&](const char* set) {
      return std::ranges::count_if(value, [&](char one) { return absl::StrContains(set, one); });
    };
    if (!is_quoted && (value.empty() || value.ends_with('\\') || count("([{") != count(")]}")))
      return std::nullopt;
  }
  return text.empty() ? std::optional(values) : std::nullopt;
}

}  // namespace

absl::StatusOr<Axis> Axis::Parse(const std::string& text) {
  const auto refuse = [&](absl::string_view cause) {
    return absl::InvalidArgumentError(absl::StrCat("--param ", text, ": ", cause));
  };
  const auto [definition, condition] = Halves(text, " if ");
  const auto [name, values] = Halves(definition, "=");
  const auto [parent, parent_values] = Halves(condition, "=");
  const auto [low, rest] = Halves(values, "..");
  const std::optional<std::vector<std::string>> listed = ListIn(values);
  const std::optional<std::vector<std::string>> wanted = ListIn(parent_values);
  if (!listed || !wanted)
    return refuse(R"(a value that is empty, or has a comma in it, needs quotes, as in x="","1,2")");
  Axis axis;
  axis.description_ = {.name = std::string(name),
                       .is_range = NumberIn(low) && absl::StrContains(values, ".."),
                       .parent = std::string(parent),
                       .parent_values = *wanted};
  if (!condition.empty() && axis.description_.parent_values.empty())
    return refuse("a condition names another parameter's values, as in 'if kind=b,c'");
  if (!axis.description_.is_range) {
    axis.values_ = *listed;
    if (axis.values_.empty() || absl::EndsWith(values, ":log"))
      return refuse("expected NAME=A,B,C or NAME=LOW..HIGH[:STEP|:log]");
  } else if (const absl::Status range = axis.ParseRange(low, rest); !range.ok()) {
    return refuse(range.message());
  }
  if (name.empty()) return refuse("the parameter needs a name");
  // A command has no defaults, so it gets the first value of a list and the middle of a range.
  axis.start_ = axis.Snap(axis.description_.is_range ? 0.5 : 0);
  axis.description_.fallback = axis.ValueAt(axis.start_);
  return axis;
}

absl::Status Axis::ParseRange(absl::string_view low, absl::string_view rest) {
  const auto [high, spacing] = Halves(rest, ":");
  low_ = NumberIn(low).value_or(0);
  high_ = NumberIn(high).value_or(low_);
  step_ = NumberIn(spacing).value_or(0);
  description_.logarithmic = spacing == "log";
  whole_ = absl::StrCat(low, high, spacing).find_first_of(".eE") == std::string::npos;
  if (low_ >= high_ || !std::isfinite(high_ - low_))
    return absl::InvalidArgumentError(
        "a range must rise from one number to another, such as 0.1..8:log");
  if (description_.logarithmic)
    return low_ > 0 ? absl::OkStatus() : absl::InvalidArgumentError("a log range must be above 0");
  if (!absl::StrContains(rest, ':')) return absl::OkStatus();
  if (step_ <= 0 || step_ > (high_ - low_) * (1 + 1e-9))
    return absl::InvalidArgumentError(
        "after the colon comes log, or a step above 0 that fits in the range");
  high_ = low_ + step_ * std::floor((high_ - low_) / step_ + 1e-9);
  return absl::OkStatus();
}

absl::Status Axis::Declare(const strategies::Parameter& parameter, double fallback) {
  description_.fallback = strategies::FormatValue(parameter, fallback);
  description_.zero = std::string(parameter.zero);
  whole_ = parameter.type != strategies::Parameter::Type::kReal;
  if (values_.empty()) {
    start_ = Snap(PlaceOf(fallback));
    StartAt(description_.fallback);
    SHUNT_RETURN_IF_ERROR(ParseValue(parameter, absl::StrFormat("%.12g", low_ + step_)).status());
    SHUNT_RETURN_IF_ERROR(ParseValue(parameter, ValueAt(0)).status());
    return ParseValue(parameter, ValueAt(1)).status();
  }
  for (size_t index = 0; index < values_.size(); ++index) {
    SHUNT_ASSIGN_OR_RETURN(const double value, ParseValue(parameter, values_[index]));
    if (value == fallback) start_ = PlaceOfIndex(index);
  }
  return absl::OkStatus();
}

std::optional<double> Axis::PlaceOf(const std::string& value) const {
  const std::optional<double> number = NumberIn(value);
  for (size_t index = 0; index < values_.size(); ++index) {
    if (values_[index] == value || (number && NumberIn(values_[index]) == number))
      return PlaceOfIndex(index);
  }
  if (!values_.empty() || !number || *number < low_ || *number > high_) return std::nullopt;
  return PlaceOf(*number);
}

bool Axis::StartAt(const std::string& value) {
  const std::optional<double> place = PlaceOf(value);
  if (!place) return false;
  start_ = *place;
  exact_start_ = values_.empty() ? value : "";
  description_.fallback = ValueAt(start_);
  return true;
}

std::optional<std::string> Axis::Warning() const {
  if (!values_.empty() || !whole_ || step_ > 0 || high_ - low_ > 2) return std::nullopt;
  return absl::StrFormat("%s=%g..%g takes only whole numbers; write %.1f..%.1f for fractions too",
                         name(), low_, high_, low_, high_);
}

double Axis::Scaled(double number) const {
  return description_.logarithmic ? std::log(number) : number;
}

// With no step, a value is rounded to about a hundredth of the range, since finer values could not
// be told apart.
double Axis::NumberAt(double place) const {
  if (place <= 0 || place >= 1) return place <= 0 ? low_ : high_;
  const double scaled = std::lerp(Scaled(low_), Scaled(high_), place);
  if (step_ > 0) return low_ + std::round((scaled - low_) / step_) * step_;
  const double value = description_.logarithmic ? std::exp(scaled) : scaled;
  const double span = description_.logarithmic ? value * std::log(high_ / low_) : high_ - low_;
  const double step = std::max(std::pow(10, std::floor(std::log10(span / 50))), whole_ ? 1.0 : 0.0);
  return std::clamp(std::round(value / step) * step, low_, high_);
}

double Axis::PlaceOf(double number) const {
  return (Scaled(std::clamp(number, low_, high_)) - Scaled(low_)) / (Scaled(high_) - Scaled(low_));
}

size_t Axis::IndexAt(double place) const {
  return std::min(static_cast<size_t>(std::max(place, 0.0) * static_cast<double>(values_.size())),
                  values_.size() - 1);
}

double Axis::PlaceOfIndex(size_t index) const {
  return (static_cast<double>(index) + 0.5) / static_cast<double>(values_.size());
}

std::string Axis::ValueAt(double place) const {
  if (!values_.empty()) return values_[IndexAt(place)];
  if (place == start_ && !exact_start_.empty()) return exact_start_;
  double number = NumberAt(place) + 0.0;  // Not -0.
  if (std::abs(number) < 1e-9 * step_) number = 0;
  // A solver that reads an integer would stop at the e of 1e+12.
  return std::abs(number) >= 1e12 ? absl::StrFormat("%.0f", number)
                                  : absl::StrFormat("%.12g", number);
}

double Axis::Snap(double place) const {
  if (!values_.empty()) return PlaceOfIndex(IndexAt(place));
  return place == start_ && !exact_start_.empty() ? place : PlaceOf(NumberAt(place));
}

std::vector<double> Axis::GridPlaces(size_t most) const {
  constexpr double kPlainSteps = 4;
  const double steps = step_ > 0 ? std::round((high_ - low_) / step_) : kPlainSteps;
  const double count = values_.empty() ? steps + 1 : static_cast<double>(values_.size());
  std::vector<double> places(count > static_cast<double>(most) ? 0 : static_cast<size_t>(count));
  for (size_t index = 0; index < places.size(); ++index)
    places[index] = values_.empty() ? static_cast<double>(index) / steps : PlaceOfIndex(index);
  return places;
}

}  // namespace shunt::lab
