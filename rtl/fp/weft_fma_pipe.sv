// One fused multiply-add a cycle, in seven stages.
//
// The sum is formed in a window that holds the product at a fixed place, with P = Precision:
//
//   | addend, unshifted: P | gap: 2 | product: 2P | 2 | sticky |
//
// The addend only ever shifts right. One that belongs further left stays at the top, where the
// product can do no more than steer rounding. Since the window's top is never below the addend's
// exponent, subnormal results need no right shift: normalization just stops early.
module weft_fma_pipe
  import weft_fp_pkg::*;
  import weft_fp_stage_pkg::*;
#(
  // 1: FP64 and FP32. 0: FP32 only.
  parameter bit Wide = 1'b1
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        valid_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the control word serves every unit
  input  fp_control_t control_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic        active_i,
  input  logic [63:0] a_i,
  input  logic [63:0] b_i,
  input  logic [63:0] c_i,

  // From registers, FmaLatency cycles later. The result is zero when not valid.
  output logic        valid_o,
  output result_t     result_o
);

  localparam int unsigned Precision = Wide ? 53 : 24;
  localparam int unsigned ProductBits = 2 * Precision;
  localparam int unsigned LowBits = ProductBits + 3;  // the product and all below it
  localparam int unsigned WindowBits = Precision + 2 + LowBits;
  localparam int unsigned ShiftBits = $clog2(WindowBits);
  localparam int unsigned ExponentBits = Wide ? 12 : 9;

  typedef logic [Precision-1:0] significand_t;
  typedef logic [WindowBits-1:0] window_t;
  typedef logic [ShiftBits-1:0] shift_t;
  typedef logic [ExponentBits-1:0] exponent_t;
  typedef logic signed [ExponentBits:0] signed_exponent_t;

  typedef struct packed {
    outcome_t outcome;
    logic     sign;      // the product's, until the sum's is known
    logic     subtract;
  } tag_t;

  // Bit n: stage n's registers hold an operation.
  logic [FmaLatency:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= rst_ni ? {valid_q[FmaLatency-1:1], valid_i} : '0;
  assign valid_o = valid_q[FmaLatency];

  // ---- 1: unpack ----

  typedef struct packed {
    logic      sign;
    kind_t     kind;
    exponent_t exponent;
  } head_t;

  head_t a1_q, b1_q, c1_q;
  significand_t a_significand1_q, b_significand1_q, c_significand1_q;
  logic [4:0] c_zeros1_q;
  logic [2:0] rm1_q;
  logic double1_q, active1_q, add1_q;

  function automatic logic [$bits(head_t)+Precision-1:0] load(logic [63:0] bits, logic widen,
                                                              logic negate);
    logic is_double = Wide && control_i.is_double;
    operand_t x = unpack(bits, is_double && !widen);
    exponent_t exponent = exponent_t'(x.exponent) + exponent_t'(is_double && widen ? Rebias : 0);
    return {x.sign ^ negate, x.kind, exponent, significand_t'(x.significand >> (53 - Precision))};
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      {a1_q, a_significand1_q} <= load(a_i, control_i.widen_a, control_i.negate_a);
      {b1_q, b_significand1_q} <= load(b_i, control_i.widen_b, 1'b0);
      {c1_q, c_significand1_q} <= load(c_i, control_i.widen_c, control_i.negate_c);
      if (control_i.op != FpMulAdd) begin
        c1_q.kind <= '{zero: 1'b1, default: 1'b0};
        c_significand1_q <= '0;
      end
      // The window needs an addend that is normal or has the least exponent. A widened subnormal
      // is neither. The factors may stay as they are.
      c_zeros1_q <= '0;
      if (Wide && control_i.is_double && control_i.widen_c && c_i[30:23] == 0) begin
        c_zeros1_q <= 5'(leading_zeros({1'b0, c_i[22:0], 40'b0}));
      end
      rm1_q <= control_i.rm;
      double1_q <= Wide && control_i.is_double;
      active1_q <= active_i;
      add1_q <= control_i.op == FpMulAdd;
    end
  end

  // ---- 2: partial products, one DSP each; special cases; the addend's place ----

  logic [107:0] diagonal2_q;
  logic [71:0] above2_q, below2_q;
  logic [35:0] far_above2_q, far_below2_q;
  significand_t addend2_q;
  shift_t shift2_q;
  exponent_t top2_q;  // the exponent of the window's top bit
  tag_t tag2_q;

  function automatic logic [35:0] partial(int i, int j);
    return 36'(18'(54'(a_significand1_q) >> 18 * i)) * 36'(18'(54'(b_significand1_q) >> 18 * j));
  endfunction

  function automatic tag_t classify();
    kind_t a = a1_q.kind, b = b1_q.kind;
    logic sign = a1_q.sign ^ b1_q.sign;
    logic subtract = add1_q && sign != c1_q.sign;
    logic infinite = (a.infinite || b.infinite) && !a.nan && !b.nan;
    logic undefined = infinite && (a.zero || b.zero || (c1_q.kind.infinite && subtract));
    return '{
        outcome: '{
            is_double: double1_q,
            rm: rm1_q,
            active: active1_q,
            nan: undefined || a.nan || b.nan || c1_q.kind.nan,
            infinite: infinite || c1_q.kind.infinite,
            invalid: undefined || a.signalling || b.signalling || c1_q.kind.signalling,
            default: 1'b0
        },
        sign: c1_q.kind.infinite ? c1_q.sign : sign,
        subtract: subtract
    };
  endfunction

  function automatic logic [ExponentBits+ShiftBits-1:0] place_addend();
    signed_exponent_t offset = signed_exponent_t'(Precision + 3 - (double1_q ? Bias64 : Bias32));
    signed_exponent_t top = {1'b0, a1_q.exponent} + {1'b0, b1_q.exponent} + offset;
    exponent_t addend = c1_q.kind.zero ? 1 : c1_q.exponent - exponent_t'(c_zeros1_q);
    signed_exponent_t distance = top - {1'b0, addend};
    if (distance[ExponentBits] || a1_q.kind.zero || b1_q.kind.zero) return {addend, shift_t'(0)};
    return {exponent_t'(top), distance >> ShiftBits != 0 ? '1 : shift_t'(distance)};
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      diagonal2_q <= {partial(2, 2), partial(1, 1), partial(0, 0)};
      above2_q <= {partial(1, 2), partial(0, 1)};
      below2_q <= {partial(2, 1), partial(1, 0)};
      far_above2_q <= partial(0, 2);
      far_below2_q <= partial(2, 0);
      addend2_q <= c_significand1_q;
      addend2_q[Precision-1-:24] <= c_significand1_q[Precision-1-:24] << c_zeros1_q;
      {top2_q, shift2_q} <= place_addend();
      tag2_q <= classify();
    end
  end

  // ---- 3: sum the partial products; align the addend ----

  logic [ProductBits-1:0] product3_q;
  window_t addend3_q;  // inverted for a subtraction
  exponent_t top3_q;
  tag_t tag3_q;

  // Two-input additions only: on an FPGA a carry chain is half the size of a carry-save row.
  function automatic logic [ProductBits-1:0] sum_partials();
    logic [72:0] near = 73'(above2_q) + 73'(below2_q);
    logic [36:0] far = 37'(far_above2_q) + 37'(far_below2_q);
    logic [71:0] outer = diagonal2_q[107:36] + 72'(far);
    logic [89:0] upper = {outer, diagonal2_q[35:18]} + 90'(near);
    return ProductBits'({upper, diagonal2_q[17:0]});
  endfunction

  function automatic window_t align();
    // A shift of Lossless or less keeps every bit above the sticky bit.
    localparam int unsigned Lossless = LowBits + 1;
    logic [ShiftBits:0] excess = {1'b0, shift2_q} - (ShiftBits + 1)'(Lossless);
    logic lost = excess >> 6 != 0 ? addend2_q != 0 : shifts_out(64'(addend2_q), excess[5:0]);
    logic [WindowBits-2:0] kept = {addend2_q, Lossless'(0)} >> shift2_q;
    return {kept, lost && !excess[ShiftBits]} ^ {WindowBits{tag2_q.subtract}};
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      product3_q <= sum_partials();
      addend3_q <= align();
      top3_q <= top2_q;
      tag3_q <= tag2_q;
    end
  end

  // ---- 4: add ----

  window_t sum4_q;
  logic negative4_q;
  exponent_t limit4_q;  // the longest shift that leaves a valid exponent
  tag_t tag4_q;

  // With the addend inverted, `sum` is product - addend - 1: the inverse of a negative difference's
  // magnitude, and one short of a positive one.
  function automatic logic [WindowBits:0] add();
    logic [LowBits-1:0] product = {product3_q, 3'b0};
    logic [WindowBits:0] sum = {1'b0, addend3_q} + (WindowBits + 1)'(product);
    logic [LowBits-1:0] next = LowBits'(({addend3_q[LowBits-1:0], 1'b1} + {product, 1'b1}) >> 1);
    if (!tag3_q.subtract) return {1'b0, window_t'(sum)};
    return sum[WindowBits] ? {1'b0, window_t'(next)} : {1'b1, ~window_t'(sum)};
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[3]) begin
      {negative4_q, sum4_q} <= add();
      limit4_q <= top3_q - 1'b1;
      tag4_q <= tag3_q;
    end
  end

  // ---- 5: count leading zeros ----

  window_t sum5_q;
  shift_t zeros5_q;  // past the window for a sum of zero
  logic limited5_q;  // the result is subnormal
  exponent_t limit5_q;
  tag_t tag5_q;

  function automatic shift_t count_zeros();
    logic [191:0] x = {sum4_q, (192 - WindowBits)'(0)};
    if (x[191:128] != 0) return shift_t'({2'd0, leading_zeros(x[191:128])});
    if (x[127:64] != 0 || !Wide) return shift_t'({2'd1, leading_zeros(x[127:64])});
    return shift_t'({2'd2, leading_zeros(x[63:0])});
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[4]) begin
      automatic shift_t zeros = count_zeros();
      sum5_q <= sum4_q;
      zeros5_q <= zeros;
      limited5_q <= limit4_q >> ShiftBits == 0 && shift_t'(limit4_q) < zeros;
      limit5_q <= limit4_q;
      tag5_q <= tag4_q;
      if (!tag4_q.outcome.infinite) tag5_q.sign <= tag4_q.sign ^ negative4_q;
    end
  end

  // ---- 6: normalize ----

  unrounded_t unrounded6_q;

  // Longest steps first. After each, the bits that can no longer reach the result turn sticky.
  function automatic logic [55:0] normalize(shift_t shift);
    window_t x = sum5_q;
    logic sticky = 1'b0;
    for (int step = ShiftBits - 1; step >= 0; step--) begin
      window_t beyond = {WindowBits{1'b1}} >> (Precision + 1 + (1 << step));
      if (shift[step]) x <<= 1 << step;
      sticky |= (x & beyond) != 0;
      x &= ~beyond;
    end
    return x[WindowBits-1-:56] | 56'(sticky);
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[5]) begin
      automatic shift_t shift = limited5_q ? shift_t'(limit5_q) : zeros5_q;
      automatic logic cancelled =
          tag5_q.subtract && !tag5_q.outcome.infinite && zeros5_q >= shift_t'(WindowBits);
      unrounded6_q <= '{
          outcome: tag5_q.outcome,
          sign: cancelled ? tag5_q.outcome.rm == RoundDown : tag5_q.sign,
          exponent: 12'(exponent_t'(limit5_q - exponent_t'(shift) + 1'b1)),
          significand: normalize(shift)
      };
    end
  end

  // ---- 7: round ----

  always_ff @(posedge clk_i) begin
    if (rst_ni && valid_q[6]) result_o <= round(unrounded6_q);
    else result_o <= '0;
  end

endmodule
