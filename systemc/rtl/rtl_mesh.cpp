#include "systemc/rtl/rtl_mesh.h"

#include <algorithm>

#include "weft/neighbour.h"

namespace weft {

RtlMesh::RtlMesh(const Config& config, bool check, uint64_t seed)
    : Mesh(config), sites_(config.tiles()) {
  const unsigned columns = config.mesh_x, corner = weft_position(config.tiles() - 1, columns);
  sites_.front().memory.emplace(outside());
  for (unsigned index = 0; index < sites_.size(); ++index) {
    Site& site = sites_[index];
    for (unsigned side = 0; side < 4; ++side) {
      const auto neighbour = neighbour_of(index, side, columns, config.mesh_y);
      if (!neighbour) continue;
      for (const unsigned network : {0, 4}) {
        site.leaving[network + side] = &sites_[*neighbour].arriving[network + (side + 2) % 4];
      }
    }
    site.inputs.place = corner << 8 | weft_position(index, columns);

    const uint64_t own_seed = seed == 0 ? 0 : seed + index;
    auto tile =
        std::make_unique<RtlTile>(TilePins::create(own_seed), config, site, check, own_seed);
    site.tile = tile.get();
    add(std::move(tile));
  }
}

void RtlMesh::Site::deliver() {
  for (size_t i = 0; i < arriving.size(); ++i) {
    Link& link = arriving[i];
    if (!link.flits.empty()) {
      inputs.links[i] = link.flits.front();
      link.flits.pop_front();
    }
    inputs.links[i].credit = link.credits != 0;
    link.credits -= inputs.links[i].credit ? 1 : 0;
  }
}

void RtlMesh::Site::before_edge(TilePins& pins) {
  if (memory) memory->exchange(outputs, inputs);
  pins.drive_node(inputs);
  for (LinkWires& link : inputs.links) link.valid = link.credit = false;
}

void RtlMesh::Site::after_edge(const TilePins& pins) {
  pins.read_node(outputs);
  for (size_t i = 0; i < leaving.size(); ++i) {
    if (leaving[i] == nullptr) continue;
    if (outputs.links[i].valid) leaving[i]->flits.push_back(outputs.links[i]);
    leaving[i]->credits += outputs.links[i].credit ? 1 : 0;
  }
  refusals += outputs.refused ? 1 : 0;
}

uint64_t RtlMesh::advance(uint64_t /*limit*/) {
  bool changes = false;
  for (Site& site : sites_) site.deliver();
  for (unsigned index = 0; index < sites_.size(); ++index) {
    Site& site = sites_[index];
    site.tile->tick();
    pass_on_fault(index);
    changes |= site.tile->awake() && !site.outputs.waits;
  }
  if (changes) disturb(0);
  return 1;
}

void RtlMesh::disturb(unsigned /*tile*/) {
  for (Site& site : sites_) site.refusals = 0;
}

// A tile's first refusal may answer a request from before the last change, but its second cannot.
bool RtlMesh::stuck() const {
  return std::ranges::all_of(sites_, [](const Site& site) {
    return !site.outputs.busy &&
           (!site.tile->awake() || (site.outputs.waits && site.refusals >= 2));
  });
}

}  // namespace weft
