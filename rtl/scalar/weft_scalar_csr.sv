// The control and status registers, but for vl and vtype. They are checked in the execute stage,
// and read and written in the commit stage.
module weft_scalar_csr
  import weft_pkg::*;
  import weft_fp_pkg::*;
  import weft_scalar_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  // The execute stage's instruction. Combinational.
  input  logic [11:0] check_number_i,
  input  logic        check_write_i,
  output logic        illegal_o,
  output logic        slow_o,     // minstret counts a cycle late, so its access must wait for that
  input  logic        advance_i,

  // The commit stage's instruction. Only `retire_i` may come late.
  input  logic        write_i,
  input  csr_op_e     op_i,
  input  logic [63:0] operand_i,
  output logic [63:0] value_o,
  input  logic        retire_i,
  input  logic        is_vector_i,
  input  logic        mret_i,

  input  logic        trap_i,
  input  logic [63:0] pc_i,
  input  cause_e      cause_i,
  input  logic [63:0] tval_i,
  input  logic        vector_trap_i,
  input  vl_t         element_i,

  // Accrued in every cycle.
  input  fp_flags_t   fflags_i,
  input  logic        vxsat_i,

  input  vl_t         vl_i,
  input  vtype_t      vtype_i,
  output modes_t      modes_o,
  output logic [63:0] mtvec_o,
  output logic [63:0] mepc_o
);

  localparam logic [63:0] Misa = {2'd2, 36'b0, 26'h20_112d};  // RV64 with A, C, D, F, I, M and V
  localparam logic [11:0] MachineInterrupts = 12'h888;  // software, timer and external

  // ---- Which register ----

  // One-hot; none for a register that reads as zero.
  typedef struct packed {
    logic fflags, frm, fcsr, vstart, vxsat, vxrm, vcsr, vl, vtype, vlenb;
    logic mstatus, misa, mie, mtvec, mscratch, mepc, mcause, mtval, mcycle, minstret;
  } select_t;

  select_t select, is;
  logic    exists;

  always_comb begin
    select = '0;
    exists = 1'b1;
    unique case (check_number_i)
      CsrFflags:                    select.fflags = 1'b1;
      CsrFrm:                       select.frm = 1'b1;
      CsrFcsr:                      select.fcsr = 1'b1;
      CsrVstart:                    select.vstart = 1'b1;
      CsrVxsat:                     select.vxsat = 1'b1;
      CsrVxrm:                      select.vxrm = 1'b1;
      CsrVcsr:                      select.vcsr = 1'b1;
      CsrVl:                        select.vl = 1'b1;
      CsrVtype:                     select.vtype = 1'b1;
      CsrVlenb:                     select.vlenb = 1'b1;
      CsrMstatus:                   select.mstatus = 1'b1;
      CsrMisa:                      select.misa = 1'b1;
      CsrMie:                       select.mie = 1'b1;
      CsrMtvec:                     select.mtvec = 1'b1;
      CsrMscratch:                  select.mscratch = 1'b1;
      CsrMepc:                      select.mepc = 1'b1;
      CsrMcause:                    select.mcause = 1'b1;
      CsrMtval:                     select.mtval = 1'b1;
      CsrMcycle, CsrCycle, CsrTime: select.mcycle = 1'b1;
      CsrMinstret, CsrInstret:      select.minstret = 1'b1;
      CsrMip, CsrMvendorid, CsrMarchid, CsrMimpid, CsrMhartid, CsrMconfigptr: ;
      default:                      exists = 1'b0;
    endcase
  end

  assign illegal_o = !exists || (check_write_i && &check_number_i[11:10]) ||
      (!modes_o.fp_on && (select.fflags || select.frm || select.fcsr)) ||
      (!modes_o.vector_on && (select.vstart || select.vxsat || select.vxrm || select.vcsr ||
                              select.vl || select.vtype || select.vlenb));

  assign slow_o = select.minstret;

  always_ff @(posedge clk_i) if (advance_i) is <= select;

  // ---- Read ----

  fp_flags_t   fflags_q, fflags;
  logic        vxsat_q, vxsat, mie_q, mpie_q, counts_q;
  logic [11:0] enables_q;
  logic [63:0] mscratch_q, mtval_q, mcause_q, mcycle_q, minstret_q;
  logic [63:0] mstatus, vtype;

  assign fflags = fflags_q | fflags_i;
  assign vxsat = vxsat_q || vxsat_i;
  assign mstatus = {
    modes_o.fp_on || modes_o.vector_on, 48'b0, {2{modes_o.fp_on}}, 2'b11, {2{modes_o.vector_on}},
    1'b0, mpie_q, 3'b0, mie_q, 3'b0
  };
  assign vtype = {vtype_i.vill, 55'b0, vtype_i.ma, vtype_i.ta, 1'b0, vtype_i.sew, vtype_i.lmul};

  assign value_o =
      gate(is.fflags, 64'(fflags)) | gate(is.frm, 64'(modes_o.frm)) |
      gate(is.fcsr, 64'({modes_o.frm, fflags})) | gate(is.vstart, 64'(modes_o.vstart)) |
      gate(is.vxsat, 64'(vxsat)) | gate(is.vxrm, 64'(modes_o.vxrm)) |
      gate(is.vcsr, 64'({modes_o.vxrm, vxsat})) | gate(is.vl, 64'(vl_i)) | gate(is.vtype, vtype) |
      gate(is.vlenb, 64'(Vlen) / 8) | gate(is.mstatus, mstatus) | gate(is.misa, Misa) |
      gate(is.mie, 64'(enables_q)) | gate(is.mtvec, mtvec_o) | gate(is.mscratch, mscratch_q) |
      gate(is.mepc, mepc_o) | gate(is.mcause, mcause_q) | gate(is.mtval, mtval_q) |
      gate(is.mcycle, mcycle_q) | gate(is.minstret, minstret_q);

  // ---- Write ----

  always_ff @(posedge clk_i) begin
    fflags_q <= fflags;
    vxsat_q  <= vxsat;
    mcycle_q <= mcycle_q + 1'b1;
    counts_q <= retire_i && !(write_i && is.minstret);
    if (counts_q) minstret_q <= minstret_q + 1'b1;
    if (retire_i && is_vector_i) modes_o.vstart <= '0;

    if (write_i) begin
      automatic logic [63:0] data = op_i == CsrWrite ? operand_i :
                                    op_i == CsrSet ? value_o | operand_i : value_o & ~operand_i;
      if (is.fflags || is.fcsr) fflags_q <= data[4:0];
      if (is.frm || is.fcsr) modes_o.frm <= is.frm ? data[2:0] : data[7:5];
      if (is.vstart) modes_o.vstart <= vl_t'(data) & vl_t'(Vlen - 1);
      if (is.vxsat || is.vcsr) vxsat_q <= data[0];
      if (is.vxrm || is.vcsr) modes_o.vxrm <= is.vxrm ? data[1:0] : data[2:1];
      if (is.mstatus) begin
        {mpie_q, mie_q} <= {data[7], data[3]};
        modes_o.fp_on <= data[14:13] != '0;
        modes_o.vector_on <= data[10:9] != '0;
      end
      if (is.mie) enables_q <= data[11:0] & MachineInterrupts;
      if (is.mtvec) mtvec_o <= data & ~64'd3;
      if (is.mscratch) mscratch_q <= data;
      if (is.mepc) mepc_o <= data & ~64'd1;
      if (is.mcause) mcause_q <= data;
      if (is.mtval) mtval_q <= data;
      if (is.mcycle) mcycle_q <= data;
      if (is.minstret) minstret_q <= data;
    end

    if (mret_i) {mpie_q, mie_q} <= {1'b1, mpie_q};
    if (trap_i) begin
      {mpie_q, mie_q} <= {mie_q, 1'b0};
      mepc_o <= pc_i & ~64'd1;
      mcause_q <= 64'(cause_i);
      mtval_q <= tval_i;
    end
    if (vector_trap_i) modes_o.vstart <= element_i;

    if (!rst_ni) begin
      modes_o <= '0;
      {fflags_q, vxsat_q, mie_q, mpie_q, counts_q, enables_q} <= '0;
      {mtvec_o, mscratch_q, mepc_o} <= '0;
      {mcause_q, mtval_q, mcycle_q, minstret_q} <= '0;
    end
  end

endmodule
