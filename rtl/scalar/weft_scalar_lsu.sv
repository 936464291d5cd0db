`include "weft_isa.svh"

// Loads, stores and atomics of the commit stage, and the core's one port to memory.
//
// A load goes out in its commit cycle, before it is known to commit; its data is simply not used
// if it does not. Stores and cache refills go out from a register a cycle later, and a load that
// meets one of them waits.
module weft_scalar_lsu
  import weft_pkg::*;
  import weft_scalar_pkg::*;
(
  input  logic           clk_i,
  input  logic           rst_ni,

  // The commit stage. `conflict_i` and `advance_i` may come late.
  input  actions_t       actions_i,
  input  logic [31:0]    insn_i,
  input  logic [63:0]    address_i,
  input  logic [63:0]    data_i,
  output logic           busy_o,
  output logic           fault_o,
  output cause_e         cause_o,
  output logic           sc_fails_o,
  output scalar_probe_t  probe_o,
  input  logic           conflict_i,
  input  logic           advance_i,

  // The data of deferred FP stores, in their order. Always taken.
  input  logic           fp_data_valid_i,
  input  logic [63:0]    fp_data_i,
  output pending_store_t pending_stores_o[PendingStores],
  output logic           stores_done_o,

  // Refills take the cycles that no load, in the execute stage either, or store wants.
  input  logic           load_follows_i,
  input  logic           refill_valid_i,
  input  word_addr_t     refill_addr_i,
  output logic           refill_ready_o,
  output logic           refill_answer_o,

  output word_req_t      mem_req_o,
  input  logic [63:0]    mem_rdata_i
);

  /* verilator lint_off UNUSEDSIGNAL */  // other units' actions
  actions_t   actions;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [1:0] size;  // log2 of the bytes
  word_addr_t word;
  logic       accesses, is_amo, misaligned;
  logic [7:0] strobe;

  assign actions = actions_i;
  assign size = insn_i[13:12];
  assign word = address_i[AddrBits-1:3];
  assign accesses = actions.load || actions.store;
  assign is_amo = actions.load && actions.store;
  assign strobe = ~(8'hff << (4'd1 << size)) << address_i[2:0];
  assign probe_o = '{write: actions.store, addr: word};

  assign misaligned = (address_i[2:0] & ~(3'b111 << size)) != '0;
  assign fault_o = accesses && (misaligned || !in_memory(address_i));
  assign cause_o = actions.store ? (misaligned ? StoreMisaligned : StoreFault) :
                                   (misaligned ? LoadMisaligned : LoadFault);

  // ---- Deferred stores ----

  typedef logic [$clog2(PendingStores)-1:0] slot_t;

  logic [PendingStores-1:0] pending_q;
  word_addr_t               pending_words_q[PendingStores];
  logic [7:0]               pending_strobes_q[PendingStores];
  logic [PendingStores-1:0] pending_doubles_q, same_word;
  slot_t                    oldest_q, free_q;

  for (genvar i = 0; i < PendingStores; i++) begin : g_pending
    assign pending_stores_o[i] = '{valid: pending_q[i], addr: pending_words_q[i]};
    assign same_word[i] = pending_q[i] && pending_words_q[i] == word;
  end

  assign stores_done_o = pending_q == '0;

  always_ff @(posedge clk_i) begin
    if (fp_data_valid_i) begin
      pending_q[oldest_q] <= 1'b0;
      oldest_q <= oldest_q + 1'b1;
    end
    if (actions.deferred && !pending_q[free_q]) begin
      pending_q[free_q] <= advance_i;
      pending_words_q[free_q] <= word;
      pending_strobes_q[free_q] <= strobe;
      pending_doubles_q[free_q] <= size[0];
      if (advance_i) free_q <= free_q + 1'b1;
    end
    if (!rst_ni) {pending_q, oldest_q, free_q} <= '0;
  end

  // ---- Atomics ----

  // An AMO reads its word, computes, and then commits as a load and a store together.
  logic [2:0]          amo_step_q;  // a one runs through it; the top bit stays
  logic [63:0]         amo_data_q;
  logic                reserved_q;
  logic [AddrBits-1:2] reservation_q;

  // Works on the word as it lies in memory: a 32-bit AMO has its operand in both halves.
  function automatic logic [63:0] amo_result(logic [63:0] old);
    logic [63:0] operand;
    logic [63:0] sum;
    logic        unused_gap;  // passes the carry only in a 64-bit sum
    logic        is_double, is_signed, less_low, less_high, less;

    is_double = size[0];
    is_signed = !insn_i[30];
    operand = {is_double ? data_i[63:32] : data_i[31:0], data_i[31:0]};
    {sum[63:32], unused_gap, sum[31:0]} =
        {old[63:32], is_double, old[31:0]} + {operand[63:32], 1'b0, operand[31:0]};
    less_low = {old[31] ^ (is_signed && !is_double), old[30:0]} <
               {operand[31] ^ (is_signed && !is_double), operand[30:0]};
    less_high = {old[63] ^ is_signed, old[62:32], 1'b0} <
                {operand[63] ^ is_signed, operand[62:32], is_double && less_low};
    less = is_double || address_i[2] ? less_high : less_low;

    unique casez (insn_i)
      `INSN_AMOADD_W, `INSN_AMOADD_D: return sum;
      `INSN_AMOXOR_W, `INSN_AMOXOR_D: return old ^ operand;
      `INSN_AMOAND_W, `INSN_AMOAND_D: return old & operand;
      `INSN_AMOOR_W, `INSN_AMOOR_D: return old | operand;
      `INSN_AMOMIN_W, `INSN_AMOMIN_D, `INSN_AMOMINU_W, `INSN_AMOMINU_D: return less ? old : operand;
      `INSN_AMOMAX_W, `INSN_AMOMAX_D, `INSN_AMOMAXU_W, `INSN_AMOMAXU_D: return less ? operand : old;
      default: return operand;
    endcase
  endfunction

  assign sc_fails_o = !reserved_q || reservation_q != address_i[AddrBits-1:2];

  // ---- The port ----

  word_req_t  request_q;
  logic       blocked_q;  // a load that must wait stops asking, or it would shut out its store
  logic       may_read, stores_now;
  logic [1:0] answers_q;

  assign may_read = !request_q.valid && !blocked_q;
  assign stores_now = actions.store && !actions.deferred;
  assign busy_o = fault_o || (accesses && same_word != '0) || (actions.load && !may_read) ||
                  (stores_now && fp_data_valid_i) || (actions.deferred && pending_q[free_q]) ||
                  (is_amo && !amo_step_q[2]);
  assign refill_ready_o = !accesses && !load_follows_i && !fp_data_valid_i;
  assign refill_answer_o = answers_q[1];

  always_comb begin
    mem_req_o = request_q;
    mem_req_o.valid = request_q.valid || (actions.load && !blocked_q);
    if (!request_q.valid) mem_req_o.addr = word;
  end

  function automatic logic [63:0] replicate(logic [63:0] data, logic [1:0] log_bytes);
    unique case (log_bytes)
      2'd0:    return {8{data[7:0]}};
      2'd1:    return {4{data[15:0]}};
      2'd2:    return {2{data[31:0]}};
      default: return data;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    automatic logic writes = fp_data_valid_i ||
                             (stores_now && advance_i && !(actions.reserved && sc_fails_o));
    automatic logic blocked = accesses && (conflict_i || same_word != '0);

    request_q.valid <= writes || (refill_valid_i && refill_ready_o);
    request_q.write <= writes;
    request_q.addr <= fp_data_valid_i ? pending_words_q[oldest_q] : accesses ? word : refill_addr_i;
    if (fp_data_valid_i) begin
      request_q.strobe <= pending_strobes_q[oldest_q];
      request_q.data <= replicate(fp_data_i, {1'b1, pending_doubles_q[oldest_q]});
    end else if (actions.store) begin
      request_q.strobe <= strobe;
      request_q.data <= is_amo ? amo_data_q : replicate(data_i, size);
    end
    answers_q <= {answers_q[0], request_q.valid && !request_q.write};
    blocked_q <= blocked;

    amo_step_q <= '0;
    if (is_amo && !advance_i) begin
      amo_step_q <= {|amo_step_q[2:1], amo_step_q[0], amo_step_q == '0 && may_read && !blocked};
    end
    if (amo_step_q[1]) amo_data_q <= amo_result(mem_rdata_i);

    if (actions.reserved && advance_i) begin
      reserved_q <= actions.load;
      reservation_q <= address_i[AddrBits-1:2];
    end

    if (!rst_ni) {request_q.valid, request_q.write, answers_q, reserved_q} <= '0;
  end

endmodule
