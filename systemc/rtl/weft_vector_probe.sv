// Reports the vector unit's dispatches, writes and completions to the lockstep check.
//
// It stands beside a weft_tile named `tile`. An instruction's tag is its unit and its slot.
module weft_vector_probe
  import weft_pkg::*;
  import weft_row_pkg::*;
  import weft_vector_pkg::*;
(
  input logic clk_i,
  input logic enable_i
);

  import "DPI-C" function void weft_vector_dispatch(int tag);
  import "DPI-C" function void weft_vector_write(int tag, int offset, byte strobe, longint data);
  import "DPI-C" function void weft_vector_store(int tag, longint address, byte strobe,
                                                 longint data);
  import "DPI-C" function void weft_vector_complete(int tag);

  function automatic int oldest(int unit);
    return unit * Slots + 32'(tile.vector.scoreboard.head[unit]);
  endfunction

  // A register write's data follows its grant by a cycle.
  int                 tag_q[Writers], offset_q[Writers];
  logic [Writers-1:0] complete_q;

  always @(posedge clk_i) begin
    if (enable_i && tile.run) begin
      for (int u = 0; u < Writers; u++) begin
        if (tile.vector.writing[u]) begin
          for (int l = 0; l < Lanes; l++) begin
            if (tile.vector.write_strobe[u][l] != '0)
              weft_vector_write(tag_q[u], offset_q[u] + 8 * l, tile.vector.write_strobe[u][l],
                                tile.vector.write_data[u][l]);
          end
          if (complete_q[u]) weft_vector_complete(tag_q[u]);
        end
        tag_q[u]      <= oldest(u);
        offset_q[u]   <= 32'(tile.vector.writes[u].row) * RowBytes;
        complete_q[u] <= tile.vector.complete[u];
      end
      for (int l = 0; l < Lanes; l++) begin
        if (tile.store_grant[l] && tile.store_strobe[l] != '0)
          weft_vector_store(oldest(32'(UnitStore)),
                            tile.vector.g_access[Accessors-1].addresses.address_q[l] & ~64'd7,
                            tile.store_strobe[l], tile.store_data[l]);
      end
      if (tile.vector.complete[UnitStore]) weft_vector_complete(oldest(32'(UnitStore)));
      if (tile.vector.dispatch)
        weft_vector_dispatch(32'(tile.vector.dispatch_unit) * Slots +
                             32'(tile.vector.scoreboard.tail[tile.vector.dispatch_unit]));
    end
  end

endmodule
