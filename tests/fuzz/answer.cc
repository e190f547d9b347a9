// Any answer, to either game, is judged and replayed alike.

#include <cstdlib>
#include <string>

#include "tools/games/registry.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using shunt::io::Text;
  const absl::StatusOr<Text> answer = Text::Decode("fuzz", std::string(data, data + size));
  if (!answer.ok()) return 0;
  for (const char* text :
       {"0001\n1230\n2312\n3123\n1D 0313 1222\n4DL 0313", "4\n1200\n0120\n0000\n0000"}) {
    const auto puzzle = shunt::games::ReadCase(Text::Decode("puzzle", text).value()).value().puzzle;
    const shunt::io::Replay replay = puzzle->Replay(*answer);
    if (replay.valid != puzzle->Verify(*answer).fault.ok() || ToTerminal(replay, true).empty())
      std::abort();
  }
  return 0;
}
