// `shunt replay`, which shows an answer on a web page or in the terminal.

#include "io/display/replay.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <utility>

#include "engine/status_macros.h"
#include "io/files.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/shared_flags.h"
#include "tools/cli/solver.h"

namespace shunt::cli {
namespace {

// See no-color.org.
bool WantsColour() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value == nullptr ? "" : value);
  };
  return variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

class Replay final : public Command {
 public:
  Help help() const override {
    return {"replay", "Watch an answer play, on a web page or in the terminal.",
            "  shunt replay input.txt\n"
            "  shunt replay input.txt output.txt -o replay.html"};
  }

  void Declare(Flags& flags) override {
    flags.Value("puzzle", "FILE", puzzle_, "The puzzle.");
    flags.Require("puzzle");
    flags.Value("answer", "FILE", answer_, "The answer. Without one, the puzzle is solved first.");
    flags.Value("-o,--output", "FILE", output_,
                "The page. Without it, a terminal gets the boards.");
    DeclareSolver(flags, solver_);
  }

  absl::StatusOr<Exit> Run() override {
    SHUNT_RETURN_IF_ERROR(io::CheckWritable(output_, puzzle_));
    SHUNT_RETURN_IF_ERROR(io::CheckWritable(output_, answer_));
    SHUNT_RETURN_IF_ERROR(CheckEnding(output_, {".html", ".htm"}, "an HTML page"));
    if (!answer_.empty()) {
      SHUNT_ASSIGN_OR_RETURN(const games::OpenCase input, games::ReadCase(puzzle_, solver_.game));
      SHUNT_ASSIGN_OR_RETURN(const io::Text answer,
                             io::ReadText(answer_, input.puzzle->AnswerCapacity()));
      return Show(input.puzzle->Replay(answer));
    }
    auto [input, solution] = solver_.Solve(puzzle_);
    Announce(puzzle_, solution);
    if (!solution.moves) return ExitFor(solution.status);
    SHUNT_ASSIGN_OR_RETURN(
        const io::Text answer,
        io::Text::Decode("answer", std::move(solution.answer), input.puzzle->AnswerCapacity()));
    return Show(input.puzzle->Replay(answer));
  }

 private:
  [[nodiscard]] absl::StatusOr<Exit> Show(const io::Replay& replay) const {
    const bool on_terminal = output_ == io::kStandardStream && isatty(STDOUT_FILENO) != 0;
    SHUNT_RETURN_IF_ERROR(io::WriteFile(
        output_, on_terminal
                     ? ToTerminal(replay, WantsColour())
                     : ToPage(replay, std::filesystem::path(io::NameOfInput(puzzle_)).filename())));
    if (!replay.valid && !on_terminal) LogWarning(replay.ending);
    return Exit::kDone;
  }

  std::string puzzle_;
  std::string answer_;
  std::string output_{io::kStandardStream};
  Solver solver_;
};

}  // namespace

std::unique_ptr<Command> ReplayCommand() { return std::make_unique<Replay>(); }

}  // namespace shunt::cli
