// `shunt show`, which prints one stored run.

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/best_known.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/shared_flags.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/results/archive.h"
#include "tools/lab/results/case_scale.h"
#include "tools/lab/results/names.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::cli {
namespace {

constexpr auto kRepeat = strategies::Integer(
    "repeat", 1, 1, 1000, "Which run, counting from 1, if there were --repeats.");

// A case is called by its file's name, by that without the ending, or by its seed.
bool IsCalled(const std::string& name, const std::string& wanted) {
  uint64_t seed = 0;
  return name == wanted || std::filesystem::path(name).stem() == wanted ||
         (absl::SimpleAtoi(wanted, &seed) && lab::SeedOf(name) == seed);
}

std::string Section(const std::string& title, const std::string& text) {
  return text.empty() ? ""
                      : absl::StrCat("\n== ", title, "\n", text, text.back() == '\n' ? "" : "\n");
}

class Show final : public Command {
 public:
  Help help() const override {
    return {"show", "Look at one run of an experiment: its input, answer and stderr.",
            "  shunt show runs 17 --strategy mine\n"
            "  shunt show runs 17 --input > case.txt\n"
            "  shunt show runs 17 -o replay.html\n"
            "  shunt show best.json 17 --answer"};
  }

  void Declare(Flags& flags) override {
    flags.Value("folder", "DIR", folder_, "A run folder, or a best-known table.");
    flags.Value("case", "CASE", case_, "A case's name or seed.");
    flags.Require("folder");
    flags.Require("case");
    flags.Value("--strategy", "NAME", strategy_,
                "Whose run to show (default: the best on the case).");
    DeclareNumber(flags, kRepeat, "N",
                  [this](double repeat) { repeat_ = static_cast<int>(repeat) - 1; });
    flags.Switch("--input", input_, "Print only the case.");
    flags.Switch("--answer", answer_, "Print only the answer.");
    flags.Switch("--stderr", errors_, "Print only the solver's stderr.");
    flags.Value("-o,--output", "FILE", page_,
                "Write a page that plays the answer, or the --picture of a custom problem's run.");
  }

  absl::StatusOr<Exit> Run() override {
    if (std::ranges::count(std::array{input_, answer_, errors_, !page_.empty()}, true) > 1) {
      return absl::InvalidArgumentError("give only one of --input, --answer, --stderr and -o");
    }
    std::error_code error;
    SHUNT_ASSIGN_OR_RETURN(const std::string text, std::filesystem::is_regular_file(folder_, error)
                                                       ? FromTable()
                                                       : FromFolder());
    SHUNT_RETURN_IF_ERROR(io::WriteFile(page_.empty() ? "-" : page_, text));
    return Exit::kDone;
  }

 private:
  struct Choice {
    int solver;
    const io::Measurement* run;
  };

  [[nodiscard]] absl::Status NoSuchCase() const {
    return absl::NotFoundError(absl::StrCat(folder_, " has no case '", case_, "'"));
  }

  [[nodiscard]] absl::StatusOr<std::string> FromTable() const {
    if (input_ || errors_ || !page_.empty())
      return absl::InvalidArgumentError("a best-known table keeps only answers");
    SHUNT_ASSIGN_OR_RETURN(const io::BestKnownTable stored, io::ReadBestKnown(folder_));
    const io::BestKnown& table = stored.records;
    std::vector<std::string> matches;
    for (const auto& [fingerprint, record] : table) {
      if (fingerprint == case_ || IsCalled(record.case_name, case_)) matches.push_back(fingerprint);
    }
    if (matches.empty()) return NoSuchCase();
    if (matches.size() > 1) {
      return absl::InvalidArgumentError(
          absl::StrCat("several cases are called '", case_,
                       "'; give a fingerprint: ", absl::StrJoin(matches, ", ")));
    }
    const io::Record& record = table.at(matches.front());
    if (answer_ && !record.answer)
      return absl::NotFoundError("the answer of this record was not kept");
    if (answer_) return record.answer.value_or("");
    return absl::StrCat(record.case_name, ", ", record.spec, ": ", lab::FormatValue(record.value),
                        "\n", Section("answer", record.answer.value_or("")));
  }

  [[nodiscard]] absl::StatusOr<std::string> FromFolder() const {
    SHUNT_ASSIGN_OR_RETURN(const io::RunFolder folder, io::RunFolder::Open(folder_));
    SHUNT_ASSIGN_OR_RETURN(const lab::Archive archive,
                           lab::Archive::Read({&folder_, 1}, LogWarning));
    const lab::Results& results = archive.results;
    const lab::Selection& all = archive.all;
    const auto name_of = [&](int puzzle) { return results.cases()[puzzle].name; };
    auto found = std::ranges::find(all.cases, case_, name_of);
    if (found == all.cases.end())
      found = std::ranges::find_if(all.cases,
                                   [&](int puzzle) { return IsCalled(name_of(puzzle), case_); });
    if (found == all.cases.end()) return NoSuchCase();
    const io::CaseRecord& puzzle = results.cases()[*found];
    if (input_) return lab::InputOf(puzzle, folder);

    SHUNT_ASSIGN_OR_RETURN(const Choice choice, Choose(results, all, *found));
    const absl::StatusOr<io::Outputs> outputs = choice.run->kept.Read();
    if (answer_ || errors_ || !page_.empty()) {
      SHUNT_RETURN_IF_ERROR(outputs.status());
      if (page_.empty()) return answer_ ? outputs->answer : outputs->errors;
      return PictureOf(puzzle, folder, *outputs);
    }
    if (!outputs.ok()) LogWarning(outputs.status().message());
    const io::Measurement& run = *choice.run;
    const std::string label = LabelsOf(
        results, all.solvers)[std::ranges::find(all.solvers, choice.solver) - all.solvers.begin()];
    return absl::StrCat(
        puzzle.name, ", ", label, ": ",
        run.failed() ? absl::StrCat(NameOf(run.cause), " (", run.failure->details, ")")
                     : (run.value ? absl::StrCat(results.objective().noun(), " ",
                                                 lab::FormatValue(*run.value))
                                  : "done"),
        ", in ", lab::FormatSeconds(run.seconds), "\n",
        Section("input", lab::InputOf(puzzle, folder).value_or("")),
        outputs.ok() ? Section("answer", outputs->answer) + Section("stderr", outputs->errors)
                     : Section("stderr", run.failure->errors));
  }

  [[nodiscard]] absl::StatusOr<std::string> PictureOf(const io::CaseRecord& puzzle,
                                                      const io::RunFolder& folder,
                                                      const io::Outputs& outputs) const {
    if (folder.problem().objective.counts_moves()) {
      SHUNT_RETURN_IF_ERROR(CheckEnding(page_, {".html", ".htm"}, "an HTML page"));
      SHUNT_ASSIGN_OR_RETURN(const io::Replay replay,
                             lab::ReplayOf(puzzle, folder, outputs.answer));
      return ToPage(replay, puzzle.name);
    }
    if (outputs.picture.empty())
      return absl::NotFoundError(
          "this run has no picture; --picture keeps the one that a scorer writes");
    SHUNT_RETURN_IF_ERROR(
        CheckEnding(page_, {EndingOf(outputs.picture_name)}, "a copy of " + outputs.picture_name));
    return outputs.picture;
  }

  [[nodiscard]] absl::StatusOr<Choice> Choose(const lab::Results& results,
                                              const lab::Selection& all, int puzzle) const {
    // Of one spec's builds, only those that have run on the case count. A version is the same on
    // every case.
    std::vector<int> solvers = all.solvers;
    std::erase_if(solvers, [&](int solver) {
      return !results.solvers()[solver].is_version() && results.RunsOf(solver, puzzle).empty();
    });
    // The best run is one that the latest judge scored, if there is any.
    const auto has_ranked_run = [&](int solver) {
      return !results.solvers()[solver].has_other_judge && !results.RunsOf(solver, puzzle).empty();
    };
    if (!strategy_.empty()) {
      SHUNT_ASSIGN_OR_RETURN(const int solver, FindSolver(results, strategy_, solvers));
      solvers = {solver};
    } else if (std::ranges::any_of(solvers, has_ranked_run)) {
      std::erase_if(solvers, std::not_fn(has_ranked_run));
    }
    lab::CaseScale scale(results);
    std::optional<Choice> best;
    for (const int solver : solvers) {
      for (const io::Measurement* run : results.RunsOf(solver, puzzle)) {
        if (run->repeat != repeat_.value_or(run->repeat)) continue;
        scale.Add(*run);
        // Of equal runs, the latest build's is taken.
        if (scale.FigureOf(*run) == scale.best()) best = {solver, run};
      }
    }
    if (!best)
      return absl::NotFoundError(absl::StrCat(strategy_.empty() ? "the folder" : strategy_,
                                              " has no such run on ",
                                              results.cases()[puzzle].name));
    return *best;
  }

  std::string folder_;
  std::string case_;
  std::string strategy_;
  std::optional<int> repeat_;
  bool input_ = false;
  bool answer_ = false;
  bool errors_ = false;
  std::string page_;
};

}  // namespace

std::unique_ptr<Command> ShowCommand() { return std::make_unique<Show>(); }

}  // namespace shunt::cli
