#include "systemc/mesh/network.h"

#include <bit>

#include "sw/runtime/include/weft/far.h"
#include "weft/neighbour.h"

namespace weft::mesh {

Flit Network::Buffer::pop(Cycle now) {
  const Flit flit = front();
  head_ = (head_ + 1) % credits;
  --size_;
  freed_ = {now + 2, freed_[0]};
  return flit;
}

Network::Network(unsigned columns, unsigned rows)
    : routers_(columns * rows), loads_(routers_.size()), exits_(routers_.size() + 1) {
  for (unsigned tile = 0; tile < routers_.size(); ++tile) {
    Router& router = routers_[tile];
    router.x = tile % columns;
    router.y = tile / columns;
    for (unsigned side = 0; side < 4; ++side) {
      if (const auto neighbour = neighbour_of(tile, side, columns, rows)) {
        router.outputs[side] = {&routers_[*neighbour].inputs[(side + 2) % 4], &loads_[*neighbour]};
      }
    }
    router.outputs[tile_port].buffer = &exits_[tile];
  }
  routers_.front().outputs[WEFT_NORTH].buffer = &exits_.back();
}

Network::Buffer& Network::entry(unsigned end) {
  return end == outside() ? routers_.front().inputs[WEFT_NORTH] : routers_[end].inputs[tile_port];
}

void Network::send(unsigned end, const Flit& flit, Cycle now) {
  entry(end).push(flit, now);
  ++loads_[end == outside() ? 0 : end];
  ++flits_;
}

Flit Network::take(unsigned end, Cycle now) {
  --flits_;
  return exits_[end].pop(now);
}

unsigned Network::way(const Router& router, unsigned to) const {
  const Router& goal = routers_[to == outside() ? 0 : to];
  if (goal.x != router.x) return goal.x > router.x ? WEFT_EAST : WEFT_WEST;
  if (goal.y != router.y) return goal.y > router.y ? WEFT_SOUTH : WEFT_NORTH;
  return to == outside() ? unsigned{WEFT_NORTH} : tile_port;
}

// Every flit of a packet names its end, so those behind the head ask for the output that it holds.
void Network::route(Router& router, unsigned& load, Cycle now) {
  std::array<unsigned, ports> wanting{};
  unsigned wanted = 0;
  for (unsigned input = 0; input < ports; ++input) {
    if (!router.inputs[input].ready(now)) continue;
    const unsigned output = way(router, router.inputs[input].front().to);
    wanting[output] |= 1U << input;
    wanted |= 1U << output;
  }
  for (; wanted != 0; wanted &= wanted - 1) {
    Output& output = router.outputs[std::countr_zero(wanted)];
    const unsigned all = wanting[std::countr_zero(wanted)];
    const unsigned later = all & ~1U << output.owner;
    const unsigned first = output.in_packet ? all & 1U << output.owner : later != 0 ? later : all;
    if (first == 0 || !output.buffer->has_room(now)) continue;
    output.owner = std::countr_zero(first);
    const Flit flit = router.inputs[output.owner].pop(now);
    output.in_packet = !flit.last;
    output.buffer->push(flit, now);
    --load;
    if (output.load != nullptr) ++*output.load;
  }
}

void Network::step(Cycle now) {
  if (empty()) return;
  for (unsigned tile = 0; tile < routers_.size(); ++tile) {
    if (loads_[tile] != 0) route(routers_[tile], loads_[tile], now);
  }
}

}  // namespace weft::mesh
