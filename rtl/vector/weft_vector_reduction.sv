// Schedules a floating-point reduction on the lanes' adders.
//
// Four rows of partial sums circle through the four stages of the adder, so they need no storage.
// Row k joins the sum k mod 4 when that one comes by; in any other cycle the identity is added.
// Then the four are added in pairs, and the row is folded in halves. The order thus depends on the
// lane count and never on timing. An ordered reduction uses one sum, an element at a time.
module weft_vector_reduction
  import weft_fp_pkg::*;
  import weft_row_pkg::*;
  import weft_vector_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,

  // Whether any instruction's beat may fire in this cycle, and a reduction's beat that does.
  output logic         idle_o,
  output logic         ready_o,
  input  logic         fire_i,
  input  logic         last_i,
  input  logic         active_i,
  input  logic         ordered_i,
  input  size_t        size_i,

  // What the adders do with this cycle's place in the pipeline.
  output reduce_step_t step_o
);

  if (ShortLatency != 4) begin : g_bad_latency
    $error("weft_vector_reduction: the documented order needs a four-cycle adder");
  end

  typedef enum logic [1:0] {
    Idle,
    Circle,
    Finish,  // the last row is in; the lap ends
    Tree
  } state_e;

  state_e     state_q;
  logic [1:0] phase_q, turn_q;  // the sum that comes by now; the one that the next beat joins
  logic [3:0] lap_q;            // in the tree: laps of four cycles since it began
  logic       first_lap_q, ordered_q, any_active_q;
  size_t      size_q;

  assign idle_o  = state_q == Idle;
  assign ready_o = idle_o || (state_q == Circle && phase_q == turn_q);

  always_comb begin
    step_o = '0;
    if (state_q != Tree) begin
      step_o.valid  = fire_i || state_q != Idle;
      step_o.seed   = state_q == Idle;
      step_o.bubble = state_q != Idle && !fire_i;
      step_o.a_sum  = !first_lap_q;
    end else if (ordered_q) begin
      {step_o.valid, step_o.bubble, step_o.a_sum, step_o.last} = '1;
    end else begin
      // Lap 0 adds two pairs and lap 1 their sums; the earlier operand waits in the a register.
      step_o.valid = phase_q == 2'd3 || (phase_q == 2'd1 && lap_q == '0);
      step_o.b_sum = 1'b1;
      step_o.fold  = lap_q > 4'd1;
      step_o.a_sum = step_o.fold;
      step_o.level = 3'(4'(RowByteBits + 1) - lap_q);
      step_o.last  = step_o.valid && lap_q == 4'(RowByteBits + 1) - 4'(size_q);
    end
    if (step_o.last && !any_active_q) step_o = '{valid: 1'b1, last: 1'b1, copy: 1'b1, default: '0};
  end

  always_ff @(posedge clk_i) begin
    if (fire_i || state_q != Idle) phase_q <= phase_q + 1'b1;
    if (phase_q == 2'd3) begin
      first_lap_q <= 1'b0;
      lap_q       <= state_q == Tree ? lap_q + 1'b1 : '0;
    end
    if (fire_i) begin
      state_q      <= last_i ? Finish : Circle;
      turn_q       <= ordered_i ? '0 : phase_q + 1'b1;
      ordered_q    <= ordered_i;
      size_q       <= size_i;
      any_active_q <= any_active_q || active_i;
    end
    if (phase_q == 2'd3 && (state_q == Finish || (fire_i && last_i))) state_q <= Tree;
    if (step_o.last || !rst_ni) begin
      state_q      <= Idle;
      phase_q      <= '0;
      first_lap_q  <= 1'b1;
      any_active_q <= 1'b0;
    end
  end

endmodule
