// One of the two built-in games as a problem of the lab.

#include <utility>

#include "engine/status_macros.h"
#include "io/stored/identity.h"
#include "tools/games/registry.h"
#include "tools/lab/problems/problem.h"

namespace shunt::lab {
namespace {

class BuiltInGame final : public Problem {
 public:
  BuiltInGame(ProblemOptions options, const games::Game& game, strategies::Settings generator)
      : Problem(std::move(options)), game_(game), generator_(std::move(generator)) {}

  strategies::Catalogue catalogue() const override { return game_.catalogue(); }

  absl::StatusOr<Case> Load(const CaseSource& source,
                            const std::atomic<bool>& /*cancelled*/) const override {
    const bool is_file = !source.path.empty();
    SHUNT_ASSIGN_OR_RETURN(games::OpenCase open,
                           is_file ? games::ReadCase(source.path, &game_) : Generate(source.name));
    io::Features features;
    for (const games::Feature& feature : open.puzzle->Features())
      features.emplace_back(feature.name, feature.value);
    Case loaded{source, open.puzzle->Format(), is_file, std::move(open.puzzle)};
    // The fingerprint is of the clean text, so a file that is saved another way is the same case.
    loaded.fingerprint = io::Fingerprint(loaded.input);
    loaded.features = io::Shared(std::move(features));
    return loaded;
  }

  absl::StatusOr<Judgement> Judge(const Case& input, const std::string& answer,
                                  const io::ScoreLines& errors, io::TextFields /*values*/,
                                  const std::atomic<bool>& /*cancelled*/) const override {
    const absl::StatusOr<io::Text> text =
        io::Text::Decode("stdout", answer, input.puzzle->AnswerCapacity());
    const games::Verdict verdict =
        text.ok() ? input.puzzle->Verify(*text) : games::Verdict{0, text.status()};
    if (verdict.fault.ok()) return Judgement{.value = verdict.moves, .features = errors.features()};
    return Judgement{std::nullopt, io::Cause::kWrongAnswer, std::string(verdict.fault.message())};
  }

 private:
  absl::StatusOr<games::OpenCase> Generate(const std::string& name) const {
    SHUNT_ASSIGN_OR_RETURN(std::string bytes, game_.Generate(SeedOf(name).value_or(0), generator_));
    SHUNT_ASSIGN_OR_RETURN(io::Text text, io::Text::Decode(name, std::move(bytes)));
    return games::ReadCase(std::move(text), &game_);
  }

  const games::Game& game_;
  strategies::Settings generator_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Problem>> GameProblem(const ProblemOptions& options) {
  SHUNT_ASSIGN_OR_RETURN(const games::Game* game, games::FindGame(options.game));
  SHUNT_ASSIGN_OR_RETURN(strategies::Settings generator,
                         games::GeneratorSettings(*game, options.generator_options));
  // Each option has one spelling in a run folder, and a default has none.
  ProblemOptions canonical = options;
  canonical.generator_options.clear();
  for (const strategies::Parameter& option : game->generator_options()) {
    if (generator.Has(option) && (option.type == strategies::Parameter::Type::kText ||
                                  generator.Real(option) != option.fallback)) {
      canonical.generator_options[std::string(option.name)] = generator.Text(option);
    }
  }
  return std::make_unique<BuiltInGame>(std::move(canonical), *game, std::move(generator));
}

}  // namespace shunt::lab
