// The instruction cache: 8 KiB, direct mapped, 64-byte lines, with next-line prefetch.
//
// Even and odd halfwords lie in separate block RAMs and the tags of even and odd lines in separate
// LUT RAMs, so any 32 bits come in one cycle, across words and across lines.
module weft_scalar_icache
  import weft_pkg::*;
  import weft_scalar_pkg::*;
(
  input  logic                 clk_i,
  input  logic                 rst_ni,

  // Clears one row of tags, and drops a refill. It lasts for all rows.
  input  logic                 sweep_i,
  input  logic [SweepBits-1:0] sweep_row_i,

  // The pc of the next cycle, and that pc plus two bytes.
  input  logic                 read_i,
  input  pc_t                  read_pc_i,
  input  pc_t                  read_high_pc_i,

  // The pc of the last read, and what lies there. Without `wanted_i`, a miss refills nothing.
  input  pc_t                  pc_i,
  input  logic                 wanted_i,
  output logic [31:0]          bits_o,
  output logic                 compressed_o,  // a gate earlier than bits_o could tell
  output logic                 done_o,        // a hit, or outside memory
  output logic                 outside_o,
  output logic                 at_end_o,      // the last halfword of memory

  // Answers come in order, in any later cycle.
  output logic                 refill_valid_o,
  output word_addr_t           refill_addr_o,
  input  logic                 refill_ready_i,
  input  logic                 refill_answer_i,
  input  logic [63:0]          refill_data_i
);

  localparam int unsigned LineBits = 6;
  localparam int unsigned SetBits = SweepBits + 1;
  localparam int unsigned CacheBits = LineBits + SetBits;
  localparam int unsigned BeatBits = LineBits - 2;  // a refill moves 32 bits a cycle

  typedef logic [AddrBits-LineBits:0] line_t;
  typedef logic [AddrBits-CacheBits-1:0] tag_t;

  function automatic tag_t tag_of(line_t line);
    return tag_t'(line >> SetBits);
  endfunction

  typedef enum logic [2:0] {
    Idle,
    Evict,
    Request,
    Receive,
    Validate  // a cycle after the last write, so that a hit never has data read before it
  } refill_e;

  refill_e             refill_q;
  line_t               refill_line_q;
  logic [BeatBits-1:0] requested_q, received_q;

  // ---- Tags ----

  line_t      line;
  line_t      lines[2];  // the pc's line and the next, by parity
  logic [1:0] inside_memory, present;

  assign line = pc_i[AddrBits:LineBits];

  for (genvar parity = 0; parity < 2; parity++) begin : g_tags
    logic [$bits(tag_t):0] tags[2**SweepBits];
    logic [SweepBits-1:0]  write_row;

    assign lines[parity] = parity == 0 ? (line + 1'b1) & ~line_t'(1) : line | line_t'(1);
    assign inside_memory[parity] = lines[parity] < line_t'(MemoryBytes >> LineBits);
    assign present[parity] = tags[lines[parity][SweepBits:1]] == {1'b1, tag_of(lines[parity])};
    assign write_row = sweep_i ? sweep_row_i : refill_line_q[SweepBits:1];

    always_ff @(posedge clk_i) begin
      if (sweep_i || (refill_q inside {Evict, Validate} && refill_line_q[0] == 1'(parity))) begin
        tags[write_row] <= {!sweep_i && refill_q == Validate, tag_of(refill_line_q)};
      end
    end
  end

  logic here, next, straddles, readable;
  logic missed_q;  // the line came after the read

  assign here = line[0];
  assign next = !line[0];
  assign straddles = &pc_i[LineBits-1:1];  // or may: the length comes too late
  assign readable = present[here] && !missed_q && !sweep_i;
  assign done_o = !inside_memory[here] ||
                  (readable && (!straddles || present[next] || !inside_memory[next]));
  assign outside_o = !inside_memory[here];
  assign at_end_o = !inside_memory[next] && straddles;

  always_ff @(posedge clk_i) missed_q <= !read_i && !done_o;

  // ---- Data ----

  logic [15:0] halves[2];
  logic [1:0]  compressed;

  for (genvar parity = 0; parity < 2; parity++) begin : g_data
    (* no_rw_check *) logic [16:0] data[2**(CacheBits-2)];
    logic [CacheBits-3:0] row;
    logic [16:0]          half_q;
    logic [15:0]          arriving;

    assign row = (CacheBits - 2)'((parity == 0 ? read_high_pc_i : read_pc_i) >> 1);
    assign {compressed[parity], halves[parity]} = half_q;
    assign arriving = refill_data_i[{received_q[0], 1'(parity), 4'b0}+:16];

    always_ff @(posedge clk_i) begin
      if (read_i) half_q <= data[row];
      if (refill_answer_i) begin
        data[{refill_line_q[SetBits-1:0], received_q}] <= {is_compressed(arriving[1:0]), arriving};
      end
    end
  end

  assign compressed_o = compressed[pc_i[1]];
  assign bits_o = pc_i[1] ? {halves[0], halves[1]} : {halves[1], halves[0]};

  // ---- Refill ----

  logic [1:0] absent;

  assign absent = inside_memory & ~present;
  assign refill_valid_o = refill_q == Request;
  assign refill_addr_o = word_addr_t'({refill_line_q, requested_q[BeatBits-1:1]});

  always_ff @(posedge clk_i) begin
    if (refill_answer_i) received_q <= received_q + 1'b1;
    unique case (refill_q)
      Idle: begin
        refill_line_q <= absent[here] ? lines[here] : lines[next];
        if (wanted_i && absent != '0) refill_q <= Evict;
      end
      Evict: begin
        requested_q <= '0;
        received_q  <= '0;
        refill_q    <= Request;
      end
      Request:
      if (refill_ready_i) begin
        requested_q <= requested_q + 1'b1;
        if (&requested_q) refill_q <= Receive;
      end
      Receive: if (refill_answer_i && &received_q) refill_q <= Validate;
      default: refill_q <= Idle;
    endcase
    if (!rst_ni || sweep_i) refill_q <= Idle;
  end

endmodule
