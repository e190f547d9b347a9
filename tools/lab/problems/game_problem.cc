#include <filesystem>
#include <utility>

#include "engine/search/status_macros.h"
#include "io/stored/fingerprint.h"
#include "tools/games/registry.h"
#include "tools/lab/problems/problem.h"

namespace shunt::lab {
namespace {

class BuiltInGame final : public Problem {
 public:
  BuiltInGame(const games::Game& game, strategies::Settings generator, std::string folder)
      : game_(game), generator_(std::move(generator)), folder_(std::move(folder)) {}

  strategies::Catalogue catalogue() const override { return game_.catalogue(); }
  bool can_remake_inputs() const override { return folder_.empty(); }

  absl::StatusOr<Case> Load(const std::string& name) const override {
    const std::string path = folder_.empty() ? "" : std::filesystem::path(folder_) / name;
    SHUNT_ASSIGN_OR_RETURN(games::OpenCase open,
                           path.empty() ? Generate(name) : games::ReadCase(path, &game_));
    Case loaded{{name}, open.puzzle->Format(), path, std::move(open.puzzle), game_.name()};
    // Of the clean text, so that saving a file another way does not make it another case.
    loaded.record.fingerprint = io::Fingerprint(loaded.input);
    for (const games::Feature& feature : loaded.puzzle->Features())
      loaded.record.features.emplace_back(feature.name, feature.value);
    return loaded;
  }

  absl::StatusOr<Judgement> Judge(const Case& input, const Execution& run,
                                  const ScoreLines& /*said*/, io::TextFields /*values*/,
                                  const std::atomic<bool>& /*cancelled*/) const override {
    const absl::StatusOr<io::Text> answer =
        io::Text::Decode("stdout", run.output, input.puzzle->AnswerCapacity());
    const games::Verdict verdict =
        answer.ok() ? input.puzzle->Verify(*answer) : games::Verdict{0, answer.status()};
    if (verdict.fault.ok()) return Judgement{verdict.moves};
    return Judgement{std::nullopt, "wrong answer", std::string(verdict.fault.message())};
  }

 private:
  absl::StatusOr<games::OpenCase> Generate(const std::string& name) const {
    SHUNT_ASSIGN_OR_RETURN(std::string bytes, game_.Generate(SeedOf(name).value_or(0), generator_));
    SHUNT_ASSIGN_OR_RETURN(io::Text text, io::Text::Decode(name, std::move(bytes)));
    return games::ReadCase(std::move(text), &game_);
  }

  const games::Game& game_;
  strategies::Settings generator_;
  std::string folder_;
};

}  // namespace

std::unique_ptr<Problem> GameProblem(const games::Game& game, strategies::Settings generator,
                                     std::string folder) {
  return std::make_unique<BuiltInGame>(game, std::move(generator), std::move(folder));
}

}  // namespace shunt::lab
