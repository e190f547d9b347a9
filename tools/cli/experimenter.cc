#include "tools/cli/experimenter.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/writing.h"
#include "tools/cli/console.h"
#include "tools/cli/signals.h"
#include "tools/games/solve_and_check.h"
#include "tools/lab/experiment.h"
#include "tools/lab/process/stop.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/statistics/numbers.h"

namespace shunt::cli {
namespace {

class LiveTable {
 public:
  void Clear() { text_.Show(""); }

  void Show(const lab::Results& results, const lab::Selection& so_far, size_t done, size_t total) {
    constexpr size_t kRowsShown = 8;
    const search::Clock::time_point now = search::Clock::now();
    if (done == 0) batch_start_ = now;
    if (!is_watched_ || now < next_shown_) return;
    io::Table table = lab::StandingsTable({lab::Scoreboard(results, so_far)});
    table.rows.resize(std::min(table.rows.size(), kRowsShown));
    table.title = table.note = "";
    const double left = games::SecondsSince(batch_start_) * static_cast<double>(total - done) /
                        static_cast<double>(std::max<size_t>(done, 1));
    text_.Show(absl::StrCat(table.rows.empty() ? "" : ToText(table), done, " of ", total, " runs",
                            done > 0 ? ", about " + lab::FormatSeconds(left) + " left" : "",
                            " (Ctrl-C stops; --resume goes on)"));
    // The table grows with the runs, and must stay a small part of the work.
    next_shown_ = now + std::max<search::Clock::duration>(std::chrono::milliseconds(200),
                                                          30 * (search::Clock::now() - now));
  }

 private:
  bool is_watched_ = OnTerminal();
  LiveText text_;
  search::Clock::time_point batch_start_;
  search::Clock::time_point next_shown_;
};

absl::StatusOr<Exit> ExitOn(const absl::Status& stopped, bool can_resume = true) {
  const std::optional<lab::Stop> stop = lab::StopIn(stopped);
  if (!stop) return stopped;
  const char* advice = "; with --resume, the same command goes on from here";
  if (!can_resume) advice = " before the experiment began; run the same command again";
  if (stop == lab::Stop::kLeftToOtherShards) advice = "";
  if (stop == lab::Stop::kProgramChanged)
    advice = "; run it again as a new version, or use --build so that edits cannot reach it";
  LogNote(absl::StrCat(stopped.message(), advice));
  return stop == lab::Stop::kLeftToOtherShards ? Exit::kDone : Exit::kNotFound;
}

}  // namespace

absl::StatusOr<Exit> RunExperiment(const ExperimentFlags& flags,
                                   const std::optional<lab::SweepOptions>& sweep) {
  SHUNT_ASSIGN_OR_RETURN(lab::Request request, flags.ToRequest());
  LiveTable live;
  bool skipped_files = false;
  std::set<std::string> warnings;
  const auto warn = [&](const std::string& warning) {
    if (!warnings.insert(warning).second) return;
    live.Clear();
    LogWarning(warning);
  };
  const auto skip = [&](const std::string& error) {
    skipped_files = true;
    LogError(error);
  };
  const lab::Observer observer{CatchLabSignals(), warn, skip,
                               std::bind_front(&LiveTable::Show, &live)};
  SHUNT_ASSIGN_OR_RETURN(const std::unique_ptr<lab::Experiment> experiment,
                         lab::Experiment::Make(std::move(request), sweep, observer));
  const absl::StatusOr<lab::Experiment::Outcome> outcome = experiment->Run();
  live.Clear();
  // A signal also ends a wait for a lock, with an error that would only confuse.
  if (!outcome.ok()) {
    return ExitOn(observer.interrupts.cancelled ? lab::Interrupted() : outcome.status(),
                  experiment->is_recorded());
  }
  const auto& [summary, stopped] = *outcome;
  if (stopped.ok() || !summary.board.cases().empty() || (flags.json() && !summary.sweep)) {
    SHUNT_ASSIGN_OR_RETURN(const std::string report,
                           lab::Report(summary, flags.json() ? "json" : "text"));
    SHUNT_RETURN_IF_ERROR(io::WriteFile("-", report));
  }
  Exit exit = summary.sweep && summary.sweep->findings.best.empty() ? Exit::kNotFound : Exit::kDone;
  if (!stopped.ok()) {
    SHUNT_ASSIGN_OR_RETURN(exit, ExitOn(stopped));
  }
  return skipped_files && exit == Exit::kDone ? Exit::kBadInput : exit;
}

}  // namespace shunt::cli
