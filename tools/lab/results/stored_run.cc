#include "tools/lab/results/stored_run.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "tools/games/registry.h"
#include "tools/lab/problems/problem.h"

namespace shunt::lab {

absl::StatusOr<std::string> InputOf(const io::CaseRecord& puzzle, const io::RunFolder& folder) {
  if (absl::StatusOr<std::string> kept = io::ReadBytes(folder.InputPath(puzzle.fingerprint));
      kept.ok())
    return kept;
  // A folder's generator is a command, which merely looking must not run.
  if (folder.problem().objective.counts_moves()) {
    SHUNT_ASSIGN_OR_RETURN(const std::unique_ptr<Problem> problem,
                           Problem::Make({folder.problem()}));
    SHUNT_ASSIGN_OR_RETURN(Case remade, problem->Load({{puzzle.name}}, /*cancelled=*/false));
    if (remade.fingerprint == puzzle.fingerprint) return std::move(remade.input);
  }
  return absl::NotFoundError(absl::StrCat(folder.path(), " has no input for ", puzzle.name));
}

absl::StatusOr<io::Replay> FilmOf(const io::CaseRecord& puzzle, const io::RunFolder& folder,
                                  std::string answer) {
  SHUNT_ASSIGN_OR_RETURN(const games::Game* game, games::FindGame(folder.problem().game));
  SHUNT_ASSIGN_OR_RETURN(std::string bytes, InputOf(puzzle, folder));
  SHUNT_ASSIGN_OR_RETURN(io::Text input, io::Text::Decode(puzzle.name, std::move(bytes)));
  SHUNT_ASSIGN_OR_RETURN(const games::OpenCase open, games::ReadCase(std::move(input), game));
  SHUNT_ASSIGN_OR_RETURN(const io::Text text, io::Text::Decode("answer", std::move(answer),
                                                               open.puzzle->AnswerCapacity()));
  return open.puzzle->Replay(text);
}

}  // namespace shunt::lab
