// The steps that the floating-point pipelines share: unpacking, shifting and rounding.
//
// Significands are left-aligned, so FP32 runs through an FP64 datapath with zeros below it.
// Exponents keep the bias of their own format. `no_inline_task` keeps the simulator's code small.
package weft_fp_stage_pkg;
  import weft_fp_pkg::*;

  localparam logic [2:0] RoundNearestEven = 3'd0;
  localparam logic [2:0] RoundDown = 3'd2;
  localparam logic [2:0] RoundUp = 3'd3;
  localparam logic [2:0] RoundNearestAway = 3'd4;
  localparam logic [2:0] RoundOdd = 3'd6;

  localparam int unsigned Bias64 = 1023;
  localparam int unsigned Bias32 = 127;
  localparam int unsigned Rebias = Bias64 - Bias32;

  typedef struct packed {
    logic zero;
    logic infinite;
    logic nan;
    logic signalling;
  } kind_t;

  typedef struct packed {
    logic        sign;
    kind_t       kind;
    logic [10:0] exponent;     // 1 for zeros and subnormals
    logic [52:0] significand;  // with its leading bit
  } operand_t;

  // What is known of a result from the start, and travels beside it to the rounder.
  typedef struct packed {
    logic       is_double;
    logic [2:0] rm;
    logic       active;    // it may raise flags
    logic       nan;       // it is the canonical NaN, whatever else holds
    logic       infinite;
    logic       verbatim;  // it is an operand's copy, so the top exponent is no overflow
    logic       invalid;
    logic       divide_by_zero;
  } outcome_t;

  typedef struct packed {
    outcome_t    outcome;
    logic        sign;
    logic [11:0] exponent;     // of the significand's top bit, which only a subnormal has clear
    logic [55:0] significand;  // bit 0 is sticky
  } unrounded_t;

  typedef struct packed {
    fp_flags_t   flags;
    logic [63:0] value;
  } result_t;

  function automatic logic [10:0] bias(logic is_double);
    return 11'(is_double ? Bias64 : Bias32);
  endfunction

  function automatic logic [10:0] exponent_field(logic [63:0] bits, logic is_double);
    return is_double ? 11'(bits >> 52) : {3'b0, 8'(bits >> 23)};
  endfunction

  function automatic operand_t unpack(logic [63:0] bits, logic is_double);
    logic [51:0] fraction = is_double ? bits[51:0] : {bits[22:0], 29'b0};
    logic normal = is_double ? |bits[62:52] : |bits[30:23];
    logic special = is_double ? &bits[62:52] : &bits[30:23];
    logic whole = bits[22:0] == 0 && (!is_double || bits[51:23] == 0);
    return '{
        sign: is_double ? bits[63] : bits[31],
        kind: '{
            zero: !normal && whole,
            infinite: special && whole,
            nan: special && !whole,
            signalling: special && !whole && !fraction[51]
        },
        exponent: exponent_field(bits, is_double) | 11'(!normal),
        significand: {normal, fraction}
    };
  endfunction

  // 63 for zero. A binary tree, computed a level at a time on whole words: the top bit of each
  // group of 2^level bits says whether the group holds a one, and carries the group's count.
  function automatic logic [5:0] leading_zeros(logic [63:0] x);
    /* verilator no_inline_task */
    logic [63:0] any = x;
    logic [63:0] count[8] = '{default: '0};  // with six, Verilator 5.006 must inline this
    for (int level = 0; level < 6; level++) begin
      for (int i = 0; i < level; i++) count[i] = any & count[i] | ~any & count[i] << (1 << level);
      count[level] = ~any;
      any |= any << (1 << level);
    end
    return {count[5][63], count[4][63], count[3][63], count[2][63], count[1][63], count[0][63]};
  endfunction

  // Whether a right shift by `distance` drops a one.
  function automatic logic shifts_out(logic [63:0] x, logic [5:0] distance);
    /* verilator no_inline_task */
    logic [15:0] piece = x[{distance[5:4], 4'b0}+:16];
    logic [3:0] below = {|x[47:0], |x[31:0], |x[15:0], 1'b0};
    return below[distance[5:4]] || (piece & ~(16'hffff << distance[3:0])) != 0;
  endfunction

  // Whether a magnitude that ends in `last`, with `guard` and `sticky` cut off, goes up by one.
  function automatic logic rounds_up(logic [2:0] rm, logic sign, logic last, logic guard,
                                     logic sticky);
    /* verilator no_inline_task */
    case (rm)
      RoundNearestEven: return guard && (last || sticky);
      RoundDown: return sign && (guard || sticky);
      RoundUp: return !sign && (guard || sticky);
      RoundNearestAway: return guard;
      RoundOdd: return !last && (guard || sticky);
      default: return 1'b0;
    endcase
  endfunction

  // Rounds and encodes. An FP32 result has zeros above it.
  function automatic result_t round(unrounded_t x);
    outcome_t o = x.outcome;
    logic [55:0] s = x.significand;
    logic subnormal = !s[55];
    logic [10:0] field = subnormal ? '0 : x.exponent[10:0];
    logic [62:0] magnitude = o.is_double ? {field, s[54:3]} : 63'({field[7:0], s[54:32]});
    logic [62:0] infinity = o.is_double ? {11'h7ff, 52'b0} : 63'h7f80_0000;
    logic [62:0] quiet = o.is_double ? 63'b1 << 51 : 63'b1 << 22;
    logic [62:0] largest = o.is_double ? {11'h7fe, {52{1'b1}}} : 63'h7f7f_ffff;
    logic last = o.is_double ? s[3] : s[32];
    logic guard = o.is_double ? s[2] : s[31];
    logic second = o.is_double ? s[1] : s[30];
    logic rest = o.is_double ? s[0] : |s[29:0];
    logic numeric = !o.nan && !o.infinite && !o.verbatim;
    logic huge = numeric && !subnormal &&
        (o.is_double ? x.exponent[11] || &x.exponent[10:0] : |x.exponent[11:8] || &x.exponent[7:0]);
    logic inexact = numeric && (guard || second || rest);
    logic sign = x.sign && !o.nan;
    logic up = rounds_up(o.rm, x.sign, last, guard, second || rest);
    // A carry out of the fraction steps the exponent, into the normals or up to infinity.
    logic [62:0] next = magnitude + 1'b1;
    logic overflow = huge || (numeric && up && (o.is_double ? &next[62:52] : &next[30:23]));
    // Tininess is judged after rounding to full precision, one bit further down.
    logic tiny = subnormal && !((o.is_double ? next[52] : next[23]) && guard &&
                                rounds_up(o.rm, x.sign, 1'b1, second, rest));

    if (o.nan) magnitude = infinity | quiet;
    else if (o.infinite) magnitude = infinity;
    else if (huge) magnitude = rounds_up(o.rm, x.sign, 1'b1, 1'b1, 1'b1) ? infinity : largest;
    else if (up) magnitude = next;
    return '{
        flags: {5{o.active}} &
            {o.invalid, o.divide_by_zero, overflow, tiny && inexact, inexact || huge},
        value: o.is_double ? {sign, magnitude} : {32'b0, sign, magnitude[30:0]}
    };
  endfunction

endpackage
