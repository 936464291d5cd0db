// A lane's multiplier: FpMul and FpMulAdd on one FP64 or two FP32 a cycle.
module weft_fma
  import weft_fp_pkg::*;
  import weft_fp_stage_pkg::*;
#(
  // 0 drops the upper FP32.
  parameter bit Packed = 1'b1
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  // As for weft_fpu. Any operation but FpMulAdd multiplies.
  input  logic        valid_i,
  input  fp_control_t control_i,
  input  logic [1:0]  active_i,
  input  logic [63:0] a_i,
  input  logic [63:0] b_i,
  input  logic [63:0] c_i,

  // FmaLatency cycles later. Result and flags are zero when not valid.
  output logic        valid_o,
  output logic [63:0] result_o,
  output fp_flags_t   flags_o
);

  result_t low, high;

  weft_fma_pipe #(.Wide(1'b1)) low_pipe (
    .clk_i, .rst_ni, .valid_i, .control_i, .active_i(active_i[0]), .a_i, .b_i, .c_i,
    .valid_o, .result_o(low)
  );

  if (Packed) begin : g_high
    logic unused_valid;
    weft_fma_pipe #(.Wide(1'b0)) high_pipe (
      .clk_i, .rst_ni, .valid_i(valid_i && !control_i.is_double), .control_i,
      .active_i(active_i[1]), .a_i(a_i >> 32), .b_i(b_i >> 32), .c_i(c_i >> 32),
      .valid_o(unused_valid), .result_o(high)
    );
  end else begin : g_no_high
    logic unused_active;
    assign unused_active = active_i[1];
    assign high = '0;
  end

  assign result_o = low.value | high.value << 32;
  assign flags_o = low.flags | high.flags;

endmodule
