#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/search/status_macros.h"
#include "io/json.h"
#include "io/writing.h"
#include "tools/cli/commands.h"
#include "tools/games/registry.h"

namespace shunt::cli {
namespace {

using io::Json;
using strategies::Parameter;

Json ToJson(const Parameter& parameter) {
  const auto value = [&](double number) { return Json::parse(FormatValue(parameter, number)); };
  return {{"name", std::string(parameter.name)},  {"type", std::string(TypeName(parameter))},
          {"default", value(parameter.fallback)}, {"min", value(parameter.min)},
          {"max", value(parameter.max)},          {"help", std::string(parameter.help)}};
}

std::string ListAsJson() {
  Json list = Json::array();
  for (const games::Game* game : games::AllGames()) {
    for (const strategies::Strategy* strategy : game->catalogue()) {
      Json parameters = Json::array();
      for (const Parameter& parameter : strategy->parameters) {
        if (!parameter.retired()) parameters.push_back(ToJson(parameter));
      }
      list.push_back({{"game", std::string(game->name())},
                      {"name", std::string(strategy->name)},
                      {"summary", std::string(strategy->summary)},
                      {"parameters", parameters}});
    }
  }
  return io::ToLine({{"strategies", list}});
}

std::string ListAsText() {
  std::string text;
  for (const games::Game* game : games::AllGames()) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", game->name(), "\n");
    for (const strategies::Strategy* strategy : game->catalogue()) {
      absl::StrAppendFormat(&text, "  %-8s%s\n", strategy->name, strategy->summary);
      for (const Parameter& parameter : strategy->parameters) {
        if (parameter.retired()) continue;
        absl::StrAppendFormat(&text, "          %s (%s)\n              %s\n", parameter.name,
                              DescribeValues(parameter), parameter.help);
      }
    }
  }
  return text;
}

class Strategies final : public Command {
 public:
  Help help() const override {
    return {"strategies", "List each game's strategies and their parameters.",
            "  shunt strategies\n"
            "  shunt strategies --json"};
  }

  void Declare(Flags& flags) override { flags.Switch("--json", json_, "Print the list as JSON."); }

  absl::StatusOr<Exit> Run() override {
    SHUNT_RETURN_IF_ERROR(io::WriteFile("-", json_ ? ListAsJson() : ListAsText()));
    return Exit::kDone;
  }

 private:
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> StrategiesCommand() { return std::make_unique<Strategies>(); }

}  // namespace shunt::cli
