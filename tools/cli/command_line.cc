#include "tools/cli/command_line.h"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "CLI/CLI.hpp"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/search/status_macros.h"
#include "io/encoding.h"
#include "io/writing.h"

namespace shunt::cli {
namespace {

// CLI11 would split '[a,b]' into a list, so an argument that ends in a bracket gets this after it.
constexpr absl::string_view kGuard = "\x1f";

std::string Unguarded(absl::string_view value) {
  return std::string(absl::StripSuffix(value, kGuard));
}

// CLI11's TOML, as editors save it. Keys outside any section are the chosen command's, and the
// sections of other commands are passed over.
class CommandConfig : public CLI::ConfigTOML {
 public:
  explicit CommandConfig(const CLI::App& app) : app_(app) {}

  std::vector<CLI::ConfigItem> from_config(std::istream& input) const override {
    const std::string text = io::ToPlain(io::ToUtf8({std::istreambuf_iterator<char>(input), {}}));
    std::istringstream lines(absl::StrReplaceAll(text, {{"\r", "\n"}, {"\x1a", ""}}));
    std::vector<CLI::ConfigItem> items = CLI::ConfigTOML::from_config(lines);
    const std::string& command = app_.get_subcommands().front()->get_name();
    for (CLI::ConfigItem& item : items) {
      if (item.parents.empty()) item.parents = {command};
    }
    std::erase_if(items, [&](const CLI::ConfigItem& item) {
      return item.parents.front() != command &&
             !app_.get_subcommands([&](const CLI::App* other) {
                    return other->check_name(item.parents.front());
                  })
                  .empty();
    });
    // The first value of a flag stands, and a section's own should.
    std::reverse(items.begin(), items.end());
    return items;
  }

 private:
  const CLI::App& app_;
};

// CLI11 learns of a refused value only through an exception.
CLI::callback_t Calling(Flags::Setter set) {
  return [set = std::move(set)](const CLI::results_t& values) {
    const absl::Status status = set(Unguarded(values.back()));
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
  const auto set = [&target](const std::vector<std::string>& values) {
    target.resize(values.size());
    std::ranges::transform(values, target.begin(), Unguarded);
  };
  app_.add_option_function<std::vector<std::string>>(name, set, help)->type_name(kind);
}

// CLI11 reads files only for the program as a whole.
void Flags::Config(const std::string& help) {
  CLI::App& program = *app_.get_parent();
  program.config_formatter(std::make_shared<CommandConfig>(program));
  program.allow_config_extras(CLI::config_extras_mode::error);
  CLI::Option* file = program.set_config("--config");
  const auto pass_on = [file](const std::string& path) { file->add_result(Unguarded(path)); };
  app_.add_option_function<std::string>("--config", pass_on, help)
      ->type_name("FILE")
      ->trigger_on_parse()
      ->configurable(false);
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
    std::vector<std::string> reversed;
    while (--argc > 0)
      reversed.push_back(absl::StrCat(argv[argc], absl::EndsWith(argv[argc], "]") ? kGuard : ""));
    app.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    return Print(app.help());
  } catch (const CLI::CallForVersion& version) {
    return Print(absl::StrCat(version.what(), "\n"));
  } catch (const CLI::ConfigError& error) {
    return usage_error(absl::StrCat(
        app.get_config_ptr()->as<std::string>(), ": ",
        absl::StrReplaceAll(error.what(),
                            {{"INI was not able to parse", "there is no such flag as"}})));
  } catch (const CLI::ParseError& error) {
    return usage_error(absl::StrReplaceAll(error.what(), {{kGuard, ""}}));
  }
  if (chosen == nullptr) return usage_error("name a command");
  return chosen->Run();
}

}  // namespace shunt::cli
