// Knows every vector instruction in flight, and which older ones each must follow.
//
// Dependences are found once, at dispatch, from the registers and words that the instructions
// really touch. Sequencers and writers then chain on the older instruction's progress.
module weft_vector_scoreboard
  import weft_pkg::*;
  import weft_row_pkg::*;
  import weft_vector_pkg::*;
(
  input  logic                 clk_i,
  input  logic                 rst_ni,

  // Only to a unit with room. The instruction counts from the next cycle.
  input  logic                 dispatch_i,
  input  unit_e                unit_i,
  input  uop_t                 uop_i,
  output logic [Units-1:0]     room_o,
  output logic                 idle_o,

  // The words of the access in the commit stage, vector or scalar, and whether it collides with
  // one in flight.
  input  span_t                span_i,
  input  logic                 span_write_i,
  output logic                 span_conflict_o,

  // A unit's oldest instruction in each phase ends that phase.
  input  logic [Units-1:0]     read_done_i,
  input  logic [Accessors-1:0] access_done_i,
  input  logic [Units-1:0]     complete_i,

  // For the instruction that a unit is reading for: on writes, and on memory accesses.
  output dependence_t          read_after_write_o[Units],
  output dependence_t          memory_order_o    [Accessors],
  // For the instruction that a unit is writing for.
  output dependence_t          write_after_write_o[Writers],
  output dependence_t          write_after_read_o [Writers]
);

  typedef logic [Units-1:0][Slots-1:0] set_t;  // a bit for each instruction

  typedef struct packed {
    logic       valid;
    logic [4:0] first;
    logic [4:0] last;
  } regs_t;

  typedef struct packed {
    regs_t [Sources-1:0] src;
    regs_t               dst;
    logic                reads_v0;
  } footprint_t;

  function automatic regs_t regs_of(logic valid, row_t first, row_t last);
    return '{valid: valid, first: 5'(first >> RegRowBits), last: 5'(last >> RegRowBits)};
  endfunction

  function automatic logic overlap(regs_t a, regs_t b);
    /* verilator no_inline_task */
    return a.valid && b.valid && a.first <= b.last && b.first <= a.last;
  endfunction

  function automatic logic reads(regs_t [Sources-1:0] src, logic reads_v0, regs_t regs);
    /* verilator no_inline_task */
    logic any = reads_v0 && regs.valid && regs.first == '0;
    for (int s = 0; s < Sources; s++) any |= overlap(src[s], regs);
    return any;
  endfunction

  set_t       busy_q, reading_q, accessing_q;
  slot_t      tail_q[Units], read_head_q[Units], access_head_q[Accessors], head_q[Units];
  footprint_t footprint_q[Units][Slots];
  span_t      span_q[Accessors][Slots];

  // ---- Dispatch ----

  footprint_t footprint;
  set_t       memory_order;

  always_comb begin
    for (int s = 0; s < Sources; s++)
      footprint.src[s] = regs_of(uop_i.src[s].valid, uop_i.src[s].first, uop_i.src[s].last);
    footprint.dst      = regs_of(uop_i.dst.valid, uop_i.dst.first, uop_i.dst.last);
    footprint.reads_v0 = uop_i.reads_v0;
  end

  always_comb begin
    memory_order = '0;
    for (int a = 0; a < Accessors; a++) begin
      for (int i = 0; i < Slots; i++) begin
        if (accessing_q[FirstAccessor+a][i] && (span_write_i || FirstAccessor + a == 32'(UnitStore)))
          memory_order[FirstAccessor+a][i] =
              span_i.low <= span_q[a][i].high && span_q[a][i].low <= span_i.high;
      end
    end
  end

  assign span_conflict_o = |memory_order;
  assign idle_o          = busy_q == '0;

  set_t raw, waw, war;

  always_comb begin
    {raw, waw, war} = '0;
    if (dispatch_i) begin
      for (int u = 0; u < Units; u++) begin
        for (int i = 0; i < Slots; i++) begin
          if (u < Writers && busy_q[u][i]) begin
            raw[u][i] = reads(footprint.src, footprint.reads_v0, footprint_q[u][i].dst);
            waw[u][i] = overlap(footprint.dst, footprint_q[u][i].dst);
          end
          if (reading_q[u][i])
            war[u][i] = reads(footprint_q[u][i].src, footprint_q[u][i].reads_v0, footprint.dst);
        end
      end
    end
  end

  // ---- Each unit's slots ----

  // The oldest instruction of each unit in each phase.
  set_t write_heads, read_heads, access_heads;

  function automatic dependence_t split(set_t on, set_t heads);
    dependence_t dependence;
    set_t        oldest = on & heads;
    for (int u = 0; u < Units; u++) dependence.oldest[u] = |oldest[u];
    dependence.later = |(on & ~heads);
    return dependence;
  endfunction

  always_comb begin
    access_heads = '0;
    for (int u = 0; u < Units; u++) begin
      write_heads[u] = Slots'(1) << head_q[u];
      read_heads[u]  = Slots'(1) << read_head_q[u];
      room_o[u]      = !busy_q[u][tail_q[u]];
    end
    for (int a = 0; a < Accessors; a++) access_heads[FirstAccessor+a] = Slots'(1) << access_head_q[a];
  end

  for (genvar u = 0; u < Units; u++) begin : g_unit
    // A unit keeps its own instructions in order, so only read-after-write matters among them.
    localparam set_t Others = ~(set_t'({Slots{1'b1}}) << (u * Slots));

    logic enter;
    set_t raw_q[Slots];

    assign enter                 = dispatch_i && unit_i == unit_e'(u);
    assign read_after_write_o[u] = split(raw_q[read_head_q[u]] & busy_q, write_heads);

    // A bit drops in the cycle after its instruction ends, before the slot can be used again.
    always_ff @(posedge clk_i) begin
      for (int i = 0; i < Slots; i++) begin
        raw_q[i] <= enter && tail_q[u] == slot_t'(i) ? raw : raw_q[i] & busy_q;
        if (enter && tail_q[u] == slot_t'(i)) begin
          footprint_q[u][i] <= footprint;
          for (int s = 0; s < Sources; s++)
            if (PortOf[u][s] == NoPort) footprint_q[u][i].src[s].valid <= 1'b0;
        end
      end
      if (enter) begin
        busy_q[u][tail_q[u]]    <= 1'b1;
        reading_q[u][tail_q[u]] <= 1'b1;
        tail_q[u]               <= tail_q[u] + 1'b1;
      end
      if (read_done_i[u]) begin
        reading_q[u][read_head_q[u]] <= 1'b0;
        read_head_q[u]               <= read_head_q[u] + 1'b1;
      end
      if (complete_i[u]) begin
        busy_q[u][head_q[u]] <= 1'b0;
        head_q[u]            <= head_q[u] + 1'b1;
      end
      if (!rst_ni) begin
        busy_q[u]      <= '0;
        reading_q[u]   <= '0;
        tail_q[u]      <= '0;
        read_head_q[u] <= '0;
        head_q[u]      <= '0;
      end
    end

    if (u < Writers) begin : g_writer
      set_t waw_q[Slots], war_q[Slots];

      assign write_after_write_o[u] = split(waw_q[head_q[u]] & busy_q, write_heads);
      assign write_after_read_o[u]  = split(war_q[head_q[u]] & reading_q, read_heads);

      always_ff @(posedge clk_i) begin
        for (int i = 0; i < Slots; i++) begin
          waw_q[i] <= Others & (enter && tail_q[u] == slot_t'(i) ? waw : waw_q[i] & busy_q);
          war_q[i] <= Others & (enter && tail_q[u] == slot_t'(i) ? war : war_q[i] & reading_q);
        end
      end
    end

    if (u >= FirstAccessor) begin : g_accessor
      localparam int unsigned A = u - FirstAccessor;

      set_t order_q[Slots];

      assign memory_order_o[A] = split(order_q[read_head_q[u]] & accessing_q, access_heads);

      always_ff @(posedge clk_i) begin
        for (int i = 0; i < Slots; i++) begin
          order_q[i] <= Others & (enter && tail_q[u] == slot_t'(i) ? memory_order
                                                                   : order_q[i] & accessing_q);
          if (enter && tail_q[u] == slot_t'(i)) span_q[A][i] <= span_i;
        end
        if (enter) accessing_q[u][tail_q[u]] <= 1'b1;
        if (access_done_i[A]) begin
          accessing_q[u][access_head_q[A]] <= 1'b0;
          access_head_q[A]                 <= access_head_q[A] + 1'b1;
        end
        if (!rst_ni) begin
          accessing_q[u]   <= '0;
          access_head_q[A] <= '0;
        end
      end
    end else begin : g_no_access
      always_ff @(posedge clk_i) accessing_q[u] <= '0;
    end

    assert property (@(posedge clk_i) !rst_ni || !enter || room_o[u]);
    assert property (@(posedge clk_i) !rst_ni || !complete_i[u] || (reading_q[u] & write_heads[u]) == '0);
  end

endmodule
