#include "tools/lab/running/build.h"

#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "tools/lab/process/stop.h"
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

}  // namespace

absl::Status RunBuilds(const Plan& plan, const Request& request,
                       const std::atomic<bool>& cancelled) {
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
                                    kBuildSeconds, &cancelled}));
    if (cancelled) return Interrupted();
    if (run.succeeded()) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        "the build failed (", run.DescribeEnd(), "):\n",
        absl::StripTrailingAsciiWhitespace(run.output.substr(0, 1 << 16) + run.last_errors)));
  }
  return absl::OkStatus();
}

absl::Status SealVersions(Plan& plan, const Request& request, const io::Judge& judge,
                          Sources& sources) {
  for (auto& [solver, state, is_typed] : plan.solvers) {
    if (!solver.is_command()) continue;
    const std::string label =
        absl::StrCat(solver.name.empty() ? solver.spec : solver.name, "@", solver.id.version);
    std::string build = solver.id.build;
    if (state != PlannedSolver::State::kStored) {
      SHUNT_ASSIGN_OR_RETURN(build, sources.BuildOf(solver));
    }
    if (state == PlannedSolver::State::kToBuild) solver.id.build = build;
    if (build != solver.id.build)
      return absl::FailedPreconditionError("--build has changed the files of " + label);
    for (io::Version& version : plan.versions) {
      if (!version.Made(solver.id)) continue;
      if (version.is_built() && version.judge.number != judge.number)
        return is_typed ? CannotResume(solver, "the way in which it is scored")
                        : OtherJudgeError(label);
      if (version.is_built()) continue;
      version.build = build;
      version.judge = judge;
      version.date = absl::FormatTime(absl::RFC3339_sec, absl::Now(), absl::LocalTimeZone());
      NoteCommit(solver, request, version);
    }
  }
  return absl::OkStatus();
}

}  // namespace shunt::lab
