// `shunt verify`, which checks an answer.

#include <string>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/json.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/shared_flags.h"
#include "tools/games/registry.h"

namespace shunt::cli {
namespace {

class Verify final : public Command {
 public:
  Help help() const override {
    return {"verify", "Check an answer, and name its first wrong line.",
            "  shunt verify input.txt output.txt\n"
            "  shunt solve input.txt | shunt verify input.txt - --json"};
  }

  void Declare(Flags& flags) override {
    flags.Value("puzzle", "FILE", puzzle_, "The puzzle.");
    flags.Value("answer", "FILE", answer_, "The answer; - is standard input.");
    flags.Require("puzzle");
    flags.Require("answer");
    DeclareGame(flags, "--game", game_, "The game (default: recognised from the file).");
    flags.Switch("--json", json_, "Print the verdict as JSON.");
  }

  absl::StatusOr<Exit> Run() override {
    const absl::StatusOr<games::Verdict> verdict = Judge();
    const absl::Status& fault = verdict.ok() ? verdict->fault : verdict.status();
    if (json_) {
      io::Json json = {{"valid", fault.ok()}, {"moves", nullptr}};
      if (fault.ok()) json["moves"] = verdict->moves;
      if (!fault.ok()) json["message"] = std::string(fault.message());
      SHUNT_RETURN_IF_ERROR(io::WriteFile("-", io::ToLine(json)));
    }
    SHUNT_RETURN_IF_ERROR(verdict.status());
    if (!json_) {
      SHUNT_RETURN_IF_ERROR(
          io::WriteFile("-", fault.ok() ? absl::StrCat("valid: ", verdict->moves,
                                                       verdict->moves == 1 ? " move\n" : " moves\n")
                                        : absl::StrCat("invalid: ", fault.message(), "\n")));
    }
    return fault.ok() ? Exit::kDone : Exit::kRejected;
  }

 private:
  absl::StatusOr<games::Verdict> Judge() const {
    SHUNT_ASSIGN_OR_RETURN(const games::OpenCase input, games::ReadCase(puzzle_, game_));
    if (const std::string warning = input.puzzle->Warning(); !warning.empty()) LogWarning(warning);
    SHUNT_ASSIGN_OR_RETURN(const io::Text answer,
                           io::ReadText(answer_, input.puzzle->AnswerCapacity()));
    return input.puzzle->Verify(answer);
  }

  std::string puzzle_;
  std::string answer_;
  const games::Game* game_ = nullptr;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> VerifyCommand() { return std::make_unique<Verify>(); }

}  // namespace shunt::cli
