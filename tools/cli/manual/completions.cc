// Writes the shell completions from the commands' flags.

#include <set>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "tools/cli/manual/manual.h"
#include "tools/games/registry.h"

namespace shunt::cli {
namespace {

// The words that the flag's value may be, or nothing if there is no list of them.
std::string Choices(const Declaration& flag) {
  if (absl::StrContains(flag.kind, '|')) return absl::StrReplaceAll(flag.kind, {{"|", " "}});
  std::set<absl::string_view> names;
  if (flag.kind == "FEATURE") {
    for (const games::Game* game : games::AllGames()) {
      const io::Text sample = io::Text::Decode("sample", game->Generate(1, {}).value()).value();
      for (const games::Feature& feature : game->Read(sample).value()->Features())
        names.insert(feature.name);
    }
    return absl::StrJoin(names, " ");
  }
  for (const games::Game* game : games::AllGames()) {
    for (const strategies::Strategy* strategy : game->catalogue()) names.insert(strategy->name);
  }
  return flag.kind.ends_with("SPEC") ? absl::StrJoin(names, " ") : "";
}

std::string CommandNames(const Manual& manual) {
  return absl::StrJoin(manual, " ", [](std::string* out, const Entry& entry) {
    absl::StrAppend(out, entry.help.name);
  });
}

// Within single quotes, as a part of one of the specs that _arguments takes.
std::string ForZsh(absl::string_view text) {
  return absl::StrReplaceAll(
      text, {{"'", "'\\''"}, {"[", "\\["}, {"]", "\\]"}, {":", "\\:"}, {"\n", " "}});
}

std::string ZshSpecs(const Declaration& flag) {
  const std::string choices = Choices(flag);
  const std::string value = flag.kind.empty()
                                ? ""
                                : absl::StrCat(":", ForZsh(flag.kind), ":",
                                               choices.empty() ? "_files" : "(" + choices + ")");
  std::string specs;
  for (const std::string& name : flag.names) {
    absl::StrAppend(&specs, " \\\n    '", flag.many ? "*" : "",
                    flag.positional() ? "" : name + "[" + ForZsh(flag.help) + "]", value, "'");
  }
  return specs;
}

}  // namespace

std::string BashCompletion(const Manual& manual) {
  std::string cases;
  const auto offer = [&](absl::string_view pattern, absl::string_view words) {
    absl::StrAppend(&cases, "    ", pattern, ") words='", words, "' ;;\n");
  };
  for (const Entry& entry : manual) {
    const absl::string_view command = entry.help.name;
    std::string names;
    for (const Declaration& flag : entry.flags) {
      if (!flag.positional()) absl::StrAppend(&names, absl::StrJoin(flag.names, " "), " ");
    }
    offer(absl::StrCat(command, ",*,-*"), names);
    for (const Declaration& flag : entry.flags) {
      for (const std::string& name : flag.names) {
        const absl::string_view previous = flag.positional() ? command : name;
        if (!Choices(flag).empty())
          offer(absl::StrCat(command, ",", previous, ",*"), Choices(flag));
      }
    }
  }
  return absl::Substitute(R"sh(_shunt() {
  local command=$${COMP_WORDS[1]} word=$$2 previous=$$3 words=
  ((COMP_CWORD > 1)) || command=
  case $$command,$$previous,$$word in
    ,*) words='--help --version help $0' ;;
    help,help,*) words='$0' ;;
$1  esac
  mapfile -t COMPREPLY < <(compgen -W "$$words" -- "$$word" | sort)
}

complete -o default -F _shunt shunt
)sh",
                          CommandNames(manual), cases);
}

std::string ZshCompletion(const Manual& manual) {
  std::string commands;
  std::string cases;
  for (const Entry& entry : manual) {
    absl::StrAppend(&commands, "  '", entry.help.name, ":", ForZsh(entry.help.summary), "'\n");
    absl::StrAppend(&cases, "  ", entry.help.name, ") _arguments");
    for (const Declaration& flag : entry.flags) cases += ZshSpecs(flag);
    cases += " ;;\n";
  }
  return absl::Substitute(R"sh(#compdef shunt

local -a choices=(
$0)
if ((CURRENT == 2)) || [[ $$words[2] == help ]]; then
  _describe command choices
  return
fi
shift words
((CURRENT--))
case $$words[1] in
$1esac
)sh",
                          commands, cases);
}

}  // namespace shunt::cli
