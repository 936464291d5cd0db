// The four-stage path: addition, and everything else that needs no multiplier or divider.
//
// All of it is cast as  major +/- (minor >> shift),  normalized and rounded. A selection (minimum,
// maximum, sign injection) has only a major operand, and a conversion only a minor one.
//
//   a floating-point value:  | carry | significand | zeros ... | sticky |
//   FpFromInt's integer:     | 64 bits                     | 0 | 0 | 0 |
//   FpToInt's, once shifted: | 0 | 64 bits            | guard | sticky |
module weft_fp_short_pipe
  import weft_fp_pkg::*;
  import weft_fp_stage_pkg::*;
#(
  // 1: FP64, FP32 and conversions. 0: FP32 only, and no conversions.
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

  // The divider borrows the last stage, which is free because no two results share a cycle.
  input  logic        quotient_valid_i,
  input  unrounded_t  quotient_i,

  // From registers, ShortLatency cycles after valid_i or one after quotient_valid_i.
  // The result is zero when not valid.
  output logic        valid_o,
  output result_t     result_o
);

  localparam int unsigned SumBits = Wide ? 67 : 28;
  localparam int unsigned ShiftBits = $clog2(SumBits);
  localparam int unsigned ExponentBits = Wide ? 11 : 8;

  typedef logic [SumBits-1:0] sum_t;
  typedef logic [ShiftBits-1:0] shift_t;
  typedef logic [ExponentBits-1:0] exponent_t;

  // For the operations whose result is no floating-point number.
  typedef struct packed {
    logic       valid;
    logic [9:0] answer;     // of a comparison or FpClass
    logic       convert;    // FpToInt; the fields below are its own
    logic [1:0] size;
    logic       is_signed;
    logic       too_large;  // the magnitude needs more bits than `size` has
  } integer_t;

  typedef struct packed {
    outcome_t outcome;
    integer_t whole;
    logic     sign;
    logic     subtract;
  } tag_t;

  // Bit n: stage n's registers hold an operation.
  logic [ShortLatency-1:1] valid_q;
  always_ff @(posedge clk_i) begin
    valid_q <= rst_ni ? {valid_q[ShortLatency-2:1], valid_i} : '0;
    valid_o <= rst_ni && (valid_q[ShortLatency-1] || quotient_valid_i);
  end

  // ---- 1: unpack, compare, and put the operands in order ----

  sum_t major1_q, minor1_q;
  shift_t shift1_q;
  exponent_t exponent1_q;
  fp_op_e op1_q;
  tag_t tag1_q;

  function automatic sum_t place(logic [52:0] significand);
    return sum_t'({1'b0, significand, 13'b0} >> (67 - SumBits));
  endfunction

  function automatic logic [63:0] extend(logic [63:0] x, logic [1:0] size, logic is_signed);
    if (size == 1) return {{48{is_signed && x[15]}}, x[15:0]};
    if (size == 2) return {{32{is_signed && x[31]}}, x[31:0]};
    return x;
  endfunction

  function automatic logic [9:0] class_of(logic sign, kind_t kind, logic normal);
    logic [3:0] rank = {kind.infinite, normal && !kind.infinite, !normal && !kind.zero, kind.zero};
    if (kind.nan) return {!kind.signalling, kind.signalling, 8'b0};
    return sign ? {6'b0, rank[0], rank[1], rank[2], rank[3]} : {2'b0, rank, 4'b0};
  endfunction

  // The exponent at which a conversion's operand needs no shift.
  function automatic exponent_t anchor(fp_op_e op, logic is_double);
    if (op == FpToInt) return exponent_t'(is_double ? Bias64 + 63 : Bias32 + 63);
    return exponent_t'(op == FpToFp && !is_double ? Rebias + 1 : 0);
  endfunction

  function automatic shift_t clamp(logic [ExponentBits:0] distance);
    if (distance[ExponentBits]) return '0;
    return distance >> ShiftBits != 0 ? '1 : shift_t'(distance);
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic fp_op_e op = control_i.op;
      automatic logic convert = Wide && is_conversion(op);
      automatic logic is_double = Wide && control_i.is_double;
      automatic operand_t a = unpack(a_i, is_double ^ (convert && op == FpToFp));
      automatic operand_t b = unpack(b_i, is_double);
      automatic logic [63:0] whole = extend(a_i, control_i.int_size, control_i.int_signed);
      automatic exponent_t a_exponent = exponent_t'(a.exponent);
      automatic exponent_t b_exponent = convert ? anchor(op, is_double) : exponent_t'(b.exponent);
      automatic logic [ExponentBits:0] a_lead = {1'b0, a_exponent} - {1'b0, b_exponent};
      automatic logic [ExponentBits:0] b_lead = {1'b0, b_exponent} - {1'b0, a_exponent};
      automatic logic smaller = is_double ? a_i[62:0] < b_i[62:0] : a_i[30:0] < b_i[30:0];
      automatic logic same = a_i[30:0] == b_i[30:0] && (!is_double || a_i[62:31] == b_i[62:31]);
      automatic logic unordered = a.kind.nan || b.kind.nan;
      automatic logic signalling = a.kind.signalling || b.kind.signalling;
      // With -0 below +0, and either answer for equal operands.
      automatic logic below = a.sign != b.sign ? a.sign : smaller ^ a.sign;
      automatic logic equal = !unordered && same && (a.sign == b.sign || a.kind.zero);
      automatic logic less = !unordered && !equal && below;
      automatic logic swap = 1'b0;  // b is the major operand
      automatic logic has_major = 1'b0, has_minor = convert;
      automatic tag_t tag = '0;

      tag.outcome.is_double = is_double;
      tag.outcome.rm = control_i.rm;
      tag.outcome.active = active_i;
      tag.sign = a.sign;
      case (op)
        FpAdd: begin
          {has_major, has_minor, swap} = {2'b11, smaller};
          tag.sign = swap ? b.sign ^ control_i.negate_b : a.sign ^ control_i.negate_a;
          tag.subtract = a.sign ^ control_i.negate_a ^ b.sign ^ control_i.negate_b;
          tag.outcome.infinite = a.kind.infinite || b.kind.infinite;
          tag.outcome.invalid = signalling || (a.kind.infinite && b.kind.infinite && tag.subtract);
          tag.outcome.nan = unordered || tag.outcome.invalid;
        end
        FpMin, FpMax: begin
          {has_major, tag.outcome.verbatim} = '1;
          swap = unordered ? a.kind.nan : below == (op == FpMax);
          tag.sign = swap ? b.sign : a.sign;
          tag.outcome.invalid = signalling;
          tag.outcome.nan = a.kind.nan && b.kind.nan;
        end
        FpSgnj, FpSgnjn, FpSgnjx: begin
          {has_major, tag.outcome.verbatim} = '1;
          tag.sign = b.sign ^ (op == FpSgnjx ? a.sign : op == FpSgnjn);
        end
        FpEq, FpNe: begin
          tag.whole.valid = 1'b1;
          tag.whole.answer[0] = equal == (op == FpEq);
          tag.outcome.invalid = signalling;
        end
        FpLt, FpLe: begin
          tag.whole.valid = 1'b1;
          tag.whole.answer[0] = less || (equal && op == FpLe);
          tag.outcome.invalid = unordered;
        end
        FpClass: begin
          tag.whole.valid = 1'b1;
          tag.whole.answer = class_of(a.sign, a.kind, a.significand[52]);
        end
        default: ;
      endcase
      if (convert) begin
        swap = 1'b1;
        if (op == FpToFp) begin
          tag.outcome.infinite = a.kind.infinite;
          tag.outcome.invalid = a.kind.signalling;
          tag.outcome.nan = a.kind.nan;
        end else if (op == FpToInt) begin
          {tag.whole.valid, tag.whole.convert} = '1;
          tag.whole.too_large = b_lead[ExponentBits];
          tag.sign = a.sign && !a.kind.nan;
        end else begin
          tag.sign = control_i.int_signed && whole[63];
          tag.subtract = tag.sign;
        end
      end
      tag.whole.size = control_i.int_size;
      tag.whole.is_signed = control_i.int_signed;

      major1_q <= has_major ? place(swap ? b.significand : a.significand) : '0;
      if (convert && op == FpFromInt) minor1_q <= sum_t'({whole, 3'b0});
      else minor1_q <= has_minor ? place(swap ? a.significand : b.significand) : '0;
      shift1_q <= clamp(convert || a_lead[ExponentBits] ? b_lead : a_lead);
      exponent1_q <= (convert ? a_lead[ExponentBits] : swap) ? b_exponent : a_exponent;
      op1_q <= op;
      tag1_q <= tag;
    end
  end

  // ---- 2: align and add ----

  sum_t sum2_q;
  exponent_t exponent2_q;  // of the bit below the carry
  logic [63:0] stop2_q;    // marks the bit that must not be shifted further than the top
  tag_t tag2_q;

  function automatic sum_t add();
    logic [SumBits-2:0] kept = minor1_q[SumBits-1:1] >> shift1_q;
    logic lost = shifts_out(64'(minor1_q[SumBits-1:1]), 6'(shift1_q));
    // Only FpToInt tells the longest shifts apart: at 64 the leading bit is still the guard bit.
    if (7'(shift1_q) >= 64) begin
      lost = minor1_q[SumBits-3:0] != 0 || (minor1_q[SumBits-2] && 6'(shift1_q) != 0);
    end
    return sum_t'(({major1_q, 1'b1} + {{kept, lost} ^ {SumBits{tag1_q.subtract}}, tag1_q.subtract}) >> 1);
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      automatic logic is_double = tag1_q.outcome.is_double;
      automatic exponent_t exponent = exponent1_q;
      if (Wide && op1_q == FpFromInt) begin
        exponent = exponent_t'(is_double ? Bias64 + 62 : Bias32 + 62);
      end else if (Wide && op1_q == FpToFp) begin
        exponent += exponent_t'(is_double ? Rebias : -Rebias);
      end
      sum2_q <= add();
      exponent2_q <= exponent;
      stop2_q <= exponent >> 6 == 0 ? 64'h8000_0000_0000_0000 >> exponent[5:0] : '0;
      tag2_q <= tag1_q;
      if (7'(shift1_q) < (tag1_q.whole.size == 1 ? 48 : tag1_q.whole.size == 2 ? 32 : 0)) begin
        tag2_q.whole.too_large <= 1'b1;
      end
    end
  end

  // ---- 3: normalize, or round to an integer ----

  unrounded_t unrounded3_q;
  integer_t whole3_q;
  logic [64:0] integer3_q;
  logic inexact3_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      automatic logic [66:0] x = 67'(sum2_q) << (67 - SumBits);
      automatic logic [63:0] reach = ~64'b0 << (Wide ? 0 : 64 - SumBits);
      automatic logic [5:0] zeros = leading_zeros((x[66:3] | stop2_q) & reach);
      automatic logic sign = tag2_q.sign;
      if (!Wide) zeros[5] = 1'b0;
      if (tag2_q.subtract && sum2_q == 0) sign = tag2_q.outcome.rm == RoundDown;
      if (Wide && tag2_q.whole.convert) begin
        automatic logic up = rounds_up(tag2_q.outcome.rm, tag2_q.sign, x[2], x[1], x[0]);
        integer3_q <= (65'(x[65:2]) ^ {65{tag2_q.sign}}) + 65'(up != tag2_q.sign);
        inexact3_q <= x[1] || x[0];
      end
      x <<= {zeros[5:4], 4'b0};
      x <<= {zeros[3:2], 2'b0};
      x <<= zeros[1:0];
      unrounded3_q <= '{
          outcome: tag2_q.outcome,
          sign: sign,
          exponent: 12'(exponent2_q) + 12'd1 - 12'(zeros),
          significand: {x[66:12], x[11:0] != 0}
      };
      whole3_q <= tag2_q.whole;
    end
  end

  // ---- 4: round, or saturate ----

  function automatic result_t integer_result();
    result_t result = '{value: 64'(whole3_q.answer), flags: '0};
    logic invalid = unrounded3_q.outcome.invalid;
    if (Wide && whole3_q.convert) begin
      logic [63:0] sign_bit = 64'b1 << (whole3_q.size == 1 ? 15 : whole3_q.size == 2 ? 31 : 63);
      logic [1:0] top = whole3_q.size == 1 ? integer3_q[16:15] :
                        whole3_q.size == 2 ? integer3_q[32:31] : integer3_q[64:63];
      invalid = whole3_q.too_large || top[1] != (whole3_q.is_signed && top[0]);
      result.value = integer3_q[63:0];
      if (invalid) result.value = {64{!unrounded3_q.sign}} ^ (whole3_q.is_signed ? sign_bit : '0);
      result.flags.inexact = unrounded3_q.outcome.active && inexact3_q && !invalid;
    end
    result.flags.invalid = unrounded3_q.outcome.active && invalid;
    return result;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni || !(valid_q[3] || quotient_valid_i)) result_o <= '0;
    else if (valid_q[3] && whole3_q.valid) result_o <= integer_result();
    else result_o <= round(quotient_valid_i ? quotient_i : unrounded3_q);
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni) assert (!(valid_q[3] && quotient_valid_i)) else $error("two results in one cycle");
  end

endmodule
