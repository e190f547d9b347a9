// Specs, commands, ranges, conditions and dice, as they come from the command line, and score
// lines.

#include <cstdlib>
#include <string>
#include <tuple>

#include "tools/games/registry.h"
#include "tools/lab/results/features.h"
#include "tools/lab/tuning/space.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace lab = shunt::lab;
  const std::string text(data, data + size);
  if (const auto words = lab::SplitWords(text);
      words.ok() && lab::SplitWords(lab::JoinWords(*words)).value() != *words)
    std::abort();
  shunt::io::ScoreLines().Read(text);
  if (auto lines = shunt::io::ScoreLines::For(text); lines.ok()) lines->Read(text);
  std::ignore = lab::Fill({"sh", "-c", text}, {{"case", text}});
  const shunt::io::CaseRecord puzzle = {.features =
                                            shunt::io::Shared(shunt::io::Features{{"size", 5}})};
  lab::Vocabulary vocabulary;
  vocabulary.Learn(puzzle);
  if (const auto filter = lab::Filter::Parse({&text, 1}, vocabulary); filter.ok())
    std::ignore = filter->Admits(puzzle);
  for (const shunt::games::Game* game : shunt::games::AllGames()) {
    if (const auto spec = ParseSpec(text, game->catalogue());
        spec.ok() &&
        ParseSpec(spec->ToString(), game->catalogue()).value().Identity() != spec->Identity()) {
      std::abort();
    }
    if (const auto dice = GeneratorSettings(*game, {{"dice", text}, {"turns", "1"}}); dice.ok())
      game->Generate(1, *dice).IgnoreError();
    const auto problem = lab::GameProblem({{std::string(game->name())}}).value();
    for (const char* strategy : {"beam", "anneal", "ida"}) {
      const auto solver = lab::Solver::Parse(strategy, *problem);
      if (!solver.ok()) continue;
      const auto space = lab::Space::Parse(*solver, {&text, 1});
      for (const double place : {0.0, 0.37, 1.0}) {
        if (space.ok() && !space->SolverAt(space->Snap({place})).ok()) std::abort();
      }
    }
  }
  return 0;
}
