// Seven-bit estimates of the reciprocal and the reciprocal square root, as RVV defines them.
//
// The result is exact in its format, so the short path's rounder only has overflow to deal with.
module weft_fp_estimate
  import weft_fp_pkg::*;
  import weft_fp_stage_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        valid_i,
  input  logic        sqrt_i,
  input  logic        is_double_i,
  input  logic [2:0]  rm_i,
  input  logic        active_i,
  input  logic [63:0] a_i,

  // From registers, a cycle before ShortLatency is up.
  output logic        valid_o,
  output unrounded_t  estimate_o
);

  // An entry is the function at the middle of its interval, doubled and rounded to seven fraction
  // bits. The first 128 are 1/x on [1, 2); then come 1/sqrt(x) on [2, 4) and on [1, 2), 64 each.
  function automatic logic [255:0][6:0] make_table();
    logic [255:0][6:0] entries;
    for (int i = 0; i < 256; i++) begin
      int middle = i < 128 ? 257 + 2 * i : (129 + 2 * (i % 64)) * (i < 192 ? 2 : 1);
      int value = 128;
      // The largest value that, less a half, is not above the function.
      for (int step = 64; step > 0; step /= 2) begin
        int odd = 2 * (value + step) - 1;
        if (i < 128 ? odd * middle <= 1 << 17 : odd * odd * middle <= 1 << 25) value += step;
      end
      entries[i] = 7'(value);
    end
    return entries;
  endfunction

  localparam logic [255:0][6:0] Table = make_table();

  logic [2:1]         valid_q;
  logic               sqrt1_q, sqrt2_q, sign1_q, sign2_q, zero1_q, zero2_q;
  outcome_t           outcome1_q, outcome2_q;
  logic [52:0]        significand1_q;
  logic [10:0]        exponent1_q;
  logic [5:0]         zeros1_q;
  logic [6:0]         fraction2_q;
  logic signed [12:0] exponent2_q;

  always_ff @(posedge clk_i) begin
    {valid_o, valid_q} <= rst_ni ? {valid_q, valid_i} : '0;

    if (valid_i) begin
      automatic operand_t a = unpack(a_i, is_double_i);
      automatic logic     negative = sqrt_i && a.sign && !a.kind.zero && !a.kind.nan;
      outcome1_q <= '{
          is_double: is_double_i,
          rm: rm_i,
          active: active_i,
          nan: a.kind.nan || negative,
          infinite: a.kind.zero,
          verbatim: 1'b0,
          invalid: a.kind.signalling || negative,
          divide_by_zero: a.kind.zero
      };
      {sqrt1_q, sign1_q, zero1_q} <= {sqrt_i, a.sign, a.kind.infinite};
      {significand1_q, exponent1_q} <= {a.significand, a.exponent};
      zeros1_q <= leading_zeros({a.significand, 11'b0});
    end

    if (valid_q[1]) begin
      fraction2_q <= 7'(53'(significand1_q << zeros1_q) >> 45);
      exponent2_q <= 13'(exponent1_q) - 13'(zeros1_q);
      {outcome2_q, sqrt2_q, sign2_q, zero2_q} <= {outcome1_q, sqrt1_q, sign1_q, zero1_q};
    end

    if (valid_q[2]) begin
      automatic logic signed [12:0] one = 13'(bias(outcome2_q.is_double));
      automatic logic signed [12:0] exponent =
          sqrt2_q ? (one + one + one - 13'sd1 - exponent2_q) >>> 1
                  : one + one - 13'sd1 - exponent2_q;
      automatic logic [7:0] entry =
          sqrt2_q ? {1'b1, exponent2_q[0], fraction2_q[6:1]} : {1'b0, fraction2_q};
      // The reciprocal of the largest numbers is subnormal by one or two places.
      automatic logic [1:0] shift = exponent < 0 ? 2'd2 : exponent == 0 ? 2'd1 : 2'd0;
      estimate_o <= '{
          outcome: outcome2_q,
          sign: sign2_q,
          exponent: exponent[11:0],
          significand: zero2_q ? '0 : {{1'b1, Table[entry], 2'b0} >> shift, 46'b0}
      };
    end
  end

endmodule
