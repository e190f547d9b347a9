// Any puzzle that reads must read the same once it is written out, and must get a verified answer.

#include <cstdlib>
#include <string>

#include "tools/games/registry.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using shunt::io::Text;
  namespace games = shunt::games;
  const absl::StatusOr<Text> text = Text::Decode("fuzz", std::string(data, data + size));
  if (!text.ok()) return 0;
  games::ReadCase(*text).IgnoreError();
  for (const games::Game* game : games::AllGames()) {
    const absl::StatusOr<games::OpenCase> input = games::ReadCase(*text, game);
    std::string bytes(data, data + size);
    if (const auto plain = game->ReadPlain(bytes);
        plain && plain->Format() != input.value().puzzle->Format())
      std::abort();
    if (game->IsWhole(*text) && !game->Recognises(*text)) std::abort();
    if (!input.ok()) continue;
    const std::string clean = input->puzzle->Format();
    if (games::ReadCase(Text::Decode("clean", clean).value()).value().puzzle->Format() != clean)
      std::abort();
    shunt::search::Budget budget({.work = 20});
    const games::Solution solution = input->puzzle->Solve({game->catalogue().front()}, {budget},
                                                          shunt::search::Clock::now(), nullptr);
    if (solution.status == games::Status::kError) std::abort();
    const absl::StatusOr<Text> answer = Text::Decode("answer", solution.answer);
    if (solution.moves && !input->puzzle->Verify(answer.value()).fault.ok()) std::abort();
  }
  return 0;
}
