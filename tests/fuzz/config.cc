// A --config file is accepted, or refused with a cause. No experiment is run.

#include <cstdlib>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"

namespace shunt::cli {
namespace {

class FlagsOnly : public Command {
 public:
  explicit FlagsOnly(std::unique_ptr<Command> command) : command_(std::move(command)) {}

  [[nodiscard]] Help help() const override { return command_->help(); }
  void Declare(Flags& flags) override { command_->Declare(flags); }
  absl::StatusOr<Exit> Run() override { return Exit::kDone; }

 private:
  std::unique_ptr<Command> command_;
};

void Configure(const std::string& name) {
  Program program = WholeProgram();
  for (auto& command : program.commands) command = std::make_unique<FlagsOnly>(std::move(command));
  const absl::StatusOr<Exit> exit = Dispatch({name, "--config", "lab.toml"}, program);
  if (!exit.ok() && absl::StartsWith(exit.status().message(), " (see")) std::abort();
}

}  // namespace
}  // namespace shunt::cli

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (!shunt::io::WriteFile("lab.toml", std::string(data, data + size)).ok()) std::abort();
  shunt::cli::Configure(size % 2 == 0 ? "compare" : "sweep");
  return 0;
}
