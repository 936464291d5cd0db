// Tracks which of a unit's slots are in one phase, such as reading. They enter and leave in order.
module weft_vector_phase
  import weft_vector_pkg::*;
#(
  parameter unit_e Unit = UnitFp
) (
  input  logic             clk_i,
  input  logic             rst_ni,

  input  logic [Slots-1:0] enter_i,   // one slot, or none
  input  logic             leave_i,   // the oldest

  // From registers.
  output logic [Slots-1:0] members_o,
  output slot_t            oldest_o
);

  localparam int unsigned Count = slots_of(Unit);

  logic [Count-1:0]         members_q;
  logic [$clog2(Count)-1:0] oldest_q;

  assign members_o = Slots'(members_q);
  assign oldest_o  = slot_t'(oldest_q);

  always_ff @(posedge clk_i) begin
    members_q <= Count'(enter_i | (members_o & ~(leave_i ? Slots'(1) << oldest_q : '0)));
    if (leave_i) oldest_q <= oldest_q + 1'b1;
    if (!rst_ni) {members_q, oldest_q} <= '0;
  end

  assert property (@(posedge clk_i) !rst_ni || (enter_i & members_o) == '0);
  assert property (@(posedge clk_i) !rst_ni || !leave_i || members_o[oldest_o]);

endmodule
