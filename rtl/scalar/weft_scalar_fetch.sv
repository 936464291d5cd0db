// The fetch stage: one instruction a cycle, of either length, along the predicted path.
module weft_scalar_fetch
  import weft_pkg::*;
  import weft_scalar_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  // All from registers. `next_pc_i` follows the last instruction that entered the commit stage.
  // `flush_i` restarts there, and is high after reset. `invalidate_i` forgets all code.
  input  logic        flush_i,
  input  logic        invalidate_i,
  input  logic [63:0] next_pc_i,
  input  outcome_t    outcome_i,

  // From registers. `ready_i` may come late.
  output logic        valid_o,
  output fetched_t    fetched_o,
  input  logic        ready_i,

  // As in weft_scalar_icache.
  output logic        refill_valid_o,
  output word_addr_t  refill_addr_o,
  input  logic        refill_ready_i,
  input  logic        refill_answer_i,
  input  logic [63:0] refill_data_i
);

  logic                 sweep_q;
  logic [SweepBits-1:0] sweep_row_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || invalidate_i) {sweep_q, sweep_row_q} <= '1;
    else if (sweep_q) {sweep_q, sweep_row_q} <= {sweep_q, sweep_row_q} - 1'b1;
  end

  pc_t         pc_q;
  logic        stray_q;   // the last flush went outside memory, where pc_q cannot follow
  logic        replay_q;  // fetched_o missed in the cache: go back to it
  logic [31:0] bits;
  logic        hit, outside, outside_high;
  prediction_t prediction;

  // The cache needs the addresses of both halves. Each candidate has its own adder, so that none
  // follows the late choice between them.
  typedef struct packed {
    pc_t low;
    pc_t high;
  } halves_t;

  function automatic halves_t halves(pc_t pc, int unsigned ahead);
    return '{low: pc + pc_t'(ahead), high: pc + pc_t'(ahead + 1)};
  endfunction

  halves_t sequential, next;
  logic    step, live, complete;

  assign sequential = is_compressed(bits[1:0]) ? halves(pc_q, 1) : halves(pc_q, 2);
  assign live = !flush_i && !replay_q;
  assign next = !live ? halves(flush_i ? next_pc_i[AddrBits:1] : fetched_o.pc, 0) :
                prediction.taken ? halves(prediction.target, 0) : sequential;
  assign step = ready_i || !valid_o || flush_i;
  assign complete = hit || outside || stray_q;

  weft_scalar_icache icache (
    .clk_i, .rst_ni, .sweep_i(sweep_q), .sweep_row_i(sweep_row_q),
    .read_i(step), .read_pc_i(next.low), .read_high_pc_i(next.high),
    .pc_i(pc_q), .wanted_i(live && !stray_q), .bits_o(bits), .hit_o(hit),
    .outside_o(outside), .outside_high_o(outside_high),
    .refill_valid_o, .refill_addr_o, .refill_ready_i, .refill_answer_i, .refill_data_i
  );

  weft_scalar_predictor predictor (
    .clk_i, .rst_ni, .sweep_i(sweep_q), .sweep_row_i(sweep_row_q),
    .pc_i(pc_q), .link_i(sequential.low), .fetched_i(step && live && hit),
    .prediction_o(prediction), .outcome_i, .target_i(next_pc_i[AddrBits:1]), .flush_i
  );

  always_ff @(posedge clk_i) begin
    if (flush_i) stray_q <= !in_memory(next_pc_i);
    if (step) begin
      pc_q <= next.low;
      valid_o <= live && complete;
      replay_q <= live && !complete;
      fetched_o <= '{
        pc: pc_q,
        bits: bits,
        fault: outside || stray_q,
        fault_high: outside_high && !stray_q,
        prediction: prediction
      };
    end
  end

endmodule
