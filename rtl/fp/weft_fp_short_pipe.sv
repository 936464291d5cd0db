// The four-stage path: addition, and everything else that needs no multiplier or divider.
//
// All of it is cast as  major +/- (minor >> shift),  normalized and rounded. A selection (minimum,
// maximum, sign injection) keeps one of the two, and a conversion has only a minor operand.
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

  // Quotients and estimates borrow the last stage, which is free as no two results share a cycle.
  input  logic        borrow_i,
  input  unrounded_t  borrowed_i,

  // From registers, ShortLatency cycles after valid_i or one after borrow_i.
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

  // Bit n: stage n's registers hold an operation.
  logic [ShortLatency-1:1] valid_q;
  always_ff @(posedge clk_i) begin
    valid_q <= rst_ni ? {valid_q[ShortLatency-2:1], valid_i} : '0;
    valid_o <= rst_ni && (valid_q[ShortLatency-1] || borrow_i);
  end

  // ---- 1: unpack, compare, and order the operands by exponent ----

  sum_t major1_q, minor1_q;
  shift_t shift1_q;
  exponent_t a_exponent1_q, b_exponent1_q;
  kind_t a_kind1_q, b_kind1_q;
  logic a_sign1_q, b_sign1_q, a_normal1_q;
  logic smaller1_q, same1_q;  // a's magnitude against b's
  logic swapped1_q;           // a is the minor operand
  logic beyond1_q;            // a's exponent is above a conversion's anchor
  fp_op_e op1_q;
  logic [2:0] rm1_q;
  logic [1:0] size1_q;
  logic double1_q, signed1_q, active1_q;

  function automatic sum_t place(logic [52:0] significand);
    return sum_t'({1'b0, significand, 13'b0} >> (67 - SumBits));
  endfunction

  function automatic logic [63:0] extend(logic [63:0] x, logic [1:0] size, logic is_signed);
    if (size == 1) return {{48{is_signed && x[15]}}, x[15:0]};
    if (size == 2) return {{32{is_signed && x[31]}}, x[31:0]};
    return x;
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
      automatic logic from_int = Wide && op == FpFromInt;
      automatic logic is_double = Wide && control_i.is_double;
      automatic logic a_double = is_double ^ (Wide && op == FpToFp);
      automatic operand_t a = unpack(a_i, a_double);
      automatic operand_t b = unpack(b_i, is_double);
      automatic logic [63:0] whole = extend(a_i, control_i.int_size, control_i.int_signed);
      automatic exponent_t a_field = exponent_t'(exponent_field(a_i, a_double));
      automatic exponent_t b_field =
          convert ? anchor(op, is_double) : exponent_t'(exponent_field(b_i, is_double));
      automatic logic [ExponentBits:0] a_lead = {1'b0, a_field} - {1'b0, b_field};
      automatic logic [ExponentBits:0] b_lead = {1'b0, b_field} - {1'b0, a_field};
      automatic logic lower = is_double ? a_i[62:52] < b_i[62:52] : a_i[30:23] < b_i[30:23];
      automatic logic swap = convert || (op == FpAdd && lower);
      // A subnormal's exponent is one more than its field, and ~(y - x) is x - y - 1.
      automatic logic [ExponentBits:0] distance =
          swap ? (a.significand[52] ? b_lead : ~a_lead) : (b.significand[52] ? a_lead : ~b_lead);

      major1_q <= convert ? '0 : place(swap ? b.significand : a.significand);
      minor1_q <= from_int ? sum_t'({whole, 3'b0}) : place(swap ? a.significand : b.significand);
      shift1_q <= convert || op == FpAdd ? clamp(distance) : '0;
      a_exponent1_q <= exponent_t'(a.exponent);
      b_exponent1_q <= convert ? b_field : exponent_t'(b.exponent);
      {a_kind1_q, b_kind1_q, a_normal1_q} <= {a.kind, b.kind, a.significand[52]};
      a_sign1_q <= from_int ? control_i.int_signed && whole[63] :
                              a.sign ^ (op == FpAdd && control_i.negate_a);
      b_sign1_q <= b.sign ^ (op == FpAdd && control_i.negate_b);
      smaller1_q <= is_double ? a_i[62:0] < b_i[62:0] : a_i[30:0] < b_i[30:0];
      same1_q <= a_i[30:0] == b_i[30:0] && (!is_double || a_i[62:31] == b_i[62:31]);
      swapped1_q <= swap;
      beyond1_q <= distance[ExponentBits];
      {op1_q, rm1_q, double1_q, active1_q} <= {op, control_i.rm, is_double, active_i};
      {size1_q, signed1_q} <= {control_i.int_size, control_i.int_signed};
    end
  end

  // ---- 2: align and add; special cases and comparisons ----

  typedef struct packed {
    outcome_t  outcome;
    integer_t  whole;
    logic      sign;
    exponent_t exponent;  // of the bit below the carry
  } tag_t;

  sum_t sum2_q;
  logic [63:0] stop2_q;  // marks the bit at which normalization reaches the least exponent
  tag_t tag2_q;

  function automatic logic [9:0] class_of(logic sign, kind_t kind, logic normal);
    logic [3:0] rank = {kind.infinite, normal && !kind.infinite, !normal && !kind.zero, kind.zero};
    if (kind.nan) return {!kind.signalling, kind.signalling, 8'b0};
    return sign ? {6'b0, rank[0], rank[1], rank[2], rank[3]} : {2'b0, rank, 4'b0};
  endfunction

  // a < b, with -0 below +0, and either answer for equal operands.
  function automatic logic below();
    return a_sign1_q != b_sign1_q ? a_sign1_q : smaller1_q != a_sign1_q;
  endfunction

  function automatic logic subtracts();
    return op1_q == FpAdd ? a_sign1_q != b_sign1_q : Wide && op1_q == FpFromInt && a_sign1_q;
  endfunction

  function automatic logic selects_b();
    if (!(op1_q inside {FpMin, FpMax})) return 1'b0;
    return a_kind1_q.nan || (!b_kind1_q.nan && below() == (op1_q == FpMax));
  endfunction

  function automatic tag_t classify();
    kind_t a = a_kind1_q, b = b_kind1_q;
    logic unordered = a.nan || b.nan;
    logic signalling = a.signalling || b.signalling;
    logic equal = !unordered && same1_q && (a_sign1_q == b_sign1_q || (a.zero && b.zero));
    logic from_b = swapped1_q ? !beyond1_q : selects_b();
    tag_t tag = '{
        outcome: '{is_double: double1_q, rm: rm1_q, active: active1_q, default: 1'b0},
        whole: '{size: size1_q, is_signed: signed1_q, default: '0},
        sign: a_sign1_q,
        exponent: from_b ? b_exponent1_q : a_exponent1_q
    };
    case (op1_q)
      FpAdd: begin
        if (smaller1_q) tag.sign = b_sign1_q;
        if (same1_q && subtracts()) tag.sign = rm1_q == RoundDown;
        tag.outcome.infinite = a.infinite || b.infinite;
        tag.outcome.invalid = signalling || (a.infinite && b.infinite && subtracts());
        tag.outcome.nan = unordered || tag.outcome.invalid;
      end
      FpMin, FpMax: begin
        if (from_b) tag.sign = b_sign1_q;
        tag.outcome.verbatim = 1'b1;
        tag.outcome.invalid = signalling;
        tag.outcome.nan = a.nan && b.nan;
      end
      FpSgnj, FpSgnjn, FpSgnjx: begin
        tag.sign = b_sign1_q ^ (op1_q == FpSgnjx ? a_sign1_q : op1_q == FpSgnjn);
        tag.outcome.verbatim = 1'b1;
      end
      FpEq, FpNe: begin
        tag.whole.valid = 1'b1;
        tag.whole.answer[0] = equal == (op1_q == FpEq);
        tag.outcome.invalid = signalling;
      end
      FpLt, FpLe: begin
        tag.whole.valid = 1'b1;
        tag.whole.answer[0] = equal ? op1_q == FpLe : !unordered && below();
        tag.outcome.invalid = unordered;
      end
      FpClass: begin
        tag.whole.valid = 1'b1;
        tag.whole.answer = class_of(a_sign1_q, a, a_normal1_q);
      end
      FpToFp: if (Wide) begin
        tag.exponent += exponent_t'(double1_q ? Rebias : -Rebias);
        tag.outcome.infinite = a.infinite;
        tag.outcome.invalid = a.signalling;
        tag.outcome.nan = a.nan;
      end
      FpToInt: if (Wide) begin
        {tag.whole.valid, tag.whole.convert} = '1;
        tag.whole.too_large =
            beyond1_q || 7'(shift1_q) < (size1_q == 1 ? 48 : size1_q == 2 ? 32 : 0);
        tag.sign = a_sign1_q && !a.nan;
      end
      FpFromInt: if (Wide) tag.exponent = exponent_t'(double1_q ? Bias64 + 62 : Bias32 + 62);
      default: ;
    endcase
    return tag;
  endfunction

  function automatic sum_t align();
    logic lost = shifts_out(64'(minor1_q[SumBits-1:1]), 6'(shift1_q));
    // Only FpToInt tells the longest shifts apart: at 64 the leading bit is still the guard bit.
    if (7'(shift1_q) >= 64) begin
      lost = minor1_q[SumBits-3:0] != 0 || (minor1_q[SumBits-2] && 6'(shift1_q) != 0);
    end
    return {minor1_q[SumBits-1:1] >> shift1_q, lost};
  endfunction

  // A difference negates whichever operand is smaller, so it is never negative.
  function automatic sum_t add();
    logic subtract = subtracts();
    logic reverse = smaller1_q && !swapped1_q;
    logic keep_minor = op1_q == FpAdd || swapped1_q || selects_b();
    sum_t major = (selects_b() ? '0 : major1_q) ^ {SumBits{subtract && reverse}};
    sum_t minor = (keep_minor ? align() : '0) ^ {SumBits{subtract && !reverse}};
    return sum_t'(({major, 1'b1} + {minor, subtract}) >> 1);
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      automatic tag_t tag = classify();
      sum2_q <= add();
      stop2_q <= tag.exponent >> 6 == 0 ? 64'h8000_0000_0000_0000 >> tag.exponent[5:0] : '0;
      tag2_q <= tag;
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
      automatic logic sticky = (x[11:0] & 12'hfff >> zeros) != 0;
      if (!Wide) zeros[5] = 1'b0;
      if (Wide && tag2_q.whole.convert) begin
        automatic logic up = rounds_up(tag2_q.outcome.rm, tag2_q.sign, x[2], x[1], x[0]);
        integer3_q <= (65'(x[65:2]) ^ {65{tag2_q.sign}}) + 65'(up != tag2_q.sign);
        inexact3_q <= x[1] || x[0];
      end
      // The count's top bit is the first to be known.
      for (int step = 5; step >= 0; step--) if (zeros[step]) x <<= 1 << step;
      unrounded3_q <= '{
          outcome: tag2_q.outcome,
          sign: tag2_q.sign,
          exponent: 12'(tag2_q.exponent) + 12'd1 - 12'(zeros),
          significand: {x[66:12], sticky}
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
    if (!rst_ni || !(valid_q[3] || borrow_i)) result_o <= '0;
    else if (valid_q[3] && whole3_q.valid) result_o <= integer_result();
    else result_o <= round(borrow_i ? borrowed_i : unrounded3_q);
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni) assert (!(valid_q[3] && borrow_i)) else $error("two results in one cycle");
  end

endmodule
