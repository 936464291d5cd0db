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
  import "DPI-C" function void weft_vector_store(int tag, longint address, byte strobe, longint data);
  import "DPI-C" function void weft_vector_complete(int tag);

  function automatic int oldest(int unit);
    return unit * Slots + 32'(tile.vector.scoreboard.head_q[unit]);
  endfunction

  always @(posedge clk_i) begin
    if (enable_i && tile.run) begin
      if (tile.vector.dispatch) begin
        weft_vector_dispatch(32'(tile.vector.dispatch_unit) * Slots +
                             32'(tile.vector.scoreboard.tail_q[tile.vector.dispatch_unit]));
      end
      for (int l = 0; l < Lanes; l++) begin
        for (int u = 0; u < Writers; u++) begin
          if (tile.vector.write_grant[u] && tile.vector.write_strobe[u][l] != '0) begin
            weft_vector_write(oldest(u), 32'(tile.vector.writes[u].row) * RowBytes + 8 * l,
                              tile.vector.write_strobe[u][l], tile.vector.write_data[u][l]);
          end
        end
        if (tile.store_grant[l] && tile.store_strobe[l] != '0) begin
          weft_vector_store(oldest(32'(UnitStore)),
                            tile.vector.g_access[Accessors-1].addresses.address_q[l] & ~64'd7,
                            tile.store_strobe[l], tile.store_data[l]);
        end
      end
      for (int u = 0; u < Units; u++) if (tile.vector.complete[u]) weft_vector_complete(oldest(u));
    end
  end

endmodule
