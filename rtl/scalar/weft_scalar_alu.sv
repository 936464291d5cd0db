// The integer adder, comparator, shifter and logic. Combinational.
module weft_scalar_alu
  import weft_scalar_pkg::*;
(
  input  alu_op_e     op_i,
  input  logic        word_i,
  input  logic [63:0] a_i,
  input  logic [63:0] b_i,
  output logic [63:0] result_o,
  // Earlier than result_o.
  output logic [63:0] sum_o,   // with AluAdd
  output logic        less_o   // with AluSlt or AluSltu
);

  logic        subtract, is_signed;
  logic [64:0] sum;

  assign subtract = op_i inside {AluSub, AluSlt, AluSltu};
  assign is_signed = op_i == AluSlt;
  assign sum = {is_signed && a_i[63], a_i} + ({is_signed && b_i[63], b_i} ^ {65{subtract}}) +
               65'(subtract);
  assign sum_o = sum[63:0];
  assign less_o = sum[64];

  // One right rotator and a mask do every shift. Left by n is right by one and then by ~n.
  function automatic logic [63:0] shift();
    logic        left;
    logic [5:0]  amount, turn;
    logic [63:0] value, keep;

    left = op_i == AluSll;
    amount = {b_i[5] && !word_i, b_i[4:0]};
    value = word_i ? {2{a_i[31:0]}} : a_i;
    if (left) value = {value[0], value[63:1]};
    turn = left ? ~amount : amount;
    for (int i = 0; i < 6; i++) begin
      if (turn[i]) value = value >> (1 << i) | value << (64 - (1 << i));
    end
    keep = left ? '1 << amount : '1 >> {amount[5] || word_i, amount[4:0]};
    return (value & keep) | (op_i == AluSra && a_i[word_i ? 31 : 63] ? ~keep : '0);
  endfunction

  always_comb begin
    unique case (op_i)
      AluAdd, AluSub:  result_o = sum_o;
      AluSlt, AluSltu: result_o = 64'(less_o);
      AluXor:          result_o = a_i ^ b_i;
      AluOr:           result_o = a_i | b_i;
      AluAnd:          result_o = a_i & b_i;
      default:         result_o = shift();
    endcase
    if (word_i) result_o = sign_extend_word(result_o[31:0]);
  end

endmodule
