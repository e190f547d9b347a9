#include "io/files.h"

#include <unistd.h>

#include <cstdlib>

#include "gtest/gtest.h"

namespace shunt::io {
namespace {

// /dev/null is root's, so root first becomes someone else.
[[noreturn]] void ReadAsAnotherUser() {
  constexpr uid_t kNobody = 65534;
  if (geteuid() == 0 && seteuid(kNobody) != 0) std::_Exit(2);
  std::_Exit(ReadBytes("/dev/null", 1).ok() ? 0 : 1);
}

TEST(FilesDeathTest, AFileThatSomeoneElseOwnsIsRead) {
  EXPECT_EXIT(ReadAsAnotherUser(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace shunt::io
