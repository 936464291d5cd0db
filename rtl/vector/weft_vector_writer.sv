// Takes one unit's results to the register file, in order, each once no older instruction needs
// the bytes that it replaces.
//
// Results wait here and not in the unit. So pipelines never stall, and a load or a multiply can run
// a whole strip ahead of the store that still reads its destination.
module weft_vector_writer
  import weft_pkg::*;
  import weft_row_pkg::*;
  import weft_vector_pkg::*;
#(
  parameter unit_e Unit = UnitFp
) (
  input  logic            clk_i,
  input  logic            rst_ni,

  // A unit claims a place as a beat fires, describes the write later, and gives its data at least a
  // cycle after that. The write can happen in the cycle in which the data comes.
  output logic            room_o,
  input  logic            claim_i,
  input  result_t         result_i,

  input  dependence_t     after_write_i,
  input  dependence_t     after_read_i,
  input  write_progress_t write_progress_i[Writers],
  input  read_progress_t  read_progress_i [Units],
  output write_progress_t progress_o,

  output row_req_t        request_o,
  output row_flags_t      strobe_o,
  output row_data_t       data_o,
  input  logic            grant_i,
  output logic            complete_o
);

  // Covers the FMA's latency, and costs no more LUT RAM than any smaller depth.
  localparam int unsigned Depth = 16;
  localparam bit MakesMasks = Unit inside {UnitFp, UnitInt, UnitPermute};

  logic [$clog2(Depth):0] claimed_q;
  logic                   described, has_data;
  write_t                 write;
  row_data_t              result;

  weft_fifo #(
    .item_t(write_t),
    .Depth (Depth)
  ) writes (
    .clk_i,
    .rst_ni,
    .push_i (result_i.describe),
    .item_i (result_i.write),
    .valid_o(described),
    .item_o (write),
    .pop_i  (grant_i)
  );

  weft_fifo #(
    .item_t     (row_data_t),
    .Depth      (Depth),
    .FallThrough(1'b1)
  ) results (
    .clk_i,
    .rst_ni,
    .push_i (result_i.valid),
    .item_i (result_i.data),
    .valid_o(has_data),
    .item_o (result),
    .pop_i  (grant_i)
  );

  assign room_o     = !claimed_q[$clog2(Depth)];
  assign complete_o = grant_i && write.last;

  // ---- Chaining ----

  logic to_mask;
  vl_t  v0_reach;  // the write can change the mask bits below this

  assign to_mask  = MakesMasks && write.to_mask;
  assign v0_reach = write.row >= row_t'(RowsPerReg) ? '0 : to_mask ? write.element_end : AllElements;

  always_comb begin
    request_o = '{valid: has_data && !after_read_i.later, row: write.row};
    if (has_data) begin
      if (awaits_write(after_write_i, write_progress_i, write.row)) request_o.valid = 1'b0;
      for (int u = 0; u < Units; u++) begin
        if (after_read_i.oldest[u]) begin
          if (v0_reach > read_progress_i[u].v0_used) request_o.valid = 1'b0;
          for (int s = 0; s < Sources; s++)
            if (contains(read_progress_i[u].rows[s], write.row)) request_o.valid = 1'b0;
        end
      end
    end
  end

  // ---- From lanes to the destination's layout ----

  // The register file has only byte enables, so a mask's group is rewritten whole by each beat.
  group_t group, group_q;

  always_comb begin
    {data_o, strobe_o, group} = 'x;
    if (has_data && to_mask) begin
      group = write.from_mask ? mask_group(result, write.element)
                              : element_bits(result, write.from_size);
      group = (group & write.active) |
              ((row_offset_t'(write.element) == '0 ? write.old : group_q) & ~write.active);
      data_o   = {8{group}};
      strobe_o = row_flags_t'({Lanes{1'b1}}) << (Lanes * 3'(write.element >> RowByteBits));
    end else if (has_data) begin
      data_o   = narrow(result, write.from_size, write.to_size);
      strobe_o = byte_flags(write.active, row_offset_t'(write.element), write.to_size);
    end
  end

  always_ff @(posedge clk_i) begin
    claimed_q <= claimed_q + $bits(claimed_q)'(claim_i) - $bits(claimed_q)'(grant_i);
    if (grant_i) begin
      group_q             <= group;
      progress_o.rows     <= '{valid: !write.last, next: write.next, last: write.last_row};
      progress_o.v0_ready <= write.last ? '0 : write.next >= row_t'(RowsPerReg) ? AllElements :
                             to_mask ? write.element_end : '0;
    end
    if (!rst_ni) {claimed_q, progress_o.rows.valid, progress_o.v0_ready} <= '0;
  end

  assert property (@(posedge clk_i) !rst_ni || !has_data || described);
  assert property (@(posedge clk_i) !rst_ni || !claim_i || room_o);

endmodule
