#pragma once

#include <string>

#include "gmock/gmock.h"
#include "io/json.h"
#include "tests/support/process.h"
#include "tests/support/run_logs.h"

namespace shunt::test {

// Runs the real program's experiments in a folder of their own.
class LabFixture : public testing::Test {
 protected:
  // The JSON of a command that must succeed.
  io::Json JsonOf(const std::string& command) const {
    const Finished run = folder.Shell(command + " --json");
    EXPECT_EQ(run.exit, 0) << command << "\n" << run.err;
    return io::Json::parse(run.out);
  }

  io::Json LeaderOf(const std::string& command) const { return JsonOf(command)["strategies"][0]; }

  // The error of a command that must fail as bad input.
  std::string Refusal(const std::string& command) const {
    const Finished run = folder.Shell(command);
    EXPECT_EQ(run.exit, 2) << command;
    return run.err;
  }

  Folder folder;
};

// A problem with no input, whose solver says its own score.
inline const std::string kSeedsOnly = "shunt compare --game custom --maximise --out runs ";

}  // namespace shunt::test
