// Aligns a store's rows with the words that they go to.
//
// A contiguous store that starts inside a word spills each lane's top bytes into the next word.
// The decoder gives it one more beat when the last of them need it.
module weft_vector_store
  import weft_pkg::*;
  import weft_row_pkg::*;
  import weft_vector_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  // From the register file, at most AccessDepth rows ahead of `enter_i`.
  input  logic        row_valid_i,
  input  row_data_t   row_i,
  output logic        data_ready_o,

  // The words are on the outputs from the next cycle, beside the address unit's requests.
  input  logic        enter_i,
  input  lane_beat_t  beat_i,
  output logic [7:0]  strobe_o[Lanes],
  output logic [63:0] data_o  [Lanes]
);

  row_data_t   row;
  logic [63:0] spilled_q;
  logic [7:0]  spilled_strobe_q;

  weft_fifo #(
    .item_t     (row_data_t),
    .Depth      (AccessDepth),
    .FallThrough(1'b1)
  ) rows (
    .clk_i,
    .rst_ni,
    .push_i (row_valid_i),
    .item_i (row_i),
    .valid_o(data_ready_o),
    .item_o (row),
    .pop_i  (enter_i)
  );

  always_ff @(posedge clk_i) begin
    if (enter_i) begin
      automatic row_offset_t element = row_offset_t'(beat_i.write.element);
      automatic size_t       size = beat_i.write.to_size;
      automatic row_flags_t  active =
          byte_flags(beat_i.write.active, element, beat_i.write.from_size);
      automatic logic [7:0]  carried = beat_i.contiguous ? ~(8'hff << beat_i.offset[0]) : '0;
      automatic logic [63:0] spilled = spilled_q;
      automatic logic [7:0]  spilled_strobe = spilled_strobe_q;
      for (int l = 0; l < Lanes; l++) begin
        automatic logic [63:0] word = rotate_bytes(
            widen(row, l, element, size, beat_i.write.from_size, 1'b0), beat_i.offset[l]);
        automatic logic [15:0] strobe =
            {8'h00, beat_i.contiguous ? active[l] : first_element(size)} << beat_i.offset[l];
        data_o[l]   <= select_bytes(carried, spilled, word);
        strobe_o[l] <= strobe[7:0] | spilled_strobe;
        spilled        = word;
        spilled_strobe = strobe[15:8] & carried;
      end
      spilled_q        <= spilled;
      spilled_strobe_q <= spilled_strobe;
    end
    if (!rst_ni) spilled_strobe_q <= '0;
  end

endmodule
