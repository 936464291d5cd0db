// One lane's integer multiplier. It gives the two operands with which the ALU finishes the job.
//
// A product's low bits depend only on the factors' low bits, so the 64-bit multiplier also serves
// the first element of any size, and each further element adds only a small one.
module weft_vector_multiplier
  import weft_row_pkg::*;
  import weft_vector_pkg::*;
(
  input  logic         clk_i,

  input  logic         valid_i,
  input  int_control_t control_i,
  input  size_t        size_i,
  input  logic [63:0]  a_i,
  input  logic [63:0]  b_i,
  input  logic [63:0]  addend_i,

  // In the next cycle, late.
  output logic [63:0]  product_o,
  output logic [63:0]  addend_o
);

  logic               valid_q;
  mul_e               kind_q;
  size_t              size_q;
  logic [1:0]         vxrm_q;
  logic [63:0]        addend_q, low_q, high_q;
  logic signed [65:0] cross_q[2];
  logic [31:0]        word_q;
  logic [15:0]        half_q[2];
  logic [7:0]         byte_q[4];

  always_ff @(posedge clk_i) begin
    valid_q <= valid_i;
    if (valid_i) begin
      automatic logic signed [32:0] a_low = {1'b0, a_i[31:0]};
      automatic logic signed [32:0] b_low = {1'b0, b_i[31:0]};
      automatic logic signed [32:0] a_high = {control_i.signed_a && a_i[63], a_i[63:32]};
      automatic logic signed [32:0] b_high = {control_i.signed_b && b_i[63], b_i[63:32]};
      {kind_q, size_q, vxrm_q, addend_q} <= {control_i.mul, size_i, control_i.vxrm, addend_i};
      low_q      <= 64'(a_low) * 64'(b_low);
      cross_q[0] <= 66'(a_low) * 66'(b_high);
      cross_q[1] <= 66'(a_high) * 66'(b_low);
      high_q     <= 64'(a_high) * 64'(b_high);
      word_q     <= a_i[63:32] * b_i[63:32];
      for (int i = 0; i < 2; i++) half_q[i] <= a_i[32*i+16+:16] * b_i[32*i+16+:16];
      for (int i = 0; i < 4; i++) byte_q[i] <= a_i[16*i+8+:8] * b_i[16*i+8+:8];
    end
  end

  logic [127:0] full;
  logic         overflow;

  always_comb begin
    {full, overflow, product_o, addend_o} = 'x;
    if (valid_q) begin
      full = {{high_q, low_q[63:32]} + 96'(cross_q[0]) + 96'(cross_q[1]), low_q[31:0]};
      product_o = full[63:0];
      addend_o  = addend_q;
      if (size_q <= 2'd2) product_o[63:32] = word_q;
      if (size_q <= 2'd1) for (int i = 0; i < 2; i++) product_o[32*i+16+:16] = half_q[i];
      if (size_q == 2'd0) for (int i = 0; i < 4; i++) product_o[16*i+8+:8] = byte_q[i];
      if (kind_q == MulHigh) product_o = full[127:64];
      if (kind_q == MulFraction) begin
        // Only -1 * -1 is out of range; the ALU saturates the largest value plus one.
        overflow  = full[127] != full[126];
        product_o = overflow ? ~(64'd1 << 63) : full[126:63];
        addend_o  = 64'(overflow ||
                        round_up(vxrm_q, 8'(full[63]), 8'(full[62]), 8'(full[61:0] != '0)) == 8'd1);
      end
    end
  end

endmodule
