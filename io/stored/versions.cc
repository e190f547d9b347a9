#include "io/stored/versions.h"

#include <filesystem>

#include "engine/status_macros.h"
#include "io/json.h"
#include "io/stored/run_folder.h"
#include "io/writing.h"

namespace shunt::io {

absl::StatusOr<std::vector<Version>> ReadVersions(const std::string& folder) {
  const std::string path = std::filesystem::path(folder) / "versions.json";
  std::vector<Version> versions;
  if (std::error_code error; !std::filesystem::exists(path, error)) return versions;
  SHUNT_RETURN_IF_ERROR(ReadVersioned(path, kRunFolderFormat, [&](const Json& json) {
    for (const Json& entry : json.at("versions")) {
      versions.push_back({entry.at("name"), ToCount<int>(entry.at("number")), entry.at("command"),
                          entry.at("build"), entry.at("judge"), entry.at("date"),
                          entry.at("comment"), entry.at("commit"), entry.at("uncommitted"),
                          ToCount<int>(entry.at("shard_count")),
                          entry.at("shards").get<std::set<int>>()});
    }
  }));
  return versions;
}

absl::Status WriteVersions(const std::string& folder, const std::vector<Version>& versions) {
  Json entries = Json::array();
  for (const Version& version : versions) {
    entries.push_back({{"name", version.name},
                       {"number", version.number},
                       {"command", version.command},
                       {"build", version.build},
                       {"judge", version.judge},
                       {"date", version.date},
                       {"comment", version.comment},
                       {"commit", version.commit},
                       {"uncommitted", version.uncommitted},
                       {"shard_count", version.shard_count},
                       {"shards", version.shards}});
  }
  return WriteFile(std::filesystem::path(folder) / "versions.json",
                   ToLine({{"format", kRunFolderFormat}, {"versions", entries}}));
}

}  // namespace shunt::io
