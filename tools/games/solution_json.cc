#include "tools/games/solution_json.h"

namespace shunt::games {

void AddToJson(const Solution& solution, io::Json& json) {
  json["status"] = std::string(NameOf(solution.status));
  json["moves"] = io::OrNull(solution.moves);
  json["lower_bound"] = solution.lower_bound;
  json["seconds"] = solution.seconds;
  json["search_seconds"] = solution.search_seconds;
  json["work"] = solution.work;
  if (!solution.message.empty()) json["message"] = solution.message;
  json["answer"] = solution.answer;
}

std::optional<Solution> SolutionFromJson(const std::string& line) {
  const io::Json json = io::Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!json.is_object()) return std::nullopt;
  Solution solution{.lower_bound = json.at("lower_bound"),
                    .seconds = json.at("seconds"),
                    .search_seconds = json.at("search_seconds"),
                    .work = json.at("work"),
                    .answer = json.at("answer"),
                    .message = json.value("message", "")};
  for (const Status status :
       {Status::kOptimal, Status::kFeasible, Status::kUnsolvable, Status::kNotFound}) {
    if (json.at("status") == std::string(NameOf(status))) solution.status = status;
  }
  if (json.at("moves").is_number()) solution.moves = json.at("moves").get<int>();
  return solution;
}

}  // namespace shunt::games
