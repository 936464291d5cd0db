// The memory and write stages, which follow commit and never stall.
//
// Every instruction passes both, so the x registers need one write port. Scoreboarded results use
// it when the memory stage's instruction does not.
module weft_scalar_writeback
  import weft_scalar_pkg::*;
#(
  parameter int unsigned LateSources = 1
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  // The commit stage. `retire_i` may come late.
  input  logic                   retire_i,
  input  operation_t             operation_i,
  input  logic [63:0]            value_i,

  // The memory stage.
  output operation_t             operation_o,
  output logic [63:0]            value_o,
  input  logic [63:0]            product_low_i,
  input  logic [63:0]            product_high_i,

  // Each holds until it is taken; the first has priority. `late_ready_o` ignores its own source.
  input  x_write_t               late_i[LateSources],
  output logic [LateSources-1:0] late_ready_o,
  output logic                   release_o,
  output logic [4:0]             release_rd_o,

  // The write stage. Its data is also what an instruction with `fp_data` gives the FP queue.
  input  logic [63:0]            mem_rdata_i,
  output x_write_t               write_o,
  output logic                   fp_data_o
);

  // ---- Memory stage ----

  logic [63:0] result_q;
  logic        writes_x, port_used;
  x_write_t    late;

  always_ff @(posedge clk_i) begin
    operation_o <= operation_i;
    if (!retire_i || !rst_ni) operation_o.actions <= '0;
    result_q <= value_i;
  end

  assign value_o = !operation_o.actions.multiply ? result_q :
                   operation_o.word ? sign_extend_word(product_low_i[31:0]) : product_low_i;
  assign writes_x = operation_o.actions.write_x && operation_o.ready != FromScoreboard;
  assign port_used = writes_x || operation_o.actions.fp_data;

  always_comb begin
    late = '0;
    for (int i = 0; i < LateSources; i++) begin
      late_ready_o[i] = !port_used && !late.valid;
      if (!late.valid && late_i[i].valid) late = late_i[i];
    end
  end

  assign release_o = late.valid && !port_used;
  assign release_rd_o = late.rd;

  // ---- Write stage ----

  logic [63:0] data_q;
  logic [4:0]  rd_q;
  logic [2:0]  offset_q;
  logic [1:0]  size_q;
  logic        valid_q, loads_q, unsigned_q;

  always_ff @(posedge clk_i) begin
    valid_q <= rst_ni && (writes_x || (release_o && late.rd != '0));
    fp_data_o <= rst_ni && operation_o.actions.fp_data;
    loads_q <= port_used && operation_o.actions.load;
    rd_q <= port_used ? operation_o.insn[11:7] : late.rd;
    data_q <= !port_used ? late.data : operation_o.ready == FromWrite ? product_high_i : value_o;
    {unsigned_q, size_q, offset_q} <= {operation_o.insn[14:12], result_q[2:0]};
  end

  function automatic logic [63:0] loaded(logic [63:0] word64);
    logic [31:0] word32;
    logic [15:0] half;
    logic [7:0]  low_byte;
    logic        negative;

    word32 = offset_q[2] ? word64[63:32] : word64[31:0];
    half = offset_q[1] ? word32[31:16] : word32[15:0];
    low_byte = offset_q[0] ? half[15:8] : half[7:0];
    negative = !unsigned_q && (size_q == 2'd0 ? low_byte[7] : size_q[1] ? word32[31] : half[15]);
    return {
      size_q == 2'd3 ? word64[63:32] : {32{negative}},
      size_q[1] ? word32[31:16] : {16{negative}},
      size_q != 2'd0 ? half[15:8] : {8{negative}},
      low_byte
    };
  endfunction

  assign write_o = '{valid: valid_q, rd: rd_q, data: loads_q ? loaded(mem_rdata_i) : data_q};

endmodule
