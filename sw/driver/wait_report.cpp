#include "wait_report.h"

#include <fmt/format.h>

#include <array>

#include "sw/runtime/tree.h"
#include "weft/neighbour.h"
#include "weft/overview.h"

namespace weft {
namespace {

std::string describe_queue(unsigned owner, unsigned side, bool stores, const Config& config) {
  constexpr std::array names{"north", "east", "south", "west"};
  if (stores) return fmt::format("room in tile {}'s queue from the {}", owner, names[side]);
  const auto feeder = neighbour_of(owner, side, config.mesh_x, config.mesh_y);
  return fmt::format(
      "a word in tile {}'s queue from the {}, {}", owner, names[side],
      feeder ? fmt::format("which tile {} feeds", *feeder) : "where there is no tile");
}

}  // namespace

std::string describe_wait(uint64_t waits_for, const Config& config, const Program& program) {
  const bool stores = (waits_for & 1) != 0;
  const uint32_t offset = waits_for & ~uint64_t{1};
  const unsigned owner = tile_of(config, waits_for).value_or(0);
  if (offset >= memory_base) {
    const bool for_empty = stores && weft_view_of(waits_for) == WEFT_VIEW_TAKE;
    return fmt::format("the word at {} in tile {} to be {}", program.describe_data(offset), owner,
                       for_empty ? "empty" : "full");
  }
  const unsigned word = (offset - WEFT_SYNC_PAGE) / 8;
  if (word >= WEFT_SYNC_QUEUES) return describe_queue(owner, word % 4, stores, config);
  const int semaphore = static_cast<int>(word) - WEFT_SYNC_SEMAPHORES;
  const int level = semaphore - WEFT_SYNC_RESERVED;
  if (level < 0 || level >= TreeLevels)
    return fmt::format("semaphore {} of tile {}", semaphore, owner);
  return fmt::format("tile {} in a barrier, broadcast, reduction or parallel loop",
                     across_edge(static_cast<int>(owner), level));
}

}  // namespace weft
