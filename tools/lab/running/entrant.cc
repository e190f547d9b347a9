#include "tools/lab/running/entrant.h"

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

absl::StatusOr<Entrant> Entrant::Parse(const std::string& text, const Problem& problem) {
  Entrant entrant{.spec = text};
  if (const size_t end = text.find_first_of("=:");
      end != std::string::npos && end > 0 && text[end] == '=') {
    entrant.name = Storable(std::string(absl::StripAsciiWhitespace(text.substr(0, end))));
    entrant.spec = std::string(absl::StripLeadingAsciiWhitespace(text.substr(end + 1)));
  }
  entrant.record = {.spec = Storable(entrant.spec), .name = entrant.name};
  absl::string_view command = entrant.spec;
  if (!absl::ConsumePrefix(&command, io::kCommandPrefix)) {
    if (problem.catalogue().empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat("a custom problem has no strategy '", entrant.spec, "'; give exec:COMMAND"));
    }
    SHUNT_ASSIGN_OR_RETURN(entrant.strategy,
                           strategies::ParseSpec(entrant.spec, problem.catalogue()));
    entrant.record.identity = entrant.strategy.Identity();
    return entrant;
  }
  SHUNT_ASSIGN_OR_RETURN(entrant.command, SplitWords(command));
  if (entrant.command.empty()) return absl::InvalidArgumentError("exec: needs a command");
  if (!problem.has_inputs() &&
      (HasPlaceholder(entrant.command, "case") || HasPlaceholder(problem.scorer(), "case"))) {
    return absl::InvalidArgumentError(
        "{case} needs --cases or --generator; with seeds alone, use {case_seed}");
  }
  entrant.record.identity = IdentityOf(entrant.command);
  return entrant;
}

absl::StatusOr<Entrant> Entrant::With(const io::TextFields& parameters) const {
  Entrant setting = *this;
  if (parameters.empty()) return setting;
  for (const auto& [key, value] : parameters) {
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
  io::SolverRecord& filled = setting.record;
  filled.identity =
      is_command() ? IdentityOf(Fill(command, parameters)) : setting.strategy.Identity();
  filled.spec = is_command()
                    ? Storable(io::kCommandPrefix + JoinWords(Fill(command, parameters), "{}"))
                    : setting.strategy.ToString();
  filled.parameters = parameters;
  filled.name.clear();
  return setting;
}

Words Entrant::Filled(io::TextFields values) const {
  values["build"] = build_folder;
  for (const auto& [key, value] : record.parameters) values[key] = value;
  return Fill(command, values);
}

}  // namespace shunt::lab
