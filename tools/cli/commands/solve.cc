// `shunt solve`, which finds an answer for each puzzle file.

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/json.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/solver.h"
#include "tools/games/solution_json.h"

namespace shunt::cli {
namespace {

namespace fs = std::filesystem;
using io::Json;

std::string AnswerIn(const fs::path& folder, const std::string& file) {
  return folder / fs::path(file == io::kStandardStream ? "stdin.txt" : file).filename();
}

class Solve final : public Command {
 public:
  Help help() const override {
    return {"solve", "Find the fewest moves for each puzzle file.",
            "  shunt solve input.txt -o output.txt\n"
            "  shunt solve input.txt --strategy beam:width=256 --time-limit 1\n"
            "  shunt solve board.txt --start answer.txt -o answer.txt\n"
            "  shunt solve cases/*.txt --json\n"
            "  shunt generate straightline --size 24 | shunt solve -"};
  }

  void Declare(Flags& flags) override {
    flags.Values("files", "FILE", files_, "Puzzles; - or none is standard input.");
    flags.Value("-o,--output", "FILE", output_,
                "Where the answer goes; a folder for several files.");
    flags.Value("--start", "ANSWER", start_,
                "An answer to improve on; a folder for several files.");
    DeclareSolver(flags, solver_);
    flags.Switch("--json", json_, "Print one JSON object for each file.");
    flags.Switch("--verbose", solver_.is_verbose,
                 "Log each phase, better answer and lower bound to standard error.");
  }

  absl::StatusOr<Exit> Run() override {
    if (files_.empty()) files_.emplace_back(io::kStandardStream);
    SHUNT_RETURN_IF_ERROR(CheckSpec());
    SHUNT_RETURN_IF_ERROR(CheckStart());
    SHUNT_RETURN_IF_ERROR(PrepareFolder());
    Exit exit = Exit::kDone;
    for (const std::string& file : files_) {
      const Solver::Result result = SolveAndSave(file);
      if (json_ || output_.empty()) {
        SHUNT_RETURN_IF_ERROR(
            io::WriteFile("-", json_ ? ToJson(file, result) : result.solution.answer));
      }
      Announce(file, result.solution);
      if (exit == Exit::kDone) exit = ExitFor(result.solution.status);
    }
    return exit;
  }

 private:
  // A spec that suits no game is a mistake in the command, not in each file.
  absl::Status CheckSpec() const {
    absl::Status best;
    for (const games::Game* game : games::AllGames()) {
      if (solver_.game != nullptr && solver_.game != game) continue;
      const auto spec = strategies::ParseSpec(solver_.spec, game->catalogue());
      if (spec.ok()) return absl::OkStatus();
      best = absl::InvalidArgumentError(absl::StrCat(best.message(), best.ok() ? "" : ". ", "For ",
                                                     game->name(), ": ", spec.status().message()));
    }
    return best;
  }

  absl::Status CheckStart() {
    std::error_code error;
    from_folder_ = !start_.empty() && fs::is_directory(start_, error);
    if (!start_.empty() && !from_folder_ && files_.size() > 1)
      return absl::InvalidArgumentError("for several files, --start must be a folder of answers");
    if (start_ == io::kStandardStream && files_.front() == start_)
      return absl::InvalidArgumentError("the puzzle and --start cannot both be standard input");
    return absl::OkStatus();
  }

  absl::Status PrepareFolder() {
    if (output_.empty() || output_ == io::kStandardStream) {
      output_.clear();
      return absl::OkStatus();
    }
    std::error_code error;
    into_folder_ = files_.size() > 1 || output_.ends_with('/') || fs::is_directory(output_, error);
    if (!into_folder_) return absl::OkStatus();
    std::set<std::string> outputs;
    for (const std::string& file : files_) {
      if (!outputs.insert(OutputFor(file)).second) {
        return absl::InvalidArgumentError(
            absl::StrCat("two answers would go to ", OutputFor(file)));
      }
    }
    return io::MakeFolder(output_);
  }

  std::string OutputFor(const std::string& file) const {
    return into_folder_ ? AnswerIn(output_, file) : output_;
  }

  Solver::Result SolveAndSave(const std::string& file) const {
    const std::string start = from_folder_ ? AnswerIn(start_, file) : start_;
    if (output_.empty()) return solver_.Solve(file, start);
    const std::string output = OutputFor(file);
    Solver::Result result;
    absl::Status saved = io::CheckWritable(output, file);
    if (saved.ok()) result = solver_.Solve(file, start);
    if (result.solution.moves) saved = io::WriteFile(output, result.solution.answer);
    if (!saved.ok()) {
      result.solution.status = games::Status::kError;
      result.solution.message = std::string(saved.message());
    }
    return result;
  }

  std::string ToJson(const std::string& file, const Solver::Result& result) const {
    Json json = Json::object();
    json.get_ref<Json::object_t&>().reserve(12);  // Growing would copy every field.
    json["file"] = file;
    json["game"] =
        result.input.game == nullptr ? Json() : Json(std::string(result.input.game->name()));
    json["strategy"] = solver_.spec;
    AddToJson(result.solution, json);
    return io::ToLine(json);
  }

  std::vector<std::string> files_;
  std::string output_;
  bool into_folder_ = false;
  std::string start_;
  bool from_folder_ = false;
  Solver solver_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> SolveCommand() { return std::make_unique<Solve>(); }

}  // namespace shunt::cli
