// Puts Straight Line behind the interface that the commands and the lab use.

#include <array>
#include <set>
#include <utility>

#include "engine/status_macros.h"
#include "engine/straightline/generator.h"
#include "engine/straightline/verifier.h"
#include "io/straightline/explanation.h"
#include "io/straightline/input.h"
#include "io/straightline/notation.h"
#include "io/straightline/output.h"
#include "io/straightline/plain_input.h"
#include "io/straightline/replay.h"
#include "strategies/straightline/catalogue.h"
#include "tools/games/registry.h"
#include "tools/games/solve_and_check.h"

namespace shunt::straightline {
namespace {

using strategies::Integer;

constexpr auto kSize = Integer("size", 10, kMinSize, kMaxSize, "Cells along a side.");
constexpr auto kColours =
    Integer("colours", 4, 2, kMaxColours, "The number of colours, which share the cells equally.");
constexpr auto kTurns = Integer("turns", 300, 1, kMaxTurns, "Turns in the file.");
constexpr auto kDice =
    strategies::Text("dice", "The dice's faces, such as 1D,2D,3D; by default all seven.");
constexpr auto kQuadrants =
    strategies::Switch("quadrants", false, "Start each of four colours in its own corner.");
constexpr std::array kGeneratorOptions = {kSize, kColours, kTurns, kDice, kQuadrants};

absl::StatusOr<std::vector<Roll>> ParseFaces(absl::string_view list) {
  std::vector<Roll> faces;
  const io::Fields fields = io::SplitFields(list);
  for (const absl::string_view field : fields) {
    if (const std::optional<Roll> roll = ParseRoll(field)) faces.push_back(*roll);
  }
  if (!faces.empty() && faces.size() == fields.size()) return faces;
  return absl::InvalidArgumentError(
      absl::StrCat("dice must list some of 1L, 2L, 3L, 1D, 2D, 3D and 4DL, not '", list, "'"));
}

class StraightLineCase final : public games::Case {
 public:
  explicit StraightLineCase(Input input) : input_(std::move(input)) {}

  games::Solution Solve(const strategies::Spec& spec, const strategies::Resources& resources,
                        search::Clock::time_point opened, const io::Text* start) const override {
    Outcome known;
    if (start != nullptr) known.plan = JudgeOutput(input_.puzzle, *start).plan;
    return games::SolveAndCheck<Strategy>(
        input_.puzzle, known, spec, resources, opened,
        [&](const Plan& plan) -> absl::StatusOr<std::string> {
          SHUNT_ASSIGN_OR_RETURN(const Line line, straightline::Verify(input_.puzzle, plan));
          return FormatOutput(input_, plan, line, games::SecondsSince(opened));
        });
  }

  io::Capacity AnswerCapacity() const override { return OutputCapacity(input_); }

  games::Verdict Verify(const io::Text& answer) const override {
    const Judgement judgement = JudgeOutput(input_.puzzle, answer);
    return {static_cast<int>(judgement.plan.size()), judgement.fault};
  }

  io::Replay Replay(const io::Text& answer) const override {
    return ReplayOf(input_.puzzle, answer);
  }

  io::Explanation Explain(const strategies::Resources& resources) const override {
    search::Budget solving = resources.budget.Stage(0.5);
    const Outcome known =
        kAuto.solve(input_.puzzle, {}, {}, {solving, resources.threads, resources.seed});
    return straightline::Explain(
        input_.puzzle, known,
        SurveyGoals(Script(input_.puzzle), known, resources.threads, resources.budget));
  }

  std::string Format() const override { return FormatInput(input_.puzzle); }

  std::vector<games::Feature> Features() const override {
    const auto& [board, turns] = input_.puzzle;
    const std::set<Colour> colours(board.colours.begin(), board.colours.end());
    return {{"size", static_cast<double>(board.size)},
            {"colours", static_cast<double>(colours.size())},
            {"turns", static_cast<double>(turns.size())}};
  }

  std::string Warning() const override { return input_.warning; }

 private:
  Input input_;
};

class StraightLineGame final : public games::Game {
 public:
  absl::string_view name() const override { return "straightline"; }
  strategies::Catalogue catalogue() const override { return kCatalogue; }
  std::span<const strategies::Parameter> generator_options() const override {
    return kGeneratorOptions;
  }

  bool Recognises(const io::Text& text) const override { return LooksLikeInput(text); }

  absl::StatusOr<std::unique_ptr<games::Case>> Read(io::Text text) const override {
    SHUNT_ASSIGN_OR_RETURN(Input input, ReadInput(text));
    return std::make_unique<StraightLineCase>(std::move(input));
  }

  std::unique_ptr<games::Case> ReadPlain(std::string& bytes) const override {
    std::optional<Input> input = ReadPlainInput(bytes);
    return input ? std::make_unique<StraightLineCase>(*std::move(input)) : nullptr;
  }

  absl::StatusOr<std::string> Generate(uint64_t seed,
                                       const strategies::Settings& settings) const override {
    GeneratorOptions options{.size = settings.Integer(kSize),
                             .colours = settings.Integer(kColours),
                             .turns = settings.Integer(kTurns),
                             .quadrants = settings.Switch(kQuadrants)};
    if (options.quadrants && (options.colours != 4 || options.size % 2 != 0)) {
      return absl::InvalidArgumentError("quadrants needs four colours and an even size");
    }
    if (settings.Has(kDice)) {
      SHUNT_ASSIGN_OR_RETURN(options.faces, ParseFaces(settings.Text(kDice)));
    }
    return FormatInput(straightline::Generate(options, seed));
  }
};

}  // namespace
}  // namespace shunt::straightline

const shunt::games::Game& shunt::games::StraightLine() {
  static const straightline::StraightLineGame kGame;
  return kGame;
}
