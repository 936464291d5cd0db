#include "testbench/fp/lane.h"

#include <Vweft_fpu_bench.h>
#include <fmt/core.h>

#include <limits>
#include <stdexcept>

#include "testbench/fp/reference.h"

namespace weft::fp {
namespace {

std::string describe(const Request& request) {
  const auto& [control, active, operands] = request;
  return fmt::format(
      "op {} FP{} rm {} negate {:03b} widen {:03b} {}int{} active {:02b} "
      "a {:016x} b {:016x} c {:016x}",
      static_cast<int>(control.op), control.format().bits(), static_cast<int>(control.rounding),
      control.negate, control.widen, control.int_signed ? "" : "u", control.int_bits(), active,
      operands[0], operands[1], operands[2]);
}

Result expected(const Request& request, int elements) {
  const auto [a, b, c] = request.operands;
  Result all;
  for (int i = 0; i < elements; ++i) {
    const int shift = 32 * i;
    const Result one = reference(request.control, {a >> shift, b >> shift, c >> shift});
    all.value |= one.value << shift;
    if ((request.active >> i & 1) != 0) all.flags |= one.flags;
  }
  return all;
}

}  // namespace

Lane::Lane(uint64_t seed) : context_(std::make_unique<VerilatedContext>()), noise_(seed) {
  context_->randReset(2);
  context_->randSeed(noise_.between(1, 1 << 30));
  model_ = std::make_unique<Vweft_fpu_bench>(context_.get());
  reset();
}

Lane::~Lane() { model_->final(); }

void Lane::issue(const Request& request) {
  drive(request, true);
  const int latency = model_->latency_o;
  const int interval = model_->interval_o;
  if (due_.contains(cycle_ + latency) || (interval != 0 && cycle_ < divider_free_)) {
    idle();
    issue(request);
    return;
  }
  if (interval != 0) divider_free_ = cycle_ + interval;
  due_[cycle_ + latency] = request;
  tick();
}

void Lane::idle() {
  const Control control = noise_.control(static_cast<Op>(noise_.between(0, op_count - 1)));
  drive({control, 0b11, {noise_.bits(), noise_.bits(), noise_.bits()}}, false);
  tick();
}

void Lane::drain() {
  while (!due_.empty()) idle();
}

void Lane::reset() {
  due_.clear();
  divider_free_ = 0;
  model_->rst_ni = 0;
  idle();
  model_->rst_ni = 1;
}

bool Lane::objects_to(const Control& first, int distance, const Control& second) {
  constexpr int settling_cycles = 32;
  const int limit = context_->errorLimit();
  context_->errorLimit(std::numeric_limits<int>::max());
  for (int i = 0; i < distance + settling_cycles; ++i) {
    drive({i == 0 ? first : second}, i == 0 || i == distance);
    model_->clk_i = 1;
    model_->eval();
  }
  const bool fired = context_->errorCount() > 0;
  context_->errorCount(0);
  context_->errorLimit(limit);
  return fired;
}

void Lane::drive(const Request& request, bool valid) {
  const Control& control = request.control;
  model_->clk_i = 0;
  model_->valid_i = valid;
  model_->op_i = static_cast<uint8_t>(control.op);
  model_->is_double_i = control.is_double;
  model_->rm_i = static_cast<uint8_t>(control.rounding);
  model_->negate_i = control.negate;
  model_->widen_i = control.widen;
  model_->int_size_i = control.int_size;
  model_->int_signed_i = control.int_signed;
  model_->active_i = request.active;
  model_->a_i = request.operands[0];
  model_->b_i = request.operands[1];
  model_->c_i = request.operands[2];
  model_->eval();
}

void Lane::tick() {
  model_->clk_i = 1;
  model_->eval();
  const auto due = due_.extract(++cycle_);
  for (const bool packed : {false, true}) check(packed, due ? &due.mapped() : nullptr);
  if (due) ++results_;
}

void Lane::check(bool packed, const Request* request) {
  const bool valid = model_->valid_o[packed] != 0;
  Result got{model_->result_o[packed], model_->flags_o[packed]};
  Result want;
  if (request != nullptr) {
    const int elements = packed && request->control.is_packed() ? 2 : 1;
    want = expected(*request, elements);
    got.value &= low_ones(elements * request->control.result_bits());
    last_ = got;
  }
  if (valid != (request != nullptr) || got.value != want.value || got.flags != want.flags) {
    throw std::runtime_error(
        fmt::format("cycle {}, Packed = {:d}, {}: got {:016x} flags {:05b} valid {:d}, want "
                    "{:016x} flags {:05b}",
                    cycle_, packed, request != nullptr ? describe(*request) : "idle", got.value,
                    got.flags, valid, want.value, want.flags));
  }
}

}  // namespace weft::fp
