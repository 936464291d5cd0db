// One 64-bit IEEE 754 lane: an FP64 or two FP32 operations a cycle, at fixed latencies.
//
// It never stalls. The caller sees to it that no two results fall in one cycle and that divides
// and square roots keep their interval (weft_fp_pkg has both), and does all NaN-boxing.
module weft_fpu
  import weft_fp_pkg::*;
  import weft_fp_stage_pkg::*;
#(
  // 0 drops what only vectors need: the upper FP32 and the estimates.
  parameter bit Packed = 1'b1
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  // From registers through at most two levels of logic, or from result_o.
  input  logic        valid_i,
  input  fp_control_t control_i,
  // Bit 0: the FP64 or the low FP32; bit 1: the upper FP32. An inactive half raises no flag.
  input  logic [1:0]  active_i,
  input  logic [63:0] a_i,
  input  logic [63:0] b_i,
  input  logic [63:0] c_i,

  // fp_latency() cycles later, one gate from registers. Result and flags are zero when not valid.
  output logic        valid_o,
  output logic [63:0] result_o,
  output fp_flags_t   flags_o
);

  logic start_short;
  assign start_short = valid_i && !uses_multiplier(control_i.op) && !uses_divider(control_i.op) &&
                       !(Packed && is_estimate(control_i.op));

  logic fma_valid;
  logic [63:0] fma_result;
  fp_flags_t fma_flags;

  weft_fma #(.Packed(Packed)) fma (
    .clk_i, .rst_ni, .valid_i(valid_i && uses_multiplier(control_i.op)), .control_i, .active_i,
    .a_i, .b_i, .c_i, .valid_o(fma_valid), .result_o(fma_result), .flags_o(fma_flags)
  );

  logic quotient_valid, estimate_valid;
  unrounded_t quotient, estimate;

  weft_fp_divider divider (
    .clk_i, .rst_ni, .valid_i(valid_i && uses_divider(control_i.op)),
    .sqrt_i(control_i.op == FpSqrt), .is_double_i(control_i.is_double), .rm_i(control_i.rm),
    .active_i(active_i[0]), .a_i, .b_i, .valid_o(quotient_valid), .quotient_o(quotient)
  );

  logic short_valid;
  result_t low, high;

  weft_fp_short_pipe #(.Wide(1'b1)) low_pipe (
    .clk_i, .rst_ni, .valid_i(start_short), .control_i, .active_i(active_i[0]), .a_i, .b_i,
    .borrow_i(quotient_valid || estimate_valid), .borrowed_i(estimate_valid ? estimate : quotient),
    .valid_o(short_valid), .result_o(low)
  );

  if (Packed) begin : g_vector
    logic unused_valid;
    weft_fp_short_pipe #(.Wide(1'b0)) high_pipe (
      .clk_i, .rst_ni,
      .valid_i(start_short && !control_i.is_double && !is_conversion(control_i.op)), .control_i,
      .active_i(active_i[1]), .a_i(a_i >> 32), .b_i(b_i >> 32),
      .borrow_i(1'b0), .borrowed_i('0), .valid_o(unused_valid), .result_o(high)
    );
    weft_fp_estimate estimator (
      .clk_i, .rst_ni, .valid_i(valid_i && is_estimate(control_i.op)),
      .sqrt_i(control_i.op == FpRsqrt7), .is_double_i(control_i.is_double), .rm_i(control_i.rm),
      .active_i(active_i[0]), .a_i, .valid_o(estimate_valid), .estimate_o(estimate)
    );
  end else begin : g_scalar
    assign {high, estimate_valid, estimate} = '0;
  end

  assign valid_o = fma_valid || short_valid;
  assign result_o = fma_result | low.value | high.value << 32;
  assign flags_o = fma_flags | low.flags | high.flags;

  always_ff @(posedge clk_i) begin
    if (rst_ni) assert (!(fma_valid && short_valid)) else $error("two results in one cycle");
  end

endmodule
