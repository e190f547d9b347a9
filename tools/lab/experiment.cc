#include "tools/lab/experiment.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "tools/games/registry.h"
#include "tools/lab/slurm.h"

namespace shunt::lab {
namespace {

// Under the names of the flags that set them.
absl::StatusOr<io::TextFields> SettingsOf(const Setup& setup) {
  const games::RunLimits& limits = setup.limits;
  const auto or_none = [](const auto& limit) { return limit ? absl::StrCat(*limit) : "none"; };
  io::TextFields settings = {{"game", std::string(setup.source.game->name())},
                             {"time-limit", or_none(limits.EffectiveSeconds())},
                             {"work-limit", or_none(limits.work)},
                             {"threads", absl::StrCat(limits.threads)},
                             {"seed", absl::StrCat(limits.seed)}};
  SHUNT_ASSIGN_OR_RETURN(
      const strategies::Settings options,
      games::GeneratorSettings(*setup.source.game, setup.source.generator_options));
  for (const strategies::Parameter& option : setup.source.game->generator_options()) {
    if (options.Has(option) && (option.type == strategies::Parameter::Type::kText ||
                                options.Real(option) != option.fallback)) {
      settings[std::string(option.name)] = options.Text(option);
    }
  }
  return settings;
}

}  // namespace

Experiment::Experiment(Setup setup, io::RunFolder folder, Observer observer)
    : setup_(std::move(setup)),
      folder_(std::move(folder)),
      observer_(std::move(observer)),
      limits_(LimitsAmong(folder_.settings())) {}

absl::StatusOr<std::unique_ptr<Experiment>> Experiment::Open(Setup setup,
                                                             std::vector<io::CaseRecord> cases,
                                                             std::span<const Entrant> entrants,
                                                             Observer observer) {
  SHUNT_ASSIGN_OR_RETURN(const io::TextFields settings, SettingsOf(setup));
  SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder, io::RunFolder::OpenOrCreate(setup.folder, settings));
  const int cores = search::AvailableCores();
  if (const int threads = setup.jobs.value_or(1) * setup.limits.threads;
      threads > cores && !setup.sbatch_options) {
    observer.warn(absl::StrCat("jobs times threads is ", threads, ", but there are ", cores,
                               " cores: runs will be slower, and may time out"));
  }
  std::unique_ptr<Experiment> experiment(
      new Experiment(std::move(setup), std::move(folder), std::move(observer)));
  experiment->case_count_ = static_cast<int>(cases.size());
  for (io::CaseRecord& puzzle : cases) experiment->results_.NumberOf(std::move(puzzle));
  for (const Entrant& entrant : entrants)
    experiment->results_.NumberOf(entrant.record(), experiment->limits_);
  SHUNT_RETURN_IF_ERROR(experiment->LockFolder());
  SHUNT_RETURN_IF_ERROR(experiment->ReadLogs());
  experiment->WarnOfChangedCases();
  for (const Entrant& entrant : entrants) experiment->Enter(entrant);
  return experiment;
}

// Logs cannot be corrupted even without this. It keeps two processes from making the same runs.
absl::Status Experiment::LockFolder() {
  const auto lock = [this](const std::string& name, bool shared) -> absl::Status {
    const auto on_wait = [this] {
      observer_.warn(setup_.folder + " is in use; waiting for the other process");
    };
    SHUNT_ASSIGN_OR_RETURN(locks_.emplace_back(),
                           io::Lock(std::filesystem::path(setup_.folder) / name, shared, on_wait));
    return absl::OkStatus();
  };
  SHUNT_RETURN_IF_ERROR(lock(".lock", setup_.shard.has_value()));
  if (!setup_.shard) return absl::OkStatus();
  return lock(
      absl::StrCat(".shard-", setup_.shard->index + 1, "-of-", setup_.shard->count, ".lock"),
      false);
}

absl::Status Experiment::ReadLogs() {
  return folder_.ReadNew(
      [this](io::RunRecord run) {
        const int solver = results_.NumberOf(std::move(run.solver), limits_);
        results_.Add(solver, results_.NumberOf(std::move(run.puzzle)), std::move(run.measurement));
      },
      observer_.warn);
}

void Experiment::WarnOfChangedCases() const {
  std::set<absl::string_view> others;
  for (size_t puzzle = case_count_; puzzle < results_.cases().size(); ++puzzle)
    others.insert(results_.cases()[puzzle].name);
  for (int puzzle = 0; puzzle < case_count_; ++puzzle) {
    const std::string& name = results_.cases()[puzzle].name;
    if (others.contains(name))
      observer_.warn(name + " has changed; the runs on its old version are not reused");
  }
}

int Experiment::Enter(const Entrant& entrant) {
  const io::SolverRecord& record = entrant.record();
  const auto is_other_build = [&](const io::SolverRecord& other) {
    return other.identity == record.identity && other.build != record.build;
  };
  const auto warn_once = [this](const std::string& warning) {
    if (!warning.empty() && warnings_.insert(warning).second) observer_.warn(warning);
  };
  if (std::ranges::any_of(results_.solvers(), is_other_build)) {
    warn_once(setup_.folder + " has runs from a different build; they are kept, but not reused");
  }
  warn_once(entrant.Warning());
  const int number = results_.NumberOf(record, limits_);
  entrants_.try_emplace(number, entrant);
  return number;
}

// Case by case, with the solvers taking turns to go first, so that none gets a cooler machine or a
// warmer cache.
std::vector<Job> Experiment::Missing(const Selection& selection, Shard shard) const {
  std::vector<Job> jobs;
  for (size_t index = shard.index; index < selection.cases.size(); index += shard.count) {
    const int puzzle = selection.cases[index];
    for (size_t turn = 0; turn < selection.solvers.size(); ++turn) {
      const int solver = selection.solvers[(index / shard.count + turn) % selection.solvers.size()];
      if (results_.Find(solver, puzzle) == nullptr)
        jobs.push_back({&entrants_.at(solver), &results_.cases()[puzzle]});
    }
  }
  return jobs;
}

absl::Status Experiment::Ensure(const Selection& selection) {
  const Shard shard = setup_.shard.value_or(Shard());
  if (const std::vector<Job> jobs = Missing(selection, shard); !jobs.empty()) {
    SHUNT_RETURN_IF_ERROR(setup_.sbatch_options ? RunOnSlurm(selection, shard) : RunHere(jobs));
  }
  if (!setup_.shard) return absl::OkStatus();
  SHUNT_RETURN_IF_ERROR(ReadLogs());
  const size_t left = Missing(selection, {}).size();
  return left == 0 ? absl::OkStatus()
                   : absl::OutOfRangeError(absl::StrCat("this shard is done; ", left,
                                                        " runs are left to the others"));
}

absl::Status Experiment::RunHere(std::span<const Job> jobs) {
  size_t done = 0;
  observer_.progress(done, jobs.size());
  const int parallel =
      setup_.jobs.value_or(std::max(search::AvailableCores() / setup_.limits.threads, 1));
  return Workload{setup_.source, setup_.limits, jobs}.Run(
      parallel, folder_, observer_.cancelled, [&](io::RunRecord run) {
        const int solver = results_.NumberOf(std::move(run.solver), limits_);
        results_.Add(solver, results_.NumberOf(std::move(run.puzzle)), std::move(run.measurement));
        observer_.progress(++done, jobs.size());
      });
}

absl::Status Experiment::RunOnSlurm(const Selection& selection, Shard shard) {
  const Slurm slurm(setup_.folder, setup_.sbatch_options.value_or(Words()), observer_.cancelled);
  const size_t total = Missing(selection, shard).size();
  const auto catch_up = [&]() -> absl::Status {
    SHUNT_RETURN_IF_ERROR(ReadLogs());
    observer_.progress(total - Missing(selection, shard).size(), total);
    return absl::OkStatus();
  };
  // A command that was killed may have left tasks running.
  SHUNT_RETURN_IF_ERROR(slurm.AwaitTasks(catch_up));
  if (const std::vector<Job> jobs = Missing(selection, shard); !jobs.empty()) {
    SHUNT_RETURN_IF_ERROR(slurm.Submit({setup_.source, setup_.limits, jobs}, setup_.jobs));
    SHUNT_RETURN_IF_ERROR(slurm.AwaitTasks(catch_up));
  }
  const size_t lost = Missing(selection, shard).size();
  if (lost == 0) return absl::OkStatus();
  return absl::CancelledError(
      absl::StrCat(lost, " runs were lost or cancelled on Slurm (see ", setup_.folder, "/slurm)"));
}

}  // namespace shunt::lab
