// Which tile of a mesh lies beside which.
#pragma once

#include <optional>

#include "sw/runtime/include/weft/far.h"

namespace weft {

// `side` is a weft_side. Empty at the mesh's edge.
constexpr std::optional<unsigned> neighbour_of(unsigned tile, unsigned side, unsigned columns,
                                               unsigned rows) {
  if (side == WEFT_NORTH && tile >= columns) return tile - columns;
  if (side == WEFT_EAST && (tile + 1) % columns != 0) return tile + 1;
  if (side == WEFT_SOUTH && tile + columns < columns * rows) return tile + columns;
  if (side == WEFT_WEST && tile % columns != 0) return tile - 1;
  return std::nullopt;
}

}  // namespace weft
