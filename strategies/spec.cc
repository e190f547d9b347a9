#include "strategies/spec.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/status_macros.h"

namespace shunt::strategies {
namespace {

using Halves = std::pair<absl::string_view, absl::string_view>;

absl::StatusOr<const Strategy*> FindStrategy(absl::string_view name, Catalogue catalogue) {
  std::vector<absl::string_view> names;
  for (const Strategy* strategy : catalogue) {
    if (strategy->name == name) return strategy;
    names.push_back(strategy->name);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown strategy '", name, "'; there are ", absl::StrJoin(names, ", ")));
}

absl::Status Assign(absl::string_view assignment, Spec& spec) {
  const Halves halves = absl::StrSplit(assignment, absl::MaxSplits('=', 1));
  const absl::string_view name = absl::StripAsciiWhitespace(halves.first);
  SHUNT_ASSIGN_OR_RETURN(const Parameter* parameter,
                         FindParameter(spec.strategy->parameters, name));
  return spec.settings.Set(*parameter, absl::StripAsciiWhitespace(halves.second));
}

std::string Spell(const Spec& spec, bool as_identity) {
  std::string text(spec.strategy->name);
  absl::string_view separator = ":";
  for (const Parameter& parameter : spec.strategy->parameters) {
    if (!spec.settings.Has(parameter)) continue;
    if (as_identity && spec.settings.Real(parameter) == parameter.fallback) continue;
    absl::StrAppend(&text, std::exchange(separator, ","), parameter.name, "=",
                    spec.settings.Text(parameter));
  }
  return text;
}

}  // namespace

std::string Spec::ToString() const { return Spell(*this, /*as_identity=*/false); }

std::string Spec::Identity() const { return Spell(*this, /*as_identity=*/true); }

[[gnu::hot]] absl::StatusOr<Spec> ParseSpec(absl::string_view text, Catalogue catalogue) {
  const Halves halves = absl::StrSplit(text, absl::MaxSplits(':', 1));
  Spec spec;
  SHUNT_ASSIGN_OR_RETURN(spec.strategy,
                         FindStrategy(absl::StripAsciiWhitespace(halves.first), catalogue));
  for (const absl::string_view assignment :
       absl::StrSplit(halves.second, ',', absl::SkipWhitespace())) {
    if (const absl::Status assigned = Assign(assignment, spec); !assigned.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("strategy ", spec.strategy->name, ": ", assigned.message()));
    }
  }
  return spec;
}

}  // namespace shunt::strategies
