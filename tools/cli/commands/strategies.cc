// `shunt strategies`, which lists the strategies and their parameters.

#include <span>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "io/json.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/flags/shared_flags.h"
#include "tools/games/registry.h"

namespace shunt::cli {
namespace {

using io::Json;
using strategies::Parameter;
using Games = std::span<const games::Game* const>;

Json ToJson(const Parameter& parameter) {
  const auto value = [&](double number) { return Json::parse(FormatValue(parameter, number)); };
  return {{"name", std::string(parameter.name)},  {"type", std::string(TypeName(parameter))},
          {"default", value(parameter.fallback)}, {"min", value(parameter.min)},
          {"max", value(parameter.max)},          {"help", std::string(parameter.help)}};
}

std::string ListAsJson(Games listed) {
  Json list = Json::array();
  for (const games::Game* game : listed) {
    for (const strategies::Strategy* strategy : game->catalogue()) {
      Json parameters = Json::array();
      for (const Parameter& parameter : strategy->parameters) {
        parameters.push_back(ToJson(parameter));
      }
      list.push_back({{"game", std::string(game->name())},
                      {"name", std::string(strategy->name)},
                      {"summary", std::string(strategy->summary)},
                      {"parameters", parameters}});
    }
  }
  return io::ToLine({{"strategies", list}});
}

std::string ListAsText(Games listed) {
  std::string text;
  for (const games::Game* game : listed) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", game->name(), "\n");
    for (const strategies::Strategy* strategy : game->catalogue()) {
      absl::StrAppendFormat(&text, "  %-8s%s\n", strategy->name, strategy->summary);
      for (const Parameter& parameter : strategy->parameters) {
        const std::string base =
            strategy->base_of == nullptr || parameter.type != Parameter::Type::kReal
                ? ""
                : " times " + strategy->base_of(parameter);
        absl::StrAppendFormat(&text, "          %s (%s)%s\n              %s\n", parameter.name,
                              DescribeValues(parameter), base, parameter.help);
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
            "  shunt strategies piecemover --json"};
  }

  void Declare(Flags& flags) override {
    DeclareGame(flags, "game", game_, "List only this game's.");
    flags.Switch("--json", json_, "Print the list as JSON.");
  }

  absl::StatusOr<Exit> Run() override {
    const Games listed = game_ == nullptr ? Games(games::AllGames()) : Games(&game_, 1);
    SHUNT_RETURN_IF_ERROR(io::WriteFile("-", json_ ? ListAsJson(listed) : ListAsText(listed)));
    return Exit::kDone;
  }

 private:
  const games::Game* game_ = nullptr;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> StrategiesCommand() { return std::make_unique<Strategies>(); }

}  // namespace shunt::cli
