#include "tools/cli/flags/command_line.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/status_macros.h"
#include "io/encoding.h"
#include "io/writing.h"
#include "tools/cli/flags/config_file.h"

namespace shunt::cli {
namespace {

// CLI11 would split '[a,b]' into a list, and would give '--flag=' the next argument as its value.
// So an argument that ends in either way gets this after it.
constexpr absl::string_view kGuard = "\x1f";

std::string Guarded(const std::string& value) {
  return value.ends_with(']') || value.ends_with('=') ? absl::StrCat(value, kGuard) : value;
}

std::string Unguarded(absl::string_view value) {
  return std::string(absl::StripSuffix(value, kGuard));
}

// Lets whichever comes first choose between two opposite switches: the command line, the command's
// section, or the top of the file.
class OppositeChoice {
 public:
  OppositeChoice(CLI::App& command, const Flags::Opposites& names)
      : switches_{command.get_option(names[0]), command.get_option(names[1])},
        is_typed_(!switches_[0]->empty() || !switches_[1]->empty()) {}

  bool Overrules(const CLI::Option& option, const ConfigEntry& entry) {
    if (std::ranges::count(switches_, &option) == 0) return false;
    if (is_typed_ || (section_ && section_ != entry.section)) return true;
    if (entry.values.front() == "true") section_ = entry.section;
    return false;
  }

 private:
  std::array<const CLI::Option*, 2> switches_;
  bool is_typed_;
  std::optional<std::string> section_;  // The section that has chosen, if any has.
};

// Entries outside any section are the chosen command's, and those of other commands are passed
// over. A flag takes its value from the command line, or else from the command's section.
void Configure(CLI::App& command, const std::string& path, const Flags::Opposites& opposites) {
  absl::StatusOr<std::vector<ConfigEntry>> entries = ReadConfig(path);
  if (!entries.ok()) throw CLI::ValidationError(std::string(entries.status().message()));
  std::stable_partition(entries->begin(), entries->end(),
                        [](const ConfigEntry& entry) { return !entry.section.empty(); });
  OppositeChoice choice(command, opposites);
  for (const ConfigEntry& entry : *entries) {
    const auto refusal = [&](const auto&... cause) {
      return CLI::ValidationError(absl::StrCat(path, ":", entry.line, ": ", cause...));
    };
    if (!entry.section.empty() && entry.section != command.get_name()) {
      const auto is_named = [&](CLI::App* other) { return other->get_name() == entry.section; };
      if (!command.get_parent()->get_subcommands(is_named).empty()) continue;
      throw refusal("its section, ", io::Excerpt(entry.section), ", is not a command");
    }
    CLI::Option* option = command.get_option_no_throw("--" + entry.key);
    if (option == nullptr || !option->get_configurable())
      throw refusal(io::Excerpt(entry.key), " is not a flag that can be set here");
    if (!option->empty() || entry.values.empty() || choice.Overrules(*option, entry)) continue;
    // A flag that takes a list with commas takes TOML's own list too.
    const bool joins = option->get_type_name() == "CODES";
    if (entry.values.size() > 1 && option->get_expected_max() <= 1 && !joins)
      throw refusal("'", entry.key, "' takes one value, not a list");
    try {
      for (const std::string& value :
           joins ? std::vector{absl::StrJoin(entry.values, ",")} : entry.values)
        option->add_result(Guarded(value));
      option->run_callback();
    } catch (const CLI::ParseError& error) {
      throw refusal(error.what());
    }
  }
}

// CLI11 learns of a refused value only through an exception.
CLI::callback_t Calling(Flags::Setter set) {
  return [set = std::move(set)](const CLI::results_t& values) {
    const absl::Status status = set(Unguarded(values.back()));
    if (!status.ok()) throw CLI::ValidationError(std::string(status.message()));
    return true;
  };
}

// CLI11 leaves a long description on one line, for the terminal to break in mid-word.
class WrappingFormatter : public CLI::Formatter {
 public:
  WrappingFormatter() {
    column_width(kIndent);
    label("REQUIRED", "(required)");
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    std::string text;
    for (const absl::string_view line : absl::StrSplit(option->get_description(), '\n')) {
      size_t column = kWidth;
      for (const absl::string_view word : absl::StrSplit(line, ' ')) {
        const bool fits = column + 1 + word.size() <= kWidth;
        if (!text.empty()) text += fits ? ' ' : '\n';
        column = (fits ? column + 1 : kIndent) + word.size();
        absl::StrAppend(&text, word);
      }
    }
    return text;
  }

 private:
  static constexpr size_t kIndent = 28;
  static constexpr size_t kWidth = 80;
};

// `help COMMAND` is `COMMAND --help`.
absl::Status RewriteHelp(std::vector<std::string>& arguments, const Program& program) {
  if (arguments.front() != "help") return absl::OkStatus();
  arguments.erase(arguments.begin());
  arguments.emplace_back("--help");
  const auto is_named = [&](const auto& command) { return command->help().name == arguments[0]; };
  if (arguments[0].starts_with('-') || std::ranges::any_of(program.commands, is_named))
    return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("there is no command '", arguments[0], "'"));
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
  const auto set = [&target, name](const std::vector<std::string>& values) {
    target.resize(values.size());
    std::ranges::transform(values, target.begin(), Unguarded);
    if (std::ranges::count(target, "") > 0 && name.starts_with('-'))
      throw CLI::ValidationError(name + " is empty");
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of a std::function.
  app_.add_option_function<std::vector<std::string>>(name, set, help)->type_name(kind);
}

void Flags::Choice(const std::string& name, std::vector<std::string> choices,
                   std::function<void(size_t)> set, const std::string& help) {
  const std::string kind = absl::StrJoin(choices, "|");
  const auto choose = [name, choices = std::move(choices),
                       set = std::move(set)](const std::string& text) {
    const auto choice = std::ranges::find(choices, text);
    if (choice == choices.end())
      return absl::InvalidArgumentError(absl::StrCat(absl::StrReplaceAll(name, {{",", " or "}}),
                                                     " must be ", absl::StrJoin(choices, " or "),
                                                     ", not '", text, "'"));
    set(choice - choices.begin());
    return absl::OkStatus();
  };
  Value(name, kind, choose, help);
}

void Flags::Config(const std::string& usual, const std::string& unless, const Opposites& opposites,
                   const std::string& help) {
  const auto read = [&app = app_, usual, unless, opposites](const CLI::results_t& given) {
    if (std::error_code error; !given.back().empty()) {
      Configure(app, Unguarded(given.back()), opposites);
    } else if (app.get_option(unless)->empty() && std::filesystem::exists(usual, error)) {
      Configure(app, usual, opposites);
    }
    return true;
  };
  app_.add_option("--config", read, help)->type_name("FILE")->configurable(false)->force_callback();
}

void Flags::Require(const std::string& name) { app_.get_option(name)->required(); }

void Flags::Section(const std::string& title) { app_.option_defaults()->group(title); }

std::vector<Declaration> DeclarationsOf(Command& command) {
  CLI::App program;
  program.set_help_flag("-h,--help", "Print this help.");
  CLI::App& app = *program.add_subcommand(std::string(command.help().name));
  Flags flags(app);
  command.Declare(flags);
  std::vector<Declaration> declarations;
  for (const CLI::Option* option : app.get_options()) {
    declarations.push_back(
        {.names = absl::StrSplit(option->get_name(option->get_positional(), true), ','),
         .kind = option->get_expected_max() > 0 ? option->get_type_name() : "",
         .help = option->get_description(),
         .section = option->get_group(),
         .required = option->get_required(),
         .many = option->get_expected_max() > 1});
  }
  return declarations;
}

absl::StatusOr<Exit> Dispatch(std::vector<std::string> arguments, const Program& program) {
  CLI::App app(std::string(program.help.summary), std::string(program.help.name));
  app.set_help_flag("-h,--help", "Print this help.");
  app.set_version_flag("--version", absl::StrCat(program.help.name, " " SHUNT_VERSION))
      ->description("Print the version.");
  app.require_subcommand(0, 1);
  app.formatter(std::make_shared<WrappingFormatter>());
  Command* chosen = nullptr;
  for (const std::unique_ptr<Command>& command : program.commands) {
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
  app.footer(std::string(program.help.examples));
  const auto usage_error = [&](absl::string_view cause) {
    return absl::InvalidArgumentError(
        absl::StrCat(cause, " (see '", program.help.name, chosen == nullptr ? "" : " ",
                     chosen == nullptr ? "" : chosen->help().name, " --help')"));
  };
  if (const absl::Status help = RewriteHelp(arguments, program); !help.ok())
    return usage_error(help.message());
  std::ranges::transform(arguments, arguments.begin(), Guarded);
  std::ranges::reverse(arguments);  // As CLI11 takes them.
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return Print(app.help());
  } catch (const CLI::CallForVersion& version) {
    return Print(absl::StrCat(version.what(), "\n"));
  } catch (const CLI::ParseError& error) {
    return usage_error(absl::StrReplaceAll(error.what(), {{kGuard, ""}}));
  }
  if (chosen == nullptr) return usage_error("name a command");
  return chosen->Run();
}

}  // namespace shunt::cli
