// Predicts the next pc in the cycle in which an instruction is read: a direct-mapped target
// buffer with two-bit counters, and a stack of return addresses. Any prediction may be wrong.
module weft_scalar_predictor
  import weft_scalar_pkg::*;
(
  input  logic                 clk_i,
  input  logic                 rst_ni,

  input  logic                 sweep_i,
  input  logic [SweepBits-1:0] sweep_row_i,

  // Combinational from pc_i. `fetched_i` says that fetch moves on, and `undo_i`, a cycle later,
  // that it should not have.
  input  pc_t                  pc_i,
  input  pc_t                  link_i,
  input  logic                 fetched_i,
  input  logic                 undo_i,
  output prediction_t          prediction_o,

  // From the commit stage, once an instruction. `flush_i` drops all that was fetched after it.
  input  outcome_t             outcome_i,
  input  pc_t                  target_i,
  input  logic                 flush_i
);

  localparam int unsigned TagBits = 7;
  localparam int unsigned StackBits = 3;

  typedef struct packed {
    flow_e              flow;
    logic [TagBits-1:0] tag;
    logic [1:0]         confidence;
  } entry_t;

  // Bit 1 is folded in: rows are used evenly with and without compressed instructions.
  function automatic logic [SweepBits-1:0] row_of(pc_t pc);
    return SweepBits'(pc >> 1) ^ {pc[1], (SweepBits - 1)'(0)};
  endfunction

  function automatic logic [TagBits-1:0] tag_of(pc_t pc);
    return TagBits'(pc >> SweepBits);
  endfunction

  logic [$bits(entry_t)-1:0] entries[2**SweepBits];
  pc_t                       targets[2**SweepBits];
  pc_t                       stack[2**StackBits];
  logic [StackBits-1:0]      top_q, last_top_q, committed_top_q, committed_top;

  entry_t entry;
  logic   tag_fits, known;
  flow_e  flow;

  assign entry = entries[row_of(pc_i)];
  assign tag_fits = entry.tag == tag_of(pc_i);
  assign known = tag_fits && entry.flow != FlowNone;
  assign flow = tag_fits ? entry.flow : FlowNone;
  assign prediction_o = '{
    taken: tag_fits && entry.confidence[1],
    target: entry.flow == FlowReturn ? stack[top_q] : targets[row_of(pc_i)],
    confidence: entry.confidence,
    known: known
  };

  // A new branch starts as surely taken, so that a loop's first exit does not unlearn it.
  function automatic logic [1:0] next_confidence(logic was_known, logic [1:0] old, logic taken);
    if (!was_known) return 2'd3;
    if (taken) return old == 2'd3 ? old : old + 1'b1;
    return old == 2'd0 ? old : old - 1'b1;
  endfunction

  always_ff @(posedge clk_i) begin
    if (sweep_i || (outcome_i.valid && (outcome_i.taken || outcome_i.known))) begin
      entries[sweep_i ? sweep_row_i : row_of(outcome_i.pc)] <= entry_t'{
        flow: sweep_i ? FlowNone : outcome_i.flow,
        tag: tag_of(outcome_i.pc),
        confidence: sweep_i || outcome_i.flow == FlowNone ? 2'd0 :
                    next_confidence(outcome_i.known, outcome_i.confidence, outcome_i.taken)
      };
    end
    if (outcome_i.valid && outcome_i.taken) targets[row_of(outcome_i.pc)] <= target_i;
  end

  // ---- Return addresses ----

  function automatic logic [StackBits-1:0] moved(logic [StackBits-1:0] top, flow_e by);
    return by == FlowCall ? top + 1'b1 : by == FlowReturn ? top - 1'b1 : top;
  endfunction

  assign committed_top = moved(committed_top_q, outcome_i.valid ? outcome_i.flow : FlowNone);

  // A mispredicted call was not pushed when it was fetched.
  logic                 push;
  logic [StackBits-1:0] push_row;

  assign push = flush_i ? outcome_i.valid && outcome_i.flow == FlowCall :
                          flow == FlowCall && !undo_i;
  assign push_row = (flush_i ? committed_top_q : top_q) + 1'b1;

  always_ff @(posedge clk_i) begin
    if (push || sweep_i) begin
      stack[sweep_i ? StackBits'(sweep_row_i) : push_row] <=
          sweep_i ? '0 : flush_i ? outcome_i.link : link_i;
    end
    if (flush_i) top_q <= committed_top;
    else if (undo_i) top_q <= last_top_q;
    else if (fetched_i) top_q <= moved(top_q, flow);
    last_top_q <= top_q;
    committed_top_q <= rst_ni ? committed_top : '0;
  end

endmodule
