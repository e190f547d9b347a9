#include "tools/lab/planning/solver.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/status_macros.h"
#include "io/encoding.h"

namespace shunt::lab {
namespace {

// A log holds only UTF-8, and what it holds must match next time.
std::string Storable(const std::string& text) {
  return io::ValidUtf8(text) == text ? text : absl::CHexEscape(text);
}

}  // namespace

std::string IdentityOf(const Words& command) {
  return Storable(io::kCommandPrefix + JoinWords(command));
}

absl::StatusOr<Solver> Solver::Parse(const std::string& text, const Problem& problem) {
  Solver solver{.typed_spec = text};
  if (const size_t end = text.find_first_of("=:");
      end != std::string::npos && end > 0 && text[end] == '=') {
    solver.name = Storable(std::string(absl::StripAsciiWhitespace(text.substr(0, end))));
    solver.typed_spec = std::string(absl::StripLeadingAsciiWhitespace(text.substr(end + 1)));
  }
  solver.typed_name = solver.name;
  solver.spec = Storable(solver.typed_spec);
  absl::string_view command = solver.typed_spec;
  if (!absl::ConsumePrefix(&command, io::kCommandPrefix)) {
    if (problem.catalogue().empty()) {
      return absl::InvalidArgumentError(absl::StrCat("a custom problem has no strategy '",
                                                     solver.typed_spec, "'; give exec:COMMAND"));
    }
    SHUNT_ASSIGN_OR_RETURN(solver.strategy,
                           strategies::ParseSpec(solver.typed_spec, problem.catalogue()));
    solver.id.identity = solver.strategy.Identity();
    return solver;
  }
  SHUNT_ASSIGN_OR_RETURN(solver.command, SplitWords(command));
  if (solver.command.empty()) return absl::InvalidArgumentError("exec: needs a command");
  if (!problem.has_inputs() &&
      (HasPlaceholder(solver.command, "case") || HasPlaceholder(problem.scorer(), "case"))) {
    return absl::InvalidArgumentError(
        "{case} needs --cases or --generator; with seeds alone, use {case_seed}");
  }
  solver.id.identity = IdentityOf(solver.command);
  solver.id.series = solver.Series();
  return solver;
}

absl::StatusOr<Solver> Solver::Parse(const io::SolverRecord& stored, const Problem& problem) {
  return Parse(stored.name.empty() ? stored.spec : stored.name + "=" + stored.spec, problem);
}

absl::StatusOr<Solver> Solver::With(const io::TextFields& values) const {
  Solver setting = *this;
  if (values.empty()) return setting;
  for (const auto& [key, value] : values) {
    if (!is_command()) {
      SHUNT_ASSIGN_OR_RETURN(const strategies::Parameter* parameter,
                             FindParameter(strategy.strategy->parameters, key));
      strategies::Settings swept;
      SHUNT_RETURN_IF_ERROR(swept.Set(*parameter, value));
      setting.strategy.settings.Override(std::move(swept));
    } else if (!HasPlaceholder(command, key)) {
      return absl::InvalidArgumentError(
          absl::StrCat("unknown parameter '", key, "': the command has no {", key, "}"));
    }
  }
  setting.id.identity =
      is_command() ? IdentityOf(Fill(command, values)) : setting.strategy.Identity();
  setting.spec = is_command()
                     ? Storable(io::kCommandPrefix + JoinWords(Fill(command, values), "{}"))
                     : setting.strategy.ToString();
  setting.parameters = values;
  setting.name.clear();
  setting.id.series.clear();
  return setting;
}

Words Solver::Filled(io::TextFields values) const {
  values["build"] = build_folder;
  for (const auto& [key, value] : parameters) values[key] = value;
  return Fill(command, values);
}

}  // namespace shunt::lab
