// The vector registers: four banks for writes, each replicated for reads, and a copy of v0.
//
// Consecutive rows lie in different banks, so streams of writes that once miss each other stay
// apart. A byte that is read while it is written is undefined; the dependence checks keep that from
// happening to a byte that anyone uses.
module weft_vector_regfile
  import weft_pkg::*;
  import weft_row_pkg::*;
  import weft_vector_pkg::*;
(
  input  logic               clk_i,

  // Data follows two cycles later, from a register, and has every write granted before the request.
  input  row_req_t           read_i     [ReadPorts],
  output row_data_t          read_data_o[ReadPorts],

  // Granted in the same cycle. Of two writers that want one bank, the first in order wins.
  input  row_req_t           write_i       [Writers],
  input  row_flags_t         write_strobe_i[Writers],
  input  row_data_t          write_data_i  [Writers],
  output logic [Writers-1:0] write_grant_o,

  output row_data_t          v0_o[RowsPerReg]
);

  localparam int unsigned Banks = 4;
  localparam int unsigned BankRows = 32 * RowsPerReg / Banks;

  logic [Banks-1:0] written;
  logic [2:0]       writer[Banks];

  always_comb begin
    written = '0;
    writer  = '{default: 3'(Writers - 1)};
    for (int w = 0; w < Writers; w++) begin
      write_grant_o[w] = write_i[w].valid && !written[write_i[w].row[1:0]];
      if (write_grant_o[w]) begin
        written[write_i[w].row[1:0]] = 1'b1;
        writer[write_i[w].row[1:0]]  = 3'(w);
      end
    end
  end

  logic [ReadPorts-1:0] reading_q;
  logic [1:0]           read_bank_q[ReadPorts];
  row_data_t            bank_data[Banks][ReadPorts];

  for (genvar b = 0; b < Banks; b++) begin : g_bank
    (* no_rw_check, ram_style = "block" *) logic [8*RowBytes-1:0] rows[BankRows];

    logic [$clog2(BankRows)-1:0] address;
    logic [RowBytes-1:0]         strobe;
    logic [8*RowBytes-1:0]       data;

    assign address = write_i[writer[b]].row[$bits(row_t)-1:2];
    assign strobe  = write_strobe_i[writer[b]];
    assign data    = write_data_i[writer[b]];

    always_ff @(posedge clk_i) begin
      if (written[b]) begin
        for (int i = 0; i < RowBytes; i++) if (strobe[i]) rows[address][8*i+:8] <= data[8*i+:8];
      end
    end

    for (genvar p = 0; p < ReadPorts; p++) begin : g_read
      row_data_t data_q;
      always_ff @(posedge clk_i) begin
        if (read_i[p].valid && read_i[p].row[1:0] == 2'(b))
          data_q <= rows[read_i[p].row[$bits(row_t)-1:2]];
      end
      assign bank_data[b][p] = data_q;
    end

    for (genvar r = b; r < RowsPerReg; r += Banks) begin : g_v0
      logic [8*RowBytes-1:0] row_q;
      always_ff @(posedge clk_i) begin
        if (written[b] && 32'(address) == r / Banks) begin
          for (int i = 0; i < RowBytes; i++) if (strobe[i]) row_q[8*i+:8] <= data[8*i+:8];
        end
      end
      assign v0_o[r] = row_q;
    end
  end

  always_ff @(posedge clk_i) begin
    for (int p = 0; p < ReadPorts; p++) begin
      reading_q[p]   <= read_i[p].valid;
      read_bank_q[p] <= read_i[p].row[1:0];
      if (reading_q[p]) read_data_o[p] <= bank_data[read_bank_q[p]][p];
    end
  end

endmodule
