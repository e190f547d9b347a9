#include "engine/piecemover/route_finder.h"

#include <algorithm>
#include <cassert>
#include <cstring>

namespace shunt::piecemover {
namespace {

constexpr int kFinestMoveCost = 20;
constexpr int kMaxLegCost = 255 - kOutOfReach - kFinestMoveCost;
constexpr int kNoiseBytes = 8192;
constexpr int kLegStride = 7;  // Between the leg costs of one phase and the next.
constexpr int kLegCosts = kMaxPhases * kLegStride + kMaxSize;

}  // namespace

RouteFinder::RouteFinder(SweepKernel kernel)
    : kernel_(kernel), noise_(kNoiseBytes + kLegCosts), leg_costs_(kLegCosts) {
  search::Random random(0);
  for (uint8_t& byte : noise_) byte = static_cast<uint8_t>(random.Bits());
}

void RouteFinder::DrawLegCosts(search::Random& random) {
  const auto spread =
      static_cast<uint16_t>(std::min(request_.noise * move_cost_ + 1, kMaxLegCost / 2.0));
  const auto least = static_cast<uint8_t>(
      std::min<int>(request_.leg_cost * move_cost_ + random.Unit(), kMaxLegCost - spread));
  const uint8_t* noise = &noise_[random.Below(kNoiseBytes)];
  const int needed = request_.period.last * kLegStride +
                     std::max(request_.window.lines(0).length(), request_.window.lines(1).length());
  std::transform(noise, noise + needed, leg_costs_.data(), [=](uint8_t byte) {
    return static_cast<uint8_t>(least + (static_cast<uint16_t>(byte * spread) >> 8));
  });
}

void RouteFinder::Search(const PhasePlan& plan, const Request& request, search::Random& random) {
  request_ = request;
  const double range = kMovesSaved + std::max(request.reach, 0.0) + 2 + UsualLegCosts();
  move_cost_ = std::clamp(static_cast<int>(kOutOfReach / range), 1, kFinestMoveCost);
  DrawLegCosts(random);

  const auto [first, last] = request.period;
  const Window& window = request.window;
  const int layer_bytes =
      PadToBlocks(window.lines(0).length()) * PadToBlocks(window.lines(1).length());
  layer_lines_ = layer_bytes / static_cast<int>(sizeof(CacheLine));
  costs_.resize(std::max<size_t>(costs_.size(), (last - first + 1) * layer_lines_));
  uint8_t* costs = costs_.front().bytes.data();
  std::memset(costs, kOutOfReach, layer_bytes);
  costs[Cost(first, request.start) - costs] = free_cost();

  int depth = plan.colours() > 1 ? 3 : 0;
  while (depth > 0 && depth < std::min(request.depth, 15)) depth = 2 * depth + 1;
  for (int phase = first; phase < last; ++phase, costs += layer_bytes) {
    const Range positions = window.positions(phase);
    const Range lines = window.lines(phase);
    const PhasePlan::Planes planes = plan.planes(phase, request.colour);
    const int corner = plan.IndexOf({positions.low, lines.low});
    kernel_.run({.planes = {planes.ends + corner, planes.flow + corner, planes.own_flow + corner},
                 .pitch = plan.pitch(),
                 .positions = positions.length(),
                 .lines = lines.length(),
                 .colour = request.colour,
                 .move_cost = static_cast<uint8_t>(move_cost_),
                 .leg_costs = &leg_costs_[phase * kLegStride],
                 .depth = depth,
                 .before = costs,
                 .after = costs + layer_bytes});
  }
}

// Does the sweep's sums again for one cell, to find a start that they came from.
int RouteFinder::StartOfLeg(const PhasePlan& plan, int phase, Spot end, int wanted) const {
  const PhasePlan::Planes planes = plan.planes(phase, request_.colour);
  const Range positions = request_.window.positions(phase);
  const uint8_t* costs = Cost(phase, end);
  const int last_cell = plan.IndexOf(end);
  const auto toll = [&](int cell) {
    return (planes.ends[cell] | planes.flow[cell]) == 0 ? move_cost_ : 0;
  };
  const auto starts_other = [&](int cell) {
    const Colour colour = planes.ends[cell] & 15;
    return static_cast<int>(colour != kEmpty) & static_cast<int>(colour != request_.colour);
  };
  const int lag = planes.flow[last_cell] - planes.own_flow[last_cell];
  const int leg = leg_costs_[phase * kLegStride + end.line - request_.window.lines(phase).low];
  // The side with the flow, or else the cheaper neighbour, is the likelier.
  const bool from_below =
      end.position == positions.high ||
      (end.position != positions.low &&
       (planes.flow[last_cell] != 0 ? planes.flow[last_cell] > 0
                                    : costs[-kBlockLines] <= costs[kBlockLines]));
  for (int step = from_below ? -1 : 1, sides = 2; sides > 0; step = -step, --sides) {
    int others_between = step < 0 ? lag - starts_other(last_cell) : -lag;
    int left = wanted + move_cost_ - leg - toll(last_cell);
    const int last_step = (step < 0 ? positions.low : positions.high) - end.position;
    for (int steps = 0; steps != last_step && (others_between | left) >= 0;) {
      steps += step;
      const int cell = last_cell + steps * plan.pitch();
      left -= toll(cell);
      if (((costs[steps * kBlockLines] - left) | others_between | (planes.ends[cell] & 15)) == 0 &&
          left < kOutOfReach) {
        return end.position + steps;
      }
      others_between -= starts_other(cell);
    }
  }
  assert(false);
  return end.position;
}

Route RouteFinder::RouteTo(const PhasePlan& plan, Spot end) const {
  Route route{{}, request_.colour};
  route.Put(request_.period.last, end);
  int wanted = *CostsFrom(end);
  for (int phase = request_.period.last - 1; phase >= request_.period.first; --phase) {
    end = end.Turned();
    const PhasePlan::Planes planes = plan.planes(phase, request_.colour);
    const int cell = plan.IndexOf(end);
    const int flow = planes.flow[cell];
    const int if_still = *Cost(phase, end);
    const bool stood_still = if_still - (flow != 0 ? move_cost_ : 0) == wanted &&
                             if_still < kOutOfReach &&
                             (planes.ends[cell] | (flow - planes.own_flow[cell])) == 0;
    if (!stood_still) end.position = StartOfLeg(plan, phase, end, wanted);
    wanted = stood_still ? if_still : *Cost(phase, end);
    route.turns[phase] = end.position;
  }
  return route;
}

}  // namespace shunt::piecemover
