// Coverage points for the kinds of fault that other vector cores shipped.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "weft/event.h"

namespace weft::fuzz {

// How often the events reach each point, by "kind: point". Every point is there, if only with 0.
std::map<std::string, uint64_t> count_hazards(std::span<const Event> events, unsigned vlen);

}  // namespace weft::fuzz
