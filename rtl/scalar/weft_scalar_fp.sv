// The FP side: the f registers, and a queue of all that writes them or waits for them.
//
// Committed FP operations, FP loads, deferred stores and results of the vector unit leave the
// queue in program order, each when its registers are ready. The integer pipeline runs ahead.
module weft_scalar_fp
  import weft_fp_pkg::*;
  import weft_scalar_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  // The memory stage's instruction, and a cycle later its data if it has `fp_data`.
  input  actions_t    actions_i,
  input  logic [31:0] insn_i,
  input  logic [2:0]  frm_i,
  input  logic        data_valid_i,
  input  logic [63:0] data_i,
  output logic        room_o,  // for the issue stage's instruction and all that are ahead of it
  output logic        idle_o,
  output logic [1:0]  flops_o,  // of the operation that enters the FPU

  // The issue stage's read. Combinational.
  input  logic [4:0]  read_index_i,
  output logic [63:0] read_value_o,
  output logic        read_pending_o,

  // The result of vfmv.f.s. Ready does not wait for valid.
  input  logic        vector_valid_i,
  input  logic [63:0] vector_data_i,
  output logic        vector_ready_o,

  // A deferred store's data, for one cycle.
  output logic        store_valid_o,
  output logic [63:0] store_data_o,

  // Holds until it is taken.
  output x_write_t    x_result_o,
  input  logic        x_taken_i,

  output logic        write_o,
  output logic [4:0]  write_rd_o,
  output logic [63:0] write_data_o,

  // To weft_fpu, from registers.
  output logic        fpu_valid_o,
  output fp_control_t fpu_control_o,
  output logic [63:0] fpu_operands_o[3],
  input  logic [63:0] fpu_result_i
);

  localparam int unsigned Depth = 16;
  localparam int unsigned StagesBeforeQueue = 4;  // issue to memory
  localparam logic [31:0] CanonicalNan = 32'h7fc0_0000;

  // ---- Queue ----

  fp_entry_t   entry, head;
  logic [63:0] data;
  logic        push, pop, head_valid, data_ready;

  assign push = actions_i.fp;

  weft_scalar_fp_decode decode (.actions_i, .insn_i, .frm_i, .entry_o(entry));

  weft_fifo #(.item_t(fp_entry_t), .Depth(Depth)) entries (
    .clk_i, .rst_ni, .push_i(push), .item_i(entry), .valid_o(head_valid), .item_o(head), .pop_i(pop)
  );

  weft_fifo #(.item_t(logic [63:0]), .Depth(Depth), .FallThrough(1'b1)) values (
    .clk_i, .rst_ni, .push_i(data_valid_i), .item_i(data_i), .valid_o(data_ready), .item_o(data),
    .pop_i(pop && head.takes_data)
  );

  // A register counts as queued until the last entry that writes it has left.
  typedef logic [$clog2(Depth)-1:0] place_t;

  place_t                 last_writers[32];
  place_t                 pushed_q, popped_q;
  logic [$clog2(Depth):0] count_q;
  logic [31:0]            queued_q;

  always_ff @(posedge clk_i) begin
    if (pop) begin
      popped_q <= popped_q + 1'b1;
      if (head.write_f && last_writers[head.rd] == popped_q) queued_q[head.rd] <= 1'b0;
    end
    if (push) pushed_q <= pushed_q + 1'b1;
    if (actions_i.write_f) begin
      last_writers[insn_i[11:7]] <= pushed_q;
      queued_q[insn_i[11:7]] <= 1'b1;
    end
    if (push != pop) count_q <= push ? count_q + 1'b1 : count_q - 1'b1;
    if (!rst_ni) {pushed_q, popped_q, count_q, queued_q} <= '0;
  end

  assign room_o = 32'(count_q) <= Depth - StagesBeforeQueue;

  // ---- Results on their way ----

  typedef struct packed {
    logic       write_f;  // else an x register
    logic       narrow;
    logic [4:0] rd;
  } flight_t;

  // Index k leaves the FPU in k cycles.
  logic [MaxLatency:0] flying_q;
  flight_t             flights_q[MaxLatency+1];
  flight_t             landing;
  logic                lands_f, lands_f_next;
  logic [31:0]         busy_q;  // until the cycle before the result, which is then forwarded
  fp_cycles_t          latency, divider_wait_q;
  logic                x_busy_q, starts;

  assign landing = flights_q[0];
  assign lands_f = flying_q[0] && landing.write_f;
  assign lands_f_next = flying_q[1] && flights_q[1].write_f;
  assign latency = fp_latency(head.control.op, head.control.is_double);
  assign starts = pop && head.job == JobCompute;

  always_ff @(posedge clk_i) begin
    flying_q <= flying_q >> 1;
    if (flying_q != '0 || head_valid) begin
      for (int k = 0; k <= MaxLatency; k++) begin
        if (k < MaxLatency) flights_q[k] <= flights_q[k+1];
        if (is_latency(k) && !flying_later(k)) begin
          flights_q[k] <= '{write_f: head.write_f, narrow: head.narrow, rd: head.rd};
          flying_q[k] <= starts && latency == fp_cycles_t'(k);
        end
      end
    end

    if (lands_f_next) busy_q[flights_q[1].rd] <= 1'b0;
    if (starts && head.write_f) busy_q[head.rd] <= 1'b1;

    if (divider_wait_q != '0) divider_wait_q <= divider_wait_q - 1'b1;
    if (starts && uses_divider(head.control.op)) begin
      divider_wait_q <= divider_interval(head.control.is_double) - 1'b1;
    end

    if (x_result_o.valid && x_taken_i) {x_result_o.valid, x_busy_q} <= '0;
    if (starts && !head.write_f) x_busy_q <= 1'b1;
    if (flying_q[0] && !landing.write_f) begin
      x_result_o <= '{
        valid: 1'b1,
        rd: landing.rd,
        data: landing.narrow ? sign_extend_word(fpu_result_i[31:0]) : fpu_result_i
      };
    end

    if (!rst_ni) {flying_q, busy_q, divider_wait_q, x_busy_q, x_result_o.valid} <= '0;
  end

  function automatic logic is_latency(int unsigned cycles);
    return cycles inside {ShortLatency, FmaLatency, DivLatency32, DivLatency64};
  endfunction

  // Would an operation that starts now, with this latency, meet another's result?
  function automatic logic flying_later(int unsigned cycles);
    return 1'(flying_q >> 1 >> cycles);
  endfunction

  assign flops_o = !fpu_valid_o ? 2'd0 : fpu_control_o.op == FpMulAdd ? 2'd2 :
                   {1'b0, fpu_control_o.op inside {FpAdd, FpMul, FpDiv, FpSqrt}};
  assign idle_o = !push && !head_valid && flying_q == '0;

  // ---- Registers ----

  // Whether a value is NaN-boxed is found once, when it is written.
  typedef struct packed {
    logic        boxed;
    logic [63:0] bits;
  } value_t;

  function automatic value_t value_of(logic [63:0] bits, logic narrow);
    return '{boxed: narrow || &bits[63:32], bits: {narrow ? '1 : bits[63:32], bits[31:0]}};
  endfunction

  logic [$bits(value_t)-1:0] registers[32];
  value_t                    result, written;

  assign result = value_of(fpu_result_i, landing.narrow);
  assign written = lands_f ? result :
                   value_of(head.job == JobVector ? vector_data_i : data, head.narrow);
  assign write_o = lands_f || (pop && head.job inside {JobMove, JobVector});
  assign write_rd_o = lands_f ? landing.rd : head.rd;
  assign write_data_o = written.bits;

  always_ff @(posedge clk_i) if (write_o) registers[write_rd_o] <= written;

  assign read_value_o = 64'(registers[read_index_i]);
  assign read_pending_o = queued_q[read_index_i] || busy_q[read_index_i] ||
                          (lands_f && landing.rd == read_index_i);

  // ---- The head of the queue ----

  logic [2:0] source_busy;
  logic       may_write, may_start, store_waits_q;

  for (genvar i = 0; i < 3; i++) begin : g_sources
    assign source_busy[i] = busy_q[head.sources[i]];
  end

  assign may_write = !busy_q[head.rd] && !lands_f;
  assign may_start = (source_busy & head.reads) == '0 && (data_ready || !head.takes_data) &&
                     !(head.write_f ? busy_q[head.rd] : x_busy_q) && !flying_later(32'(latency)) &&
                     !(uses_divider(head.control.op) && divider_wait_q != '0);
  assign vector_ready_o = head_valid && head.job == JobVector && may_write;

  always_comb begin
    unique case (head.job)
      JobCompute: pop = may_start;
      JobMove:    pop = may_write && data_ready;
      JobVector:  pop = may_write && vector_valid_i;
      default:    pop = !store_waits_q;
    endcase
    pop &= head_valid;
  end

  always_ff @(posedge clk_i) begin
    fpu_valid_o <= rst_ni && starts;
    if (head_valid) begin
      fpu_control_o <= head.control;
      for (int i = 0; i < 3; i++) begin
        automatic value_t value =
            lands_f && landing.rd == head.sources[i] ? result : registers[head.sources[i]];
        if (head.unboxes && !value.boxed) value.bits[31:0] = CanonicalNan;
        fpu_operands_o[i] <= i == 0 && head.takes_data ? data : value.bits;
      end
    end
  end

  // ---- Stores ----

  // A store whose register is still in the FPU steps aside, and takes the result when it comes.
  logic [4:0] store_source_q;
  logic       store_from_fpu_q;

  always_ff @(posedge clk_i) begin
    automatic logic stores = pop && head.job == JobStore;
    automatic logic waits = store_waits_q || (stores && source_busy[1]);
    automatic logic [4:0] source = store_waits_q ? store_source_q : head.sources[1];
    automatic logic comes = lands_f_next && flights_q[1].rd == source;

    store_source_q <= source;
    store_waits_q <= rst_ni && waits && !comes;
    store_from_fpu_q <= waits;
    store_valid_o <= rst_ni && (waits ? comes : stores);
  end

  assign store_data_o = store_from_fpu_q ? result.bits : fpu_operands_o[1];

endmodule
