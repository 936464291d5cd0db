// Divide and square root, four bits a cycle, with a latency that depends only on the format.
//
// Each cycle takes two restoring radix-4 steps; a step tries three multiples at once. An FPGA's
// carry chains make that smaller than SRT, and it leaves an exact remainder and a plain quotient.
// For a digit k of weight u, a step subtracts k * (d + k * u). A division has u = 0 there and the
// divisor in d; a square root keeps twice the root so far in d.
module weft_fp_divider
  import weft_fp_pkg::*;
  import weft_fp_stage_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  // At least divider_interval() of the previous operation's format after it.
  input  logic        valid_i,
  input  logic        sqrt_i,
  input  logic        is_double_i,
  input  logic [2:0]  rm_i,
  input  logic        active_i,
  input  logic [63:0] a_i,
  input  logic [63:0] b_i,

  // From registers, one cycle before fp_latency(): the caller rounds.
  output logic        valid_o,
  output unrounded_t  quotient_o
);

  // Four integer bits and 54 fraction bits.
  typedef logic [57:0] fixed_t;
  typedef logic signed [12:0] exponent_t;

  localparam fixed_t One = fixed_t'(1) << 54;

  typedef struct packed {
    outcome_t outcome;
    logic     sign;
  } tag_t;

  logic       load_q;    // the operands are unpacked
  logic [3:0] cycles_q;  // iterations left, this cycle's included
  logic       done_q;    // the quotient is complete

  // ---- Unpack ----

  logic [52:0] a_q, b_q;
  logic [10:0] a_exponent_q, b_exponent_q;
  logic [5:0] a_zeros_q, b_zeros_q;
  logic sqrt_q, zero_q;
  tag_t unpacked_q;

  // The leading bit is the last to be known, so it is kept out of the count.
  function automatic logic [5:0] subnormal_zeros(logic [52:0] significand);
    if (significand[52]) return '0;
    return leading_zeros({1'b0, significand[51:0], 11'b0});
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic operand_t a = unpack(a_i, is_double_i);
      automatic operand_t b = unpack(b_i, is_double_i);
      automatic kind_t divisor = sqrt_i ? '0 : b.kind;
      automatic logic undefined = sqrt_i ? a.sign && !a.kind.zero && !a.kind.nan :
          (a.kind.zero && divisor.zero) || (a.kind.infinite && divisor.infinite);
      automatic logic nan = undefined || a.kind.nan || divisor.nan;
      {a_exponent_q, a_q} <= {a.exponent, a.significand};
      {b_exponent_q, b_q} <= {b.exponent, b.significand};
      a_zeros_q <= subnormal_zeros(a.significand);
      b_zeros_q <= subnormal_zeros(b.significand);
      sqrt_q <= sqrt_i;
      zero_q <= a.kind.zero || divisor.infinite;
      unpacked_q <= '{
          outcome: '{
              is_double: is_double_i,
              rm: rm_i,
              active: active_i,
              nan: nan,
              infinite: a.kind.infinite || divisor.zero,
              verbatim: 1'b0,
              invalid: undefined || a.kind.signalling || divisor.signalling,
              divide_by_zero: divisor.zero && !a.kind.infinite && !nan
          },
          sign: a.sign ^ (b.sign && !sqrt_i)
      };
    end
  end

  // ---- Normalize, then iterate ----

  // The multiples that a step tries. Their terms never overlap, so OR adds them.
  typedef struct packed {
    fixed_t once;   // d + u
    fixed_t twice;  // 2 * (d + 2u)
    fixed_t extra;  // 2d + 8u, which with `once` makes 3 * (d + 3u)
  } trials_t;

  // The remainder is kept inverted, so that subtracting is adding and a carry means "too much".
  fixed_t inverse_q, unit_q;
  trials_t trials_q;
  exponent_t exponent_q;
  tag_t running_q;

  logic [54:0] quotient_q;  // one integer bit
  logic sticky_q, may_shift_q;
  logic [5:0] shift_q;
  logic [11:0] final_exponent_q;
  tag_t finished_q;

  typedef struct packed {
    logic [1:0] digit;
    fixed_t     inverse;
    fixed_t     d;
  } step_t;

  function automatic trials_t trials(fixed_t d, fixed_t unit);
    return '{once: d | unit, twice: d << 1 | unit << 2, extra: d << 1 | unit << 3};
  endfunction

  function automatic step_t step(fixed_t inverse, trials_t t, fixed_t unit);
    /* verilator lint_off UNUSEDSIGNAL */  // a remainder that fits is below four
    logic [58:0] once = {1'b0, inverse} + {1'b0, t.once};
    logic [58:0] twice = {1'b0, inverse} + {1'b0, t.twice};
    logic [58:0] thrice = {1'b0, inverse ^ t.once ^ t.extra} +
                          {inverse & t.once | inverse & t.extra | t.once & t.extra, 1'b0};
    /* verilator lint_on UNUSEDSIGNAL */
    logic [1:0] digit = {!twice[58], !thrice[58] || (twice[58] && !once[58])};
    // `thrice` arrives last, so it chooses last.
    logic [55:0] rest = !thrice[58] ? 56'(thrice) : !twice[58] ? 56'(twice) :
                        !once[58] ? 56'(once) : inverse[55:0];
    return '{
        digit: digit,
        inverse: {rest, 2'b11},
        d: t.once & ~unit | (digit[1] ? unit << 2 : '0) | (digit[0] ? unit << 1 : '0)
    };
  endfunction

  always_ff @(posedge clk_i) begin
    if (cycles_q != 0) begin
      automatic step_t first = step(inverse_q, trials_q, unit_q);
      automatic step_t second = step(first.inverse, trials(first.d, unit_q >> 2), unit_q >> 2);
      inverse_q <= second.inverse;
      trials_q <= trials(second.d, unit_q >> 4);
      unit_q <= unit_q >> 4;
      if (running_q.outcome.is_double) quotient_q <= {quotient_q[50:0], first.digit, second.digit};
      else quotient_q <= {quotient_q[50:28], first.digit, second.digit, 28'b0};
      // An exact result is no longer than its operands, so it ends before the last digit.
      sticky_q <= first.inverse != '1;
    end
    // This may coincide with the last iteration of the operation before.
    if (load_q) begin
      automatic exponent_t a = exponent_t'(a_exponent_q) - exponent_t'(a_zeros_q) +
                               exponent_t'(bias(unpacked_q.outcome.is_double));
      automatic exponent_t b = exponent_t'(b_exponent_q) - exponent_t'(b_zeros_q);
      // An odd power of two moves into the radicand.
      automatic logic odd = sqrt_q && a_exponent_q[0] == a_zeros_q[0];
      automatic fixed_t dividend = {3'b0, a_q << a_zeros_q, 2'b0} << odd;
      inverse_q <= zero_q ? '1 : ~dividend;
      trials_q <= sqrt_q ? trials('0, One) : trials({3'b0, b_q << b_zeros_q, 2'b0}, '0);
      unit_q <= sqrt_q ? One : '0;
      exponent_q <= sqrt_q ? a >>> 1 : a - b;
      running_q <= unpacked_q;
    end
    if (cycles_q == 1) begin
      automatic exponent_t deficit = exponent_t'(1) - exponent_q;
      may_shift_q <= deficit < 0;
      shift_q <= deficit < 0 ? '0 : deficit > 63 ? '1 : deficit[5:0];
      final_exponent_q <= exponent_q[11:0];
      finished_q <= running_q;
    end
  end

  // ---- Shift a quotient below one up, or a subnormal down ----

  always_ff @(posedge clk_i) begin
    if (done_q) begin
      automatic logic up = may_shift_q && !quotient_q[54];
      quotient_o <= '{
          outcome: finished_q.outcome,
          sign: finished_q.sign,
          exponent: may_shift_q ? final_exponent_q - 12'(up) : 12'd1,
          significand: {
            up ? quotient_q << 1 : quotient_q >> shift_q,
            sticky_q || shifts_out(64'(quotient_q), shift_q)
          }
      };
    end
  end

  always_ff @(posedge clk_i) begin
    load_q <= rst_ni && valid_i;
    done_q <= rst_ni && cycles_q == 1;
    valid_o <= rst_ni && done_q;
    if (!rst_ni) cycles_q <= '0;
    else if (load_q) cycles_q <= 4'(divider_interval(unpacked_q.outcome.is_double));
    else if (cycles_q != 0) cycles_q <= cycles_q - 1'b1;

    if (rst_ni && load_q) assert (cycles_q <= 1) else $error("the divider is still busy");
  end

endmodule
