// A thin face on CLI11, whose header is too heavy to include in every command.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace CLI {  // NOLINT(readability-identifier-naming): the library's own name.
class App;
}

namespace shunt::cli {

enum class Exit : uint8_t {
  kDone = 0,
  kRejected = 1,
  kBadInput = 2,
  kUnsolvable = 3,
  kNotFound = 4,
};

// Where a command declares its arguments. A name that starts with no dash is positional.
class Flags {
 public:
  // Refuses a value by returning an error.
  using Setter = std::function<absl::Status(const std::string&)>;

  using Opposites = std::array<std::string, 2>;

  explicit Flags(CLI::App& app) : app_(app) {}

  void Switch(const std::string& name, bool& target, const std::string& help);
  // `--name` alone gives "true".
  void Switch(const std::string& name, Setter set, const std::string& help);
  void Value(const std::string& name, const std::string& kind, Setter set, const std::string& help);
  void Value(const std::string& name, const std::string& kind, std::string& target,
             const std::string& help);
  void Values(const std::string& name, const std::string& kind, std::vector<std::string>& target,
              const std::string& help);
  // `set` gets the place of the choice that was given.
  void Choice(const std::string& name, std::vector<std::string> choices,
              std::function<void(size_t)> set, const std::string& help);
  // --config FILE, which holds any of the others. The command line comes first. The `usual` file is
  // read, if there is one, when the command line lacks both --config and the flag `unless`.
  // Either of the two `opposites` overrules the other, just as it would overrule itself.
  void Config(const std::string& usual, const std::string& unless, const Opposites& opposites,
              const std::string& help);
  void Require(const std::string& name);
  // The help lists the flags that follow under this title.
  void Section(const std::string& title);

 private:
  CLI::App& app_;
};

class Command {
 public:
  struct Help {
    absl::string_view name;
    absl::string_view summary;
    absl::string_view examples;
  };

  virtual ~Command() = default;

  [[nodiscard]] virtual Help help() const = 0;
  virtual void Declare(Flags& flags) = 0;
  // An error is logged, and is exit 2.
  virtual absl::StatusOr<Exit> Run() = 0;
};

struct Program {
  Command::Help help;
  std::vector<std::unique_ptr<Command>> commands;  // One without a summary is not listed.
};

// Runs the command that the arguments name.
absl::StatusOr<Exit> Dispatch(std::vector<std::string> arguments, const Program& program);

// A flag as it was declared, for the man page and the completions.
struct Declaration {
  [[nodiscard]] bool positional() const { return !names.front().starts_with('-'); }

  std::vector<std::string> names;
  std::string kind;  // Empty for a switch. Choices are written a|b.
  std::string help;
  std::string section;
  bool required = false;
  bool many = false;
};

std::vector<Declaration> DeclarationsOf(Command& command);

}  // namespace shunt::cli
