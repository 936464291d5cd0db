#include "systemc/model/parameters.h"

#include <algorithm>

#include "weft/automatic.h"

namespace weft::model {
namespace {

// Enough for the longest pipeline.
unsigned rows_in_flight(const Config& c) {
  const unsigned stages =
      std::max({c.add_latency, c.multiply_latency, c.fma_latency, c.integer_latency + 2,
                c.load_latency, c.register_latency, c.divide_latency / c.divide_interval});
  return std::max(16U, c.register_latency + stages + 5);
}

Config settled(const Config& config) {
  config.validate();
  return without_auto(config);
}

}  // namespace

Parameters::Parameters(const Config& config)
    : Config(settled(config)),
      row_bits(std::countr_zero(8 * lanes)),
      register_bits(std::countr_zero(vlen / 64 / lanes)),
      read_latency(std::max(register_latency, 1U) - 1),
      forwarded(std::clamp(register_latency, 2U, 4U) - 2),
      result_rows(rows_in_flight(config)),
      fp_slots(vector_slots(config, true)),
      other_slots(vector_slots(config, false)),
      one_memory_unit(ports == 1 && queue != 0),
      shared_fpu(scalar_fpu == ScalarFpu::Shared) {}

FpOperation Parameters::fp(FpKind kind, bool is_double) const {
  const auto operation = [](unsigned latency, unsigned divider, unsigned multiplier) {
    return FpOperation{static_cast<uint8_t>(latency), static_cast<uint8_t>(divider),
                       static_cast<uint8_t>(multiplier)};
  };
  const unsigned multiplier = is_double ? multiply_interval : 1;
  switch (kind) {
    case FpKind::Add: return operation(add_latency, 0, 0);
    case FpKind::Multiply: return operation(multiply_latency, 0, multiplier);
    case FpKind::MultiplyAdd: return operation(fma_latency, 0, multiplier);
    case FpKind::Divide: break;
  }
  // FP32 takes half the steps.
  const unsigned saved = is_double ? 0 : std::min(divide_interval, divide_latency) / 2;
  return operation(divide_latency - saved, divide_interval - saved, 0);
}

}  // namespace weft::model
