#include "tools/cli/command_line.h"

#include <utility>

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/files.h"

namespace shunt::cli {
namespace {

// CLI11 learns of a refused value only through an exception.
CLI::callback_t Calling(Flags::Setter set) {
  return [set = std::move(set)](const CLI::results_t& values) {
    const absl::Status status = set(values.back());
    if (!status.ok()) throw CLI::ValidationError(std::string(status.message()));
    return true;
  };
}

absl::StatusOr<Exit> Print(const std::string& text) {
  SHUNT_RETURN_IF_ERROR(io::WriteFile("-", text));
  return Exit::kDone;
}

}  // namespace

void Flags::Switch(const std::string& name, bool& target, const std::string& help) {
  app_.add_flag(name, target, help);
}

void Flags::Switch(const std::string& name, Setter set, const std::string& help) {
  app_.add_option(name, Calling(std::move(set)), help)->expected(0);
}

void Flags::Value(const std::string& name, const std::string& kind, Setter set,
                  const std::string& help) {
  app_.add_option(name, Calling(std::move(set)), help)->type_name(kind);
}

void Flags::Value(const std::string& name, const std::string& kind, std::string& target,
                  const std::string& help) {
  const auto set = [&target, name](const std::string& value) {
    target = value;
    return value.empty() ? absl::InvalidArgumentError(name + " is empty") : absl::OkStatus();
  };
  Value(name, kind, set, help);
}

void Flags::Values(const std::string& name, const std::string& kind,
                   std::vector<std::string>& target, const std::string& help) {
  app_.add_option(name, target, help)->type_name(kind);
}

void Flags::Require(const std::string& name) { app_.get_option(name)->required(); }

absl::StatusOr<Exit> Dispatch(int argc, const char* const* argv, const Command::Help& program,
                              const std::vector<std::unique_ptr<Command>>& commands) {
  CLI::App app(std::string(program.summary), std::string(program.name));
  app.set_version_flag("--version", absl::StrCat(program.name, " " SHUNT_VERSION));
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(28);
  Command* chosen = nullptr;
  for (const std::unique_ptr<Command>& command : commands) {
    const Command::Help help = command->help();
    CLI::App* sub = app.add_subcommand(std::string(help.name), std::string(help.summary));
    if (help.summary.empty()) sub->group("");
    sub->footer(absl::StrCat("Examples:\n", help.examples));
    // Declaring every command's flags would slow the start of each.
    sub->preparse_callback([&chosen, &command, sub](size_t /*arguments*/) {
      chosen = command.get();
      Flags flags(*sub);
      chosen->Declare(flags);
    });
  }
  app.footer(std::string(program.examples));
  const auto usage_error = [&](absl::string_view cause) {
    return absl::InvalidArgumentError(
        absl::StrCat(cause, " (see '", program.name, chosen == nullptr ? "" : " ",
                     chosen == nullptr ? "" : chosen->help().name, " --help')"));
  };
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return Print(app.help());
  } catch (const CLI::CallForVersion& version) {
    return Print(absl::StrCat(version.what(), "\n"));
  } catch (const CLI::ParseError& error) {
    return usage_error(error.what());
  }
  if (chosen == nullptr) return usage_error("name a command");
  return chosen->Run();
}

}  // namespace shunt::cli
