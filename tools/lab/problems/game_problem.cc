// One of the two built-in games as a problem of the lab.

#include <utility>

#include "engine/status_macros.h"
#include "io/stored/fingerprint.h"
#include "tools/games/registry.h"
#include "tools/lab/problems/problem.h"

namespace shunt::lab {
namespace {

class BuiltInGame final : public Problem {
 public:
  BuiltInGame(ProblemPlan plan, const games::Game& game, strategies::Settings generator)
      : Problem(std::move(plan)), game_(game), generator_(std::move(generator)) {}

  strategies::Catalogue catalogue() const override { return game_.catalogue(); }

  absl::StatusOr<Case> Load(const CaseSource& source) const override {
    const auto& [name, path] = source;
    SHUNT_ASSIGN_OR_RETURN(games::OpenCase open,
                           path.empty() ? Generate(name) : games::ReadCase(path, &game_));
    Case loaded{{name},      path, open.puzzle->Format(), !path.empty(), std::move(open.puzzle),
                game_.name()};
    // Of the clean text, so that saving a file another way does not make it another case.
    loaded.record.fingerprint = io::Fingerprint(loaded.input);
    for (const games::Feature& feature : loaded.puzzle->Features())
      loaded.record.features.emplace_back(feature.name, feature.value);
    return loaded;
  }

  absl::StatusOr<Judgement> Judge(const Case& input, const std::string& answer,
                                  const io::ScoreLines& /*errors*/, io::TextFields /*values*/,
                                  const std::atomic<bool>& /*cancelled*/) const override {
    const absl::StatusOr<io::Text> text =
        io::Text::Decode("stdout", answer, input.puzzle->AnswerCapacity());
    const games::Verdict verdict =
        text.ok() ? input.puzzle->Verify(*text) : games::Verdict{0, text.status()};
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
};

}  // namespace

absl::StatusOr<std::unique_ptr<Problem>> GameProblem(const ProblemPlan& plan) {
  SHUNT_ASSIGN_OR_RETURN(const games::Game* game, games::FindGame(plan.game));
  SHUNT_ASSIGN_OR_RETURN(strategies::Settings generator,
                         games::GeneratorSettings(*game, plan.generator_options));
  // Each option has one spelling in a run folder, and a default has none.
  ProblemPlan canonical = plan;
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
