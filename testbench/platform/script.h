// Values of boot_pc for stand_in_tile.sv.
#pragma once

#include <cstdint>

namespace weft::test::script {

constexpr uint64_t retire(uint64_t instructions) { return instructions << 4; }
inline constexpr uint64_t hang = retire(1) | 2;
inline constexpr uint64_t fail_assertion = retire(1000) | 4;

}  // namespace weft::test::script
