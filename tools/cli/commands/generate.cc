// `shunt generate`, which makes puzzles from seeds.

#include <optional>
#include <string>
#include <vector>

#include "engine/status_macros.h"
#include "io/files.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/flags/shared_flags.h"
#include "tools/games/registry.h"
#include "tools/lab/problems/problem.h"

namespace shunt::cli {
namespace {

class Generate final : public Command {
 public:
  Help help() const override {
    return {"generate", "Make puzzles. A seed gives the same puzzle on every machine.",
            "  shunt generate straightline --seed 7 -o input.txt\n"
            "  shunt generate straightline --size 16 --dice 1D,2D,3D --seeds 1..100 -o cases"};
  }

  void Declare(Flags& flags) override {
    DeclareGame(flags, "game", game_, "The game.");
    flags.Require("game");
    DeclareSeed(
        flags, [this](uint64_t seed) { seed_ = seed; },
        "Make one puzzle, from this seed (default 1).");
    DeclareSeeds(flags, seeds_,
                 "Make a puzzle from each seed, as in 3,17,40..45, in the folder that -o names.");
    flags.Value("-o,--output", "PATH", output_, "The file, or the folder for --seeds.");
    DeclareGeneratorOptions(flags, options_);
  }

  absl::StatusOr<Exit> Run() override {
    SHUNT_ASSIGN_OR_RETURN(const strategies::Settings options,
                           games::GeneratorSettings(*game_, options_));
    if (seeds_.empty()) {
      SHUNT_ASSIGN_OR_RETURN(const std::string text, game_->Generate(seed_.value_or(1), options));
      SHUNT_RETURN_IF_ERROR(io::CheckWritable(output_));
      SHUNT_RETURN_IF_ERROR(io::WriteFile(output_, text));
      return Exit::kDone;
    }
    if (seed_) return absl::InvalidArgumentError("give --seed or --seeds, not both");
    if (output_ == io::kStandardStream) return absl::InvalidArgumentError("--seeds needs -o DIR");
    for (const uint64_t seed : seeds_) {
      SHUNT_ASSIGN_OR_RETURN(const std::string text, game_->Generate(seed, options));
      if (seed == seeds_.front()) SHUNT_RETURN_IF_ERROR(io::MakeFolder(output_));
      SHUNT_RETURN_IF_ERROR(io::WriteFile(output_ + "/" + lab::FileNameFor(seed), text));
    }
    return Exit::kDone;
  }

 private:
  const games::Game* game_ = nullptr;
  std::optional<uint64_t> seed_;
  std::vector<uint64_t> seeds_;
  std::string output_{io::kStandardStream};
  io::TextFields options_;
};

}  // namespace

std::unique_ptr<Command> GenerateCommand() { return std::make_unique<Generate>(); }

}  // namespace shunt::cli
