// Run by the build: shunt_manual TEMPLATE FOLDER

#include <iostream>
#include <string>

#include "absl/strings/str_replace.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/manual/manual.h"

namespace shunt::cli {
namespace {

absl::Status WriteManual(const std::string& man_template, const std::string& folder) {
  Manual manual;
  for (const auto& command : WholeProgram().commands) {
    if (!command->help().summary.empty())
      manual.push_back({command->help(), DeclarationsOf(*command)});
  }
  SHUNT_ASSIGN_OR_RETURN(std::string page, io::ReadBytes(man_template));
  absl::StrReplaceAll({{"@COMMANDS@\n", ManCommands(manual)}, {"@VERSION@", SHUNT_VERSION}}, &page);
  SHUNT_RETURN_IF_ERROR(io::MakeFolder(folder));
  SHUNT_RETURN_IF_ERROR(io::WriteFile(folder + "/shunt.1", page));
  SHUNT_RETURN_IF_ERROR(io::WriteFile(folder + "/shunt.bash", BashCompletion(manual)));
  return io::WriteFile(folder + "/_shunt", ZshCompletion(manual));
}

}  // namespace
}  // namespace shunt::cli

int main(int argc, char** argv) {
  const absl::Status status = argc == 3
                                  ? shunt::cli::WriteManual(argv[1], argv[2])
                                  : absl::InvalidArgumentError("give a template and a folder");
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
