// `shunt explain`, which shows what the solver knows of a puzzle.

#include <string>

#include "engine/status_macros.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/shared_flags.h"
#include "tools/cli/signals.h"
#include "tools/games/registry.h"

namespace shunt::cli {
namespace {

// A few classic games have one far goal that would take much longer to prove.
constexpr double kUsualSeconds = 1;

class Explain final : public Command {
 public:
  Help help() const override {
    return {"explain", "Show what the solver knows of a puzzle, and why fewer moves fail.",
            "  shunt explain input.txt\n"
            "  shunt explain board.txt --json"};
  }

  void Declare(Flags& flags) override {
    flags.Value("puzzle", "FILE", puzzle_, "The puzzle; - is standard input.");
    flags.Require("puzzle");
    DeclareGame(flags, "--game", game_, "The game (default: recognised from the file).");
    DeclareLimits(flags, limits_, kUsualSeconds);
    flags.Switch("--json", json_, "Print it as JSON.");
  }

  absl::StatusOr<Exit> Run() override {
    const search::Clock::time_point opened = search::Clock::now();
    SHUNT_ASSIGN_OR_RETURN(const games::OpenCase input, games::ReadCase(puzzle_, game_));
    if (const std::string warning = input.puzzle->Warning(); !warning.empty()) LogWarning(warning);
    if (!limits_.work) limits_.seconds = limits_.seconds.value_or(kUsualSeconds);
    search::Budget budget(limits_.ForSearch(opened, CatchInterrupts()));
    const io::Explanation explanation =
        input.puzzle->Explain({budget, limits_.threads, limits_.seed});
    SHUNT_RETURN_IF_ERROR(io::WriteFile("-", json_ ? explanation.json : explanation.text));
    return Exit::kDone;
  }

 private:
  std::string puzzle_;
  const games::Game* game_ = nullptr;
  games::RunLimits limits_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> ExplainCommand() { return std::make_unique<Explain>(); }

}  // namespace shunt::cli
