// The hidden command that each task of a Slurm array runs.

#include <string>

#include "absl/strings/numbers.h"
#include "engine/status_macros.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/signals.h"
#include "tools/lab/running/slurm_batch.h"

namespace shunt::cli {
namespace {

// What --slurm runs on each node. Having no summary keeps it out of the help.
class SlurmTask final : public Command {
 public:
  Help help() const override { return {"slurm-task", "", ""}; }

  void Declare(Flags& flags) override {
    flags.Value("batch", "FILE", batch_, "The runs.");
    flags.Value("task", "N", task_, "Which part of them.");
  }

  absl::StatusOr<Exit> Run() override {
    int task = 0;
    if (!absl::SimpleAtoi(task_, &task) || task < 0)
      return absl::InvalidArgumentError("only --slurm runs this command");
    SHUNT_RETURN_IF_ERROR(lab::RunSlurmTask(batch_, task, CatchLabSignals()));
    return Exit::kDone;
  }

 private:
  std::string batch_;
  std::string task_;
};

}  // namespace

std::unique_ptr<Command> SlurmTaskCommand() { return std::make_unique<SlurmTask>(); }

}  // namespace shunt::cli
