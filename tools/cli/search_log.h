// What `solve --verbose` writes to stderr while one puzzle is searched.

#pragma once

#include <optional>
#include <string>
#include <utility>

#include "engine/search/budget.h"
#include "tools/games/game.h"

namespace shunt::cli {

class SearchLog {
 public:
  // Each line has the path, and the time since the file was opened.
  SearchLog(std::string path, search::Clock::time_point opened)
      : path_(std::move(path)), opened_(opened) {}

  // Logs whatever differs from the progress before: the phase, the answer or the lower bound.
  void Note(const search::Progress& progress);

  // Logs the last answer and bound, if they are new, and why the search stopped.
  void Finish(const games::Solution& solution, const search::Budget& budget);

 private:
  void Write(absl::string_view event) const;

  std::string path_;
  search::Clock::time_point opened_;
  std::string phase_;
  std::optional<int> moves_;
  int lower_bound_ = 0;
};

}  // namespace shunt::cli
