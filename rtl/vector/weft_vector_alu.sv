// One lane of packed integer arithmetic, in two stages: the operation, then rounding and clipping.
module weft_vector_alu
  import weft_row_pkg::*;
  import weft_vector_pkg::*;
(
  input  logic         clk_i,

  input  logic         valid_i,
  input  int_control_t control_i,
  input  size_t        size_i,
  input  logic [63:0]  a_i,
  input  logic [63:0]  b_i,
  input  logic [7:0]   active_i,    // a flag for each byte; an inactive element's result is b
  input  logic [7:0]   v0_i,

  output logic [63:0]  value_o,     // a cycle later, before rounding, and held: a reduction's sum
  output logic [63:0]  result_o,    // two cycles later
  output logic         saturated_o  // with the result, for one cycle
);

  // ---- Flags, one for each byte ----

  function automatic logic [7:0] column(logic [63:0] x, int unsigned position);
    logic [7:0] flags;
    for (int i = 0; i < 8; i++) flags[i] = x[8*i+position];
    return flags;
  endfunction

  function automatic logic [7:0] nonzero(logic [63:0] x);
    logic [7:0] flags;
    for (int i = 0; i < 8; i++) flags[i] = x[8*i+:8] != '0;
    return flags;
  endfunction

  function automatic logic [7:0] first_bytes(size_t size);
    return size == 2'd0 ? 8'hff : size == 2'd1 ? 8'h55 : size == 2'd2 ? 8'h11 : 8'h01;
  endfunction

  function automatic logic [7:0] top_bytes(size_t size);
    return 8'h80 | first_bytes(size) >> 1;
  endfunction

  // Every byte of an element gets the OR of the element's flags.
  function automatic logic [7:0] any(logic [7:0] flags, size_t size);
    if (size >= 2'd1) flags |= (flags & 8'h55) << 1 | (flags & 8'haa) >> 1;
    if (size >= 2'd2) flags |= (flags & 8'h33) << 2 | (flags & 8'hcc) >> 2;
    if (size >= 2'd3) flags |= flags << 4 | flags >> 4;
    return flags;
  endfunction

  function automatic logic [7:0] signs(logic [63:0] x, size_t size);
    return any(column(x, 7) & top_bytes(size), size);
  endfunction

  function automatic logic [7:0] bits_at(logic [63:0] x, int unsigned position, size_t size);
    return any(column(x, position) & first_bytes(size), size);
  endfunction

  function automatic logic [63:0] top_bits(size_t size);
    return byte_mask(top_bytes(size)) & {8{8'h80}};
  endfunction

  // ---- Arithmetic ----

  // One carry chain: a bit below each byte passes the carry on, or starts an element's own.
  function automatic logic [63:0] add(logic [63:0] a, logic [63:0] b, logic [7:0] carry, size_t size);
    logic [7:0]      first = first_bytes(size);
    logic [7:0][8:0] x, y, total;
    logic [63:0]     sum;
    for (int i = 0; i < 8; i++) begin
      x[i] = {a[8*i+:8], !first[i] || carry[i]};
      y[i] = {b[8*i+:8], first[i] && carry[i]};
    end
    total = x + y;
    for (int i = 0; i < 8; i++) sum[8*i+:8] = total[i][8:1];
    return sum;
  endfunction

  typedef struct packed {
    logic [63:0] value;
    logic [7:0]  guard;   // the highest bit shifted out, and the OR of the others; both count in an
    logic [7:0]  sticky;  // element's first byte
  } shifted_t;

  // To the right by 2**k, for the elements flagged in `moves`.
  function automatic shifted_t shift_step(shifted_t x, int unsigned k, logic [7:0] moves,
                                          logic [7:0] fill, size_t size);
    logic [63:0] kept = splat(64'hffff_ffff_ffff_ffff >> (64 - (8 << size)) >> (1 << k), size);
    logic [63:0] lost = (64'd1 << ((1 << k) - 1)) - 1;
    for (int i = 0; i < 8; i++) begin
      if (moves[i] && (8 * i) % (2 << k) == 0) begin
        x.sticky[i] |= x.guard[i] || ((x.value >> (8 * i)) & lost) != '0;
        x.guard[i] = x.value[(8*i+(1<<k)-1)%64];
      end
    end
    x.value = select_bytes(moves, ((x.value >> (1 << k)) & kept) | (byte_mask(fill) & ~kept), x.value);
    return x;
  endfunction

  // A left shift is a right shift of the mirror image.
  function automatic shifted_t shift(logic [63:0] a, logic [63:0] b, logic left, logic sign,
                                     size_t size);
    shifted_t   x = '{value: left ? {<<{a}} : a, default: '0};
    logic [7:0] fill = sign ? signs(a, size) : '0;
    for (int k = 0; k < 6; k++) begin
      logic [7:0] moves = k < 3 + 32'(size) ? bits_at(b, k, size) : '0;
      if (left) moves = {<<{moves}};
      x = shift_step(x, k, moves, fill, size);
    end
    if (left) x.value = {<<{x.value}};
    return x;
  endfunction

  // The value nearest to one that does not fit, in elements of `size`.
  function automatic logic [63:0] bound(logic [7:0] negative, logic sign, size_t size);
    return ~byte_mask(negative) ^ (sign ? top_bits(size) : '0);
  endfunction

  // ---- The operation ----

  logic       valid_q, clip_q, signed_q, saturated_q;
  size_t      size_q;
  logic [7:0] active_q, increment_q;

  always_ff @(posedge clk_i) begin
    valid_q <= valid_i;
    if (valid_i) begin
      automatic logic        subtract = control_i.invert_a || control_i.invert_b;
      automatic logic        sign = control_i.signed_a;
      automatic logic [63:0] a = control_i.invert_a ? ~a_i : a_i;
      automatic logic [63:0] b = control_i.invert_b ? ~b_i : b_i;
      automatic logic [63:0] sum = add(a, b, {8{subtract}} ^ (control_i.carry_in ? v0_i : '0), size_i);
      automatic logic [63:0] carries = (a & b) | ((a | b) & ~sum);
      // One more bit of the sum: its true sign, or an unsigned addition's carry.
      automatic logic [7:0]  extra = signs(sign ? a ^ b ^ carries : carries ^ {64{subtract}}, size_i);
      automatic logic [7:0]  overflow = '0;
      automatic shifted_t    x = '0;
      unique case (control_i.op)
        IntAdd:         x.value = sum;
        IntAnd:         x.value = a & b;
        IntXor:         x.value = a ^ b;
        IntMerge:       x.value = select_bytes(v0_i, b_i, a_i);
        IntMin, IntMax: x.value = select_bytes(control_i.op == IntMin ? ~extra : extra, b_i, a_i);
        IntLess:        x.value = byte_mask(extra);
        IntEqual, IntLessEqual:
        x.value = byte_mask(~any(nonzero(a_i ^ b_i), size_i) | (control_i.op == IntEqual ? '0 : extra));
        IntSaturate: begin
          overflow = sign ? extra ^ signs(sum, size_i) : extra;
          x.value  = select_bytes(overflow, bound(sign ? extra : {8{subtract}}, sign, size_i), sum);
        end
        IntAverage: begin
          x.value = sum;
          x       = shift_step(x, 0, '1, extra, size_i);
        end
        IntShiftLeft, IntShiftRight: x = shift(a_i, b_i, control_i.op == IntShiftLeft, sign, size_i);
        default:        x.value = a | b;
      endcase
      value_o     <= select_bytes(active_i, control_i.invert ? ~x.value : x.value, b_i);
      increment_q <= control_i.round ? round_up(control_i.vxrm, column(x.value, 0), x.guard, x.sticky) : '0;
      saturated_q <= (overflow & active_i) != '0;
      {clip_q, signed_q, size_q, active_q} <= {control_i.clip, sign, size_i, active_i};
    end
  end

  // ---- Rounding, and clipping to half the size ----

  always_ff @(posedge clk_i) begin
    saturated_o <= valid_q && saturated_q;
    if (valid_q) begin
      automatic logic [63:0] value = add(value_o, '0, increment_q, size_q);
      result_o <= value;
      if (clip_q) begin
        automatic size_t       half = size_q - 1'b1;
        automatic logic [7:0]  negative = signed_q ? signs(value, size_q) : '0;
        automatic logic [63:0] upper = byte_mask(any(top_bytes(size_q), half));
        automatic logic [7:0]  overflow = any(
            nonzero((value ^ byte_mask(negative)) & (upper | (signed_q ? top_bits(half) : '0))), size_q);
        result_o    <= select_bytes(overflow, bound(negative, signed_q, half), value);
        saturated_o <= (overflow & active_q) != '0;
      end
    end
  end

endmodule
