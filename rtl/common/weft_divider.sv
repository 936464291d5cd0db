// The integer divider: a quotient bit a cycle, after skipping the dividend's leading zero bytes.
module weft_divider (
  input  logic        clk_i,
  input  logic        rst_ni,

  // While idle it takes the operands with `valid_i`, so `start_i` may come late.
  output logic        idle_o,
  input  logic        valid_i,
  input  logic        start_i,
  input  logic [1:0]  kind_i,  // funct3: div, divu, rem, remu
  input  logic        word_i,
  input  logic [63:0] a_i,
  input  logic [63:0] b_i,

  // Holds until it is taken.
  output logic        done_o,
  output logic [63:0] result_o,
  input  logic        taken_i
);

  typedef enum logic [2:0] {
    Idle,
    Magnitude,
    Skip,
    Divide,
    Choose,
    Sign,
    Done
  } state_e;

  state_e      state_q;
  logic [63:0] quotient_q;  // the dividend shifts out as the quotient shifts in
  logic [63:0] remainder_q;
  logic [64:0] divisor_q;   // signed: a negative one is added
  logic [5:0]  steps_q;
  logic        word_q, wants_remainder_q, negative_a_q, negate_q;

  function automatic logic [64:0] extend(logic [63:0] value);
    logic negative;
    negative = !kind_i[0] && value[word_i ? 31 : 63];
    return {negative, word_i ? {32{negative}} : value[63:32], value[31:0]};
  endfunction

  assign idle_o = state_q == Idle;
  assign done_o = state_q == Done;
  assign result_o = word_q ? 64'(signed'(quotient_q[31:0])) : quotient_q;

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle:
      if (valid_i) begin
        automatic logic [64:0] a = extend(a_i);
        {negative_a_q, quotient_q} <= a;
        negate_q <= a[64];
        divisor_q <= extend(b_i);
        remainder_q <= '0;
        steps_q <= '0;
        {word_q, wants_remainder_q} <= {word_i, kind_i[1]};
        if (start_i) state_q <= Magnitude;
      end
      Magnitude, Sign: begin
        if (negate_q) quotient_q <= -quotient_q;
        // Division by zero takes every step, and its quotient of all ones keeps its sign.
        negate_q <= wants_remainder_q ? negative_a_q :
                    divisor_q != '0 && negative_a_q != divisor_q[64];
        state_q <= state_q == Sign ? Done : divisor_q == '0 ? Divide : Skip;
      end
      Skip:
      if (quotient_q[63:56] == '0 && steps_q[5:3] != '1) begin
        quotient_q <= quotient_q << 8;
        steps_q[5:3] <= steps_q[5:3] + 1'b1;
      end else state_q <= Divide;
      Divide: begin
        automatic logic [64:0] partial = {remainder_q, quotient_q[63]};
        automatic logic [65:0] difference =
            {1'b0, partial} + {2'b11, divisor_q[63:0] ^ {64{!divisor_q[64]}}} + 66'(!divisor_q[64]);
        remainder_q <= 64'(difference[65] ? 66'(partial) : difference);
        quotient_q <= {quotient_q[62:0], !difference[65]};
        steps_q <= steps_q + 1'b1;
        if (&steps_q) state_q <= Choose;
      end
      Choose: begin
        if (wants_remainder_q) quotient_q <= remainder_q;
        state_q <= Sign;
      end
      default: if (taken_i) state_q <= Idle;
    endcase
    if (!rst_ni) state_q <= Idle;
  end

endmodule
