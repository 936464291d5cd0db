// Identity, run control and performance counters: the registers of registers.toml.
module weft_host_registers
  import weft_pkg::*;
  import weft_registers_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  // A write takes effect at the end of its cycle. Read data is combinational.
  input  logic        write_i,
  input  register_t   write_index_i,
  input  logic [7:0]  write_strobe_i,
  input  logic [63:0] write_data_i,
  input  register_t   read_index_i,
  output logic [63:0] read_data_o,

  // As on weft_host_port.
  output logic        attention_o,
  output logic        run_o,
  output logic [63:0] boot_pc_o,
  output logic        wake_o,
  input  logic        sleeping_i,
  input  logic [63:0] pc_i,
  input  events_t     events_i
);

  logic write_bit0, run_d, wake_d;
  assign write_bit0 = write_i && write_strobe_i[0];
  assign run_d = write_bit0 && write_index_i == RegRun ? write_data_i[0] : run_o;
  assign wake_d = write_bit0 && write_index_i == RegWake && write_data_i[0];

  always_ff @(posedge clk_i) begin
    run_o <= run_d;
    wake_o <= wake_d;
    // Low from the wake on, so that the host never takes the sleep it ended for the next one.
    attention_o <= run_o && run_d && sleeping_i && !wake_d && !wake_o;
    if (write_i && write_index_i == RegBootPc) begin
      for (int i = 0; i < 8; i++) begin
        if (write_strobe_i[i]) boot_pc_o[8*i+:8] <= write_data_i[8*i+:8];
      end
      boot_pc_o[0] <= 1'b0;
    end
    if (!rst_ni) begin
      run_o <= 1'b0;
      wake_o <= 1'b0;
      attention_o <= 1'b0;
      boot_pc_o <= MemoryBase;
    end
  end

  // Events come late in their cycle, so they are registered before the carry chains.
  events_t events_q;
  logic awake_q, clear_q;
  logic [63:0] counter_q[Counters];

  always_ff @(posedge clk_i) begin
    events_q <= run_o ? events_i : '0;
    awake_q <= run_o && !sleeping_i;
    clear_q <= !rst_ni || (run_d && !run_o);
  end

  for (genvar c = 0; c < Counters; c++) begin : g_counter
    always_ff @(posedge clk_i) begin
      counter_q[c] <= clear_q ? '0 : counter_q[c] + 64'(counter_increment(c, awake_q, events_q));
    end
  end

  always_comb begin
    case (read_index_i)
      RegIdentity:    read_data_o = IdentityValue;
      RegVersion:     read_data_o = VersionValue;
      RegLanes:       read_data_o = 64'(Lanes);
      RegVlen:        read_data_o = 64'(Vlen);
      RegMemoryBytes: read_data_o = 64'(MemoryBytes);
      RegRun:         read_data_o = 64'(run_o);
      RegBootPc:      read_data_o = boot_pc_o;
      RegStatus:      read_data_o = 64'(attention_o);
      RegPc:          read_data_o = pc_i;
      default:        read_data_o = '0;
    endcase
    for (int c = 0; c < Counters; c++) begin
      if (read_index_i == counter_register(c)) read_data_o |= counter_q[c];
    end
  end

endmodule
