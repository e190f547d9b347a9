#include "tools/lab/running/build.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "tools/lab/process/subprocess.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

constexpr double kBuildSeconds = 3600;
constexpr double kGitSeconds = 60;

// Returns what git printed. It takes no lock, so it never rewrites the user's index.
std::optional<std::string> AskGit(Words question) {
  question.insert(question.begin(), {"git", "--no-optional-locks", "--literal-pathspecs"});
  absl::StatusOr<Execution> git = Execute({std::move(question), "", kGitSeconds});
  return git.ok() && git->succeeded() ? std::optional(std::move(git->output)) : std::nullopt;
}

// A file that git ignores is taken to be made from others. Any other that the version names, and
// that was never added, is missing from the commit just as an edit is.
void NoteCommit(const Solver& solver, const Request& request, io::Version& version) {
  const std::vector<std::string> lines =
      absl::StrSplit(AskGit({"rev-parse", "HEAD", "--show-toplevel"}).value_or(""), '\n');
  if (lines.size() < 2) return;
  version.commit = lines[0];
  Words named = request.watched;
  for (const Words& command : {solver.Filled(), request.build}) {
    for (const std::string& path : PathsNamedIn(command)) {
      if (std::error_code error; fs::is_regular_file(path, error)) named.push_back(path);
    }
  }
  Words question = {"status", "--porcelain", "--untracked-files=normal", "--"};
  const size_t words = question.size();
  for (const std::string& name : named) {
    std::error_code error;
    const std::string path = fs::canonical(name, error);
    if ((path + "/").starts_with(lines[1] + "/") && !name.starts_with(solver.build_folder))
      question.push_back(path);
  }
  version.uncommitted = AskGit({"status", "--porcelain", "--untracked-files=no"}) != "" ||
                        (question.size() > words && AskGit(question) != "");
}

absl::Status CheckUnchanged(const PlannedSolver& planned, bool has_same_judge, Sources& sources) {
  const Solver& solver = planned.solver;
  const std::string label =
      absl::StrCat(solver.name.empty() ? solver.spec : solver.name, "@", solver.id.version);
  if (!has_same_judge)
    return planned.is_typed ? CannotResume(solver, "the way in which it is scored")
                            : OtherJudgeError(label);
  if (planned.state == PlannedSolver::State::kStored) return absl::OkStatus();
  SHUNT_ASSIGN_OR_RETURN(const std::string build, sources.BuildOf(solver));
  if (build == solver.id.build) return absl::OkStatus();
  return absl::FailedPreconditionError("--build has changed the files of " + label);
}

}  // namespace

absl::Status RunBuilds(const Plan& plan, const Context& context) {
  const Request& request = context.request;
  bool has_built = false;
  for (const auto& [solver, state, is_typed] : plan.solvers) {
    if (state != PlannedSolver::State::kToBuild || request.build.empty()) continue;
    // A command with no folder of its own needs the build only once in an experiment.
    if (std::exchange(has_built, true) && !solver.has_own_build()) continue;
    std::error_code error;
    fs::remove_all(solver.build_folder, error);
    SHUNT_RETURN_IF_ERROR(io::MakeFolder(solver.build_folder));
    SHUNT_ASSIGN_OR_RETURN(const Execution run,
                           Execute({Fill(request.build, {{"build", solver.build_folder}}), "",
                                    kBuildSeconds, &context.cancelled()}));
    if (context.cancelled()) return Interrupted();
    if (run.succeeded()) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        "the build failed (", run.DescribeEnd(), "):\n",
        absl::StripTrailingAsciiWhitespace(run.output.substr(0, 1 << 16) + run.last_errors)));
  }
  return absl::OkStatus();
}

absl::Status SealVersions(Plan& plan, const io::Judge& judge, Context& context) {
  for (PlannedSolver& planned : plan.solvers) {
    Solver& solver = planned.solver;
    const auto version = std::ranges::find_if(
        plan.versions, [&](const io::Version& other) { return other.Made(solver.id); });
    if (version == plan.versions.end()) continue;
    if (planned.state != PlannedSolver::State::kToBuild) {
      SHUNT_RETURN_IF_ERROR(
          CheckUnchanged(planned, version->judge.number == judge.number, context.sources));
      continue;
    }
    SHUNT_ASSIGN_OR_RETURN(solver.id.build, context.sources.BuildOf(solver));
    version->build = solver.id.build;
    version->judge = judge;
    version->date = absl::FormatTime(absl::RFC3339_sec, absl::Now(), absl::LocalTimeZone());
    NoteCommit(solver, context.request, *version);
  }
  return absl::OkStatus();
}

}  // namespace shunt::lab
