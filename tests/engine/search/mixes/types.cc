#include "tests/engine/search/mixes/types.h"

#include <utility>

namespace shunt::search::mixes {
namespace {

template <Members kHas>
Reply AskWith(const Request& request) {
  using Car = CarWith<kHas>;
  const auto reply_of = [&](const ResultOf<Car>& result) {
    const double unit = kHas.aim == Aim::kScore ? -request.view.unit : request.view.unit;
    Reply reply{result.end, {}, static_cast<double>(result.value) / unit, {}, result.statistics};
    if (result.answer) reply.route = {result.start, *result.answer};
    if (result.bound) reply.bound = static_cast<double>(*result.bound) / unit;
    return reply;
  };
  std::vector<Car> starts(request.view.world->starts.size());
  for (size_t number = 0; Car & start : starts) {
    start.view = &request.view;
    start.spot = request.view.world->starts[number++];
  }
  std::vector<Reply> heard;
  Hints<Car> hints{.on_answer = [&](const ResultOf<Car>& now) { heard.push_back(reply_of(now)); }};
  if (request.known) {
    hints.known = request.known->drives;
    hints.known_start = request.known->start;
  }
  Budget budget({.work = request.work});
  ResultOf<Car> result;
  if (request.method == Method::kBeam) result = SolveByBeam(starts, budget, request.beam, hints);
  if constexpr (Fits(kHas, Method::kAStar)) {
    if (request.method == Method::kAStar)
      result = SolveByAStar(starts, budget, request.a_star, hints);
  }
  if constexpr (Fits(kHas, Method::kIda)) {
    if (request.method == Method::kIda) result = SolveByIda(starts[0], budget, request.ida, hints);
  }
  Reply reply = reply_of(result);
  reply.heard = std::move(heard);
  return reply;
}

// By type.
constexpr auto kAskers = []<size_t... kNumbers>(std::index_sequence<kNumbers...>) {
  return std::array{&AskWith<kTypes[kNumbers]>...};
}
(std::make_index_sequence<kTypes.size()>());

}  // namespace

Reply Ask(size_t type, const Request& request) { return kAskers.at(type)(request); }

}  // namespace shunt::search::mixes
