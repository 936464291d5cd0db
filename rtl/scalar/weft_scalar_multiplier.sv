// The integer multiplier: sixteen 18-bit products in the execute stage, their sum in the commit
// stage, and the signs' correction of the upper half in the memory stage.
module weft_scalar_multiplier (
  input  logic        clk_i,

  // A multiply in the execute stage. It must spend exactly one cycle in the commit stage.
  input  logic        valid_i,
  input  logic [1:0]  kind_i,  // funct3: mul, mulh, mulhsu, mulhu
  input  logic [63:0] a_i,
  input  logic [63:0] b_i,

  // Two cycles later: the lower half from a register, the upper through an adder.
  output logic [63:0] low_o,
  output logic [63:0] high_o
);

  localparam int unsigned Limb = 18;
  localparam int unsigned Limbs = 4;

  // Products of one limb of a with every second limb of b do not overlap, and so make one row.
  logic [2*Limb-1:0] products_q[Limbs*Limbs];
  logic [63:0]       excess_q, late_excess_q, high_q;
  logic              valid_q;

  function automatic logic [2*Limb-1:0] limb(logic [63:0] value, int index);
    return (2 * Limb)'(Limb'(value >> Limb * index));
  endfunction

  // a's limb times b, in its place.
  function automatic logic [127:0] row(int i);
    logic [5*Limb-1:0] sum;
    sum = {Limb'(0), products_q[Limbs*i+2], products_q[Limbs*i]} +
          {products_q[Limbs*i+3], products_q[Limbs*i+1], Limb'(0)};
    return 128'(sum) << Limb * i;
  endfunction

  always_ff @(posedge clk_i) begin
    valid_q <= valid_i;
    if (valid_i) begin
      for (int i = 0; i < Limbs; i++) begin
        for (int j = 0; j < Limbs; j++) products_q[Limbs*i+j] <= limb(a_i, i) * limb(b_i, j);
      end
      // Taken as unsigned, a negative factor adds 2^64 times the other.
      excess_q <= (a_i[63] && kind_i != 2'd3 ? b_i : '0) + (b_i[63] && kind_i == 2'd1 ? a_i : '0);
    end
    if (valid_q) begin
      {high_q, low_o} <= (row(0) + row(1)) + (row(2) + row(3));
      late_excess_q <= excess_q;
    end
  end

  assign high_o = high_q - late_excess_q;

endmodule
