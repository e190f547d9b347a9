#include "tools/lab/running/versioner.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/fingerprint.h"
#include "tools/lab/process/subprocess.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

constexpr double kBuildSeconds = 3600;

void NoteCommit(io::Version& version) {
  const absl::StatusOr<Execution> git =
      Execute({{"git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"}, "", 60});
  if (!git.ok() || !git->succeeded()) return;
  absl::string_view commit = absl::StripAsciiWhitespace(git->output);
  version.uncommitted = absl::ConsumeSuffix(&commit, "-dirty");
  version.commit = std::string(commit);
}

absl::Status Refusal(const Entrant& command) {
  return absl::FailedPreconditionError(
      absl::StrCat("cannot resume ", command.name.empty() ? command.spec : command.name,
                   ": its command, its program, a script, a watched file or the scorer has changed "
                   "since its newest version; "
                   "leave out --resume and --retry-failed to begin a new one"));
}

}  // namespace

absl::Status Versioner::Edit(absl::FunctionRef<absl::Status(Versions&)> edit) {
  SHUNT_ASSIGN_OR_RETURN(const io::Descriptor lock,
                         io::Lock(fs::path(plan_.folder) / ".versions.lock"));
  SHUNT_ASSIGN_OR_RETURN(Versions versions, io::ReadVersions(plan_.folder));
  absl::Status status = edit(versions);
  status.Update(io::WriteVersions(plan_.folder, versions));
  return status;
}

bool Versioner::Resumes(const Entrant& command) const {
  return plan_.resumes && std::ranges::none_of(plan_.fresh, [&](const std::string& name) {
           return command.IsCalled(name);
         });
}

void Versioner::Place(Entrant& command, const io::Version& version) const {
  command.record.version = version.number;
  command.build_folder = fs::absolute(plan_.folder) / "builds" /
                         absl::StrCat(io::Fingerprint(version.name), "-", version.number);
}

bool Versioner::Recreates(const Results::Solver& stored, Entrant& entrant) {
  Place(entrant, stored.about);
  entrant.record.version = stored.version;
  entrant.record.generation = stored.generation;
  return runner_.FindBuild(entrant).ok() && entrant.record.build == stored.build &&
         (entrant.record.identity == stored.identity || !stored.parameters.empty());
}

absl::Status Versioner::Assign(Entrant& command) {
  const std::string name = command.record.series();
  SHUNT_RETURN_IF_ERROR(Edit([&](Versions& versions) -> absl::Status {
    const auto newest =
        std::find_if(versions.rbegin(), versions.rend(), [&](const io::Version& version) {
          return version.name == name &&
                 (!name.empty() || version.command == IdentityOf(command.command));
        });
    bool joined = false;
    if (newest == versions.rend()) {
      SHUNT_ASSIGN_OR_RETURN(joined, JoinUnversioned(command));
    } else if (newest->build.empty()) {
      versions.erase(std::next(newest).base());  // Its build was cut short.
    } else {
      SHUNT_ASSIGN_OR_RETURN(joined, Join(command, *newest));
    }
    return joined ? absl::OkStatus() : Begin(command, versions);
  }));
  used_.emplace(name, command.record.version);
  return runner_.ReadFolder();
}

// Returns whether the command goes on with that version.
absl::StatusOr<bool> Versioner::Join(Entrant& command, io::Version& newest) {
  const std::optional<Shard>& shard = plan_.shard;
  const bool has_turn =
      shard && newest.shard_count == shard->count && !newest.shards.contains(shard->index);
  if (!Resumes(command) && !has_turn) return false;
  Place(command, newest);
  // A build may yet change the files, so they are not remembered as they are now.
  Sources as_they_are;
  const absl::StatusOr<Build> build =
      as_they_are.Of({command.Filled(), runner_.problem().scorer()}, plan_.watched);
  SHUNT_ASSIGN_OR_RETURN(const std::string judge, runner_.Judge(as_they_are));
  if (newest.command != IdentityOf(command.command) || !build.ok() ||
      build->fingerprint != newest.build || judge != newest.judge) {
    if (Resumes(command)) return Refusal(command);
    return false;
  }
  if (shard) newest.shards.insert(shard->index);
  if (!plan_.comment.empty()) newest.comment = plan_.comment;
  return true;
}

// The same, for the runs of a folder of format 1 or 2.
absl::StatusOr<bool> Versioner::JoinUnversioned(Entrant& command) {
  const std::vector<Results::Solver>& solvers = runner_.results().solvers();
  const auto newest =
      std::find_if(solvers.rbegin(), solvers.rend(), [&](const Results::Solver& solver) {
        return solver.is_command() && solver.version == 0 &&
               solver.series() == command.record.series();
      });
  if (!Resumes(command) || newest == solvers.rend()) return false;
  if (!Recreates(*newest, command)) return Refusal(command);
  return true;
}

absl::Status Versioner::Begin(Entrant& command, Versions& versions) {
  io::Version version{
      .name = command.record.series(),
      .number = 1,
      .command = IdentityOf(command.command),
      .date = absl::FormatTime(absl::RFC3339_sec, absl::Now(), absl::LocalTimeZone()),
      .comment = plan_.comment};
  const auto follow = [&](const io::Version& other) {
    if (other.name == version.name) version.number = std::max(version.number, other.number + 1);
  };
  std::ranges::for_each(versions, follow);
  std::ranges::for_each(runner_.results().solvers(), follow, &Results::Solver::about);
  NoteCommit(version);
  if (plan_.shard) {
    version.shard_count = plan_.shard->count;
    version.shards = {plan_.shard->index};
  }
  Place(command, version);
  made_.emplace(version.name, version.number);
  // It is listed before it is built, or --resume after a kill would go on with the one before.
  versions.push_back(std::move(version));
  SHUNT_RETURN_IF_ERROR(io::WriteVersions(plan_.folder, versions));
  SHUNT_RETURN_IF_ERROR(Compile(command));
  SHUNT_RETURN_IF_ERROR(runner_.FindBuild(command));
  SHUNT_ASSIGN_OR_RETURN(versions.back().judge, runner_.Judge());
  versions.back().build = command.record.build;
  return absl::OkStatus();
}

// A command with no folder of its own needs the build only once in an experiment.
absl::Status Versioner::Compile(const Entrant& command) {
  if (plan_.build.empty() || (std::exchange(has_compiled_, true) && !command.has_own_build()))
    return absl::OkStatus();
  std::error_code error;
  fs::remove_all(command.build_folder, error);
  SHUNT_RETURN_IF_ERROR(io::MakeFolder(command.build_folder));
  const std::atomic<bool>& cancelled = runner_.observer().interrupts.cancelled;
  SHUNT_ASSIGN_OR_RETURN(const Execution run,
                         Execute({Fill(plan_.build, {{"build", command.build_folder}}), "",
                                  kBuildSeconds, &cancelled}));
  if (cancelled) return {kInterrupted, "interrupted"};
  if (run.succeeded()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "the build failed (", run.DescribeEnd(), "):\n",
      absl::StripTrailingAsciiWhitespace(run.output.substr(0, 1 << 16) + run.last_errors)));
}

absl::Status Versioner::Withdraw() {
  if (made_.empty()) return absl::OkStatus();
  return Edit([&](Versions& versions) {
    std::erase_if(versions, [&](const io::Version& version) {
      return made_.contains({version.name, version.number}) && !version.build.empty() &&
             version.shards.size() <= 1;
    });
    return absl::OkStatus();
  });
}

absl::Status Versioner::AwaitOtherShards() {
  return Edit([&](Versions& versions) {
    for (io::Version& version : versions) {
      if (used_.contains({version.name, version.number}))
        version.shards.erase(plan_.shard.value_or(Shard()).index);
    }
    return absl::OkStatus();
  });
}

}  // namespace shunt::lab
