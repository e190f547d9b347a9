// Puts PieceMover behind the interface that the commands and the lab use.

#include <array>
#include <utility>

#include "engine/piecemover/bounds/steiner_bound.h"
#include "engine/piecemover/generator.h"
#include "engine/piecemover/verifier.h"
#include "engine/status_macros.h"
#include "io/piecemover/answer_file.h"
#include "io/piecemover/board_file.h"
#include "io/piecemover/explanation.h"
#include "io/piecemover/replay.h"
#include "strategies/piecemover/catalogue.h"
#include "tools/games/registry.h"
#include "tools/games/solve_and_check.h"

namespace shunt::piecemover {
namespace {

using strategies::kNoDefault;

constexpr auto kSize = strategies::Integer("size", kNoDefault, kMinSize, kMaxSize,
                                           "Cells along a side; by default the seed chooses.");
constexpr auto kDensity =
    strategies::Real("density", kNoDefault, 0, 1,
                     "The chance of a piece in each cell; by default the seed chooses.");
constexpr auto kColours = strategies::Integer(
    "colours", kNoDefault, 1, kMaxColours, "The number of colours; by default the seed chooses.");
constexpr std::array kGeneratorOptions = {kSize, kDensity, kColours};

class PieceMoverCase final : public games::Case {
 public:
  explicit PieceMoverCase(Board board) : board_(std::move(board)) {}

  games::Solution Solve(const strategies::Spec& spec, const strategies::Resources& resources,
                        search::Clock::time_point opened, const io::Text* start) const override {
    Outcome known;
    if (start != nullptr) known.plan = JudgeAnswer(board_, *start).plan;
    return games::SolveAndCheck<Strategy>(board_, known, spec, resources, opened,
                                          [&](const Plan& plan) -> absl::StatusOr<std::string> {
                                            SHUNT_RETURN_IF_ERROR(piecemover::Verify(board_, plan));
                                            return FormatAnswer(plan);
                                          });
  }

  io::Capacity AnswerCapacity() const override { return piecemover::AnswerCapacity(board_); }

  games::Verdict Verify(const io::Text& answer) const override {
    const Judgement judgement = JudgeAnswer(board_, answer);
    return {static_cast<int>(judgement.plan.size()), judgement.fault};
  }

  io::Replay Replay(const io::Text& answer) const override { return ReplayOf(board_, answer); }

  io::Explanation Explain(const strategies::Resources& resources) const override {
    return piecemover::Explain(board_, SteinerBound(board_, resources.budget));
  }

  std::string Format() const override { return FormatBoard(board_); }

  std::vector<games::Feature> Features() const override {
    const auto pieces = static_cast<double>(board_.Pieces().size());
    return {{"size", static_cast<double>(board_.size)},
            {"colours", static_cast<double>(board_.ColoursPresent().size())},
            {"pieces", pieces},
            {"density", pieces / board_.size / board_.size}};
  }

 private:
  Board board_;
};

class PieceMoverGame final : public games::Game {
 public:
  absl::string_view name() const override { return "piecemover"; }
  strategies::Catalogue catalogue() const override { return kCatalogue; }
  std::span<const strategies::Parameter> generator_options() const override {
    return kGeneratorOptions;
  }

  bool Recognises(const io::Text& text) const override { return LooksLikeBoard(text); }
  bool IsWhole(const io::Text& text) const override { return IsWholeBoard(text); }

  absl::StatusOr<std::unique_ptr<games::Case>> Read(io::Text text) const override {
    SHUNT_ASSIGN_OR_RETURN(Board board, ReadBoard(text));
    return std::make_unique<PieceMoverCase>(std::move(board));
  }

  absl::StatusOr<std::string> Generate(uint64_t seed,
                                       const strategies::Settings& settings) const override {
    GeneratorOptions options;
    if (settings.Has(kSize)) options.size = settings.Integer(kSize);
    if (settings.Has(kDensity)) options.density = settings.Real(kDensity);
    if (settings.Has(kColours)) options.colours = settings.Integer(kColours);
    return FormatBoard(piecemover::Generate(options, seed).board);
  }
};

}  // namespace
}  // namespace shunt::piecemover

const shunt::games::Game& shunt::games::PieceMover() {
  static const piecemover::PieceMoverGame kGame;
  return kGame;
}
