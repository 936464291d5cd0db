`include "weft_isa.svh"

// The decode stage: expands and decodes one instruction into the issue stage's register.
module weft_scalar_decode
  import weft_isa_pkg::*;
  import weft_scalar_pkg::*;
(
  input  logic     clk_i,
  input  logic     flush_i,

  // `ready_o` is one gate from `ready_i`, which may come late.
  input  logic     valid_i,
  input  fetched_t fetched_i,
  output logic     ready_o,

  output logic     valid_o,
  output fetched_t fetched_o,
  output decoded_t decoded_o,
  input  logic     ready_i
);

  // Fills in the adder, shifter and logic operations and their operands.
  function automatic decoded_t decode_alu(decoded_t d);
    unique casez (d.insn)
      `INSN_SUB, `INSN_SUBW:                           d.alu_op = AluSub;
      `INSN_SLT, `INSN_SLTI, `INSN_BLT, `INSN_BGE:     d.alu_op = AluSlt;
      `INSN_SLTU, `INSN_SLTIU, `INSN_BLTU, `INSN_BGEU: d.alu_op = AluSltu;
      `INSN_XOR, `INSN_XORI:                           d.alu_op = AluXor;
      `INSN_OR, `INSN_ORI:                             d.alu_op = AluOr;
      `INSN_AND, `INSN_ANDI:                           d.alu_op = AluAnd;
      `INSN_SLL, `INSN_SLLI, `INSN_SLLW, `INSN_SLLIW:  d.alu_op = AluSll;
      `INSN_SRL, `INSN_SRLI, `INSN_SRLW, `INSN_SRLIW:  d.alu_op = AluSrl;
      `INSN_SRA, `INSN_SRAI, `INSN_SRAW, `INSN_SRAIW:  d.alu_op = AluSra;
      default:                                         d.alu_op = AluAdd;
    endcase
    unique casez (d.insn)
      `INSN_ADDW, `INSN_ADDIW, `INSN_SUBW, `INSN_SLLW, `INSN_SLLIW, `INSN_SRLW, `INSN_SRLIW,
      `INSN_SRAW, `INSN_SRAIW, `INSN_MULW, `INSN_DIVW, `INSN_DIVUW, `INSN_REMW, `INSN_REMUW,
      `INSN_FMV_X_W: d.word = 1'b1;
      default:       d.word = 1'b0;
    endcase
    return d;
  endfunction

  // What is neither an integer, branch nor system instruction belongs to the FP side or the
  // vector unit, and is told by the kinds of its registers.
  function automatic decoded_t decode(logic [31:0] insn);
    decoded_t     d;
    scalar_info_t info;
    logic         names_f;

    info = scalar_info(insn);
    names_f = info.rd == RegF || info.rs1 == RegF || info.rs2 == RegF || info.rs3 == RegF;

    d = '0;
    d.insn = insn;
    d.illegal = !info.known;
    d.read_x1 = info.rs1 == RegX;
    d.read_x2 = info.rs2 == RegX;
    d.uses_fp = names_f;
    d.imm = ImmZero;
    d.ready = FromExecute;
    d.actions.write_x = info.rd == RegX && insn[11:7] != '0;
    d.actions.write_f = info.rd == RegF;

    unique casez (insn)
      `INSN_ADD, `INSN_SUB, `INSN_SLT, `INSN_SLTU, `INSN_XOR, `INSN_OR, `INSN_AND, `INSN_SLL,
      `INSN_SRL, `INSN_SRA, `INSN_ADDW, `INSN_SUBW, `INSN_SLLW, `INSN_SRLW, `INSN_SRAW:
      d.imm = ImmNone;
      `INSN_ADDI, `INSN_SLTI, `INSN_SLTIU, `INSN_XORI, `INSN_ORI, `INSN_ANDI, `INSN_SLLI,
      `INSN_SRLI, `INSN_SRAI, `INSN_ADDIW, `INSN_SLLIW, `INSN_SRLIW, `INSN_SRAIW:
      d.imm = ImmI;
      `INSN_LUI: d.imm = ImmU;
      `INSN_AUIPC: begin
        d.imm = ImmU;
        d.read_pc = 1'b1;
      end
      `INSN_BEQ, `INSN_BNE, `INSN_BLT, `INSN_BGE, `INSN_BLTU, `INSN_BGEU: begin
        d.imm = ImmNone;
        d.branch = 1'b1;
      end
      `INSN_JAL: d.jal = 1'b1;
      `INSN_JALR: begin
        d.imm = ImmI;
        d.jalr = 1'b1;
      end
      `INSN_LB, `INSN_LH, `INSN_LW, `INSN_LD, `INSN_LBU, `INSN_LHU, `INSN_LWU, `INSN_FLW,
      `INSN_FLD: begin
        d.imm = ImmI;
        d.ready = FromWrite;
        d.actions.load = 1'b1;
        d.actions.fp = names_f;
        d.actions.fp_data = names_f;
      end
      `INSN_SB, `INSN_SH, `INSN_SW, `INSN_SD, `INSN_FSW, `INSN_FSD: begin
        d.imm = ImmS;
        d.read_f2 = names_f;
        d.actions.store = 1'b1;
      end
      `INSN_LR_W, `INSN_LR_D: begin
        d.ready = FromWrite;
        d.actions.load = 1'b1;
        d.actions.reserved = 1'b1;
      end
      `INSN_SC_W, `INSN_SC_D: begin
        d.ready = FromCommit;
        d.actions.store = 1'b1;
        d.actions.reserved = 1'b1;
      end
      `INSN_AMOSWAP_W, `INSN_AMOADD_W, `INSN_AMOXOR_W, `INSN_AMOAND_W, `INSN_AMOOR_W,
      `INSN_AMOMIN_W, `INSN_AMOMAX_W, `INSN_AMOMINU_W, `INSN_AMOMAXU_W,
      `INSN_AMOSWAP_D, `INSN_AMOADD_D, `INSN_AMOXOR_D, `INSN_AMOAND_D, `INSN_AMOOR_D,
      `INSN_AMOMIN_D, `INSN_AMOMAX_D, `INSN_AMOMINU_D, `INSN_AMOMAXU_D: begin
        d.ready = FromWrite;
        d.actions.load = 1'b1;
        d.actions.store = 1'b1;
      end
      `INSN_MUL, `INSN_MULW: begin
        d.ready = FromMemory;
        d.actions.multiply = 1'b1;
      end
      `INSN_MULH, `INSN_MULHSU, `INSN_MULHU: begin
        d.ready = FromWrite;
        d.actions.multiply = 1'b1;
      end
      `INSN_DIV, `INSN_DIVU, `INSN_REM, `INSN_REMU, `INSN_DIVW, `INSN_DIVUW, `INSN_REMW,
      `INSN_REMUW: begin
        d.ready = FromScoreboard;
        d.actions.divide = 1'b1;
      end
      `INSN_CSRRW, `INSN_CSRRS, `INSN_CSRRC, `INSN_CSRRWI, `INSN_CSRRSI, `INSN_CSRRCI: begin
        d.imm = d.read_x1 ? ImmZero : ImmCsr;
        d.ready = FromCommit;
        d.actions.csr = 1'b1;
        d.actions.csr_write = csr_op_e'(insn[13:12]) == CsrWrite || insn[19:15] != '0;
        d.actions.drain = insn[31:20] inside {CsrFflags, CsrFcsr, CsrVxsat, CsrVcsr};
      end
      `INSN_FENCE: d.actions.drain = 1'b1;
      `INSN_FENCE_I: begin
        d.actions.drain = 1'b1;
        d.actions.fence_i = 1'b1;
      end
      `INSN_WFI: begin
        d.actions.drain = 1'b1;
        d.actions.wfi = 1'b1;
      end
      `INSN_MRET: d.actions.mret = 1'b1;
      `INSN_ECALL: d.ecall = 1'b1;
      `INSN_EBREAK: d.ebreak = 1'b1;
      `INSN_VSETVL: begin
        d.imm = ImmNone;
        d.actions.vset = 1'b1;
      end
      `INSN_VSETVLI: begin
        d.imm = ImmVtype;
        d.actions.vset = 1'b1;
      end
      `INSN_VSETIVLI: begin
        d.imm = ImmShortVtype;
        d.actions.vset = 1'b1;
      end
      `INSN_FMV_X_W, `INSN_FMV_X_D: d.read_f1 = 1'b1;
      default: begin
        d.ready = FromScoreboard;
        if (info.is_vector) begin
          d.read_f1 = info.rs1 == RegF;
          d.uses_fp = is_vector_fp(insn);
          d.actions.vector_op = 1'b1;
          d.actions.fp = d.actions.write_f;
        end else begin
          d.actions.fp = 1'b1;
          d.actions.fp_data = d.read_x1;
        end
      end
    endcase
    return decode_alu(d);
  endfunction

  // The OPFVV and OPFVF forms differ from vfadd only in funct6.
  function automatic logic is_vector_fp(logic [31:0] insn);
    unique casez (insn & 32'h03ff_ffff)
      `INSNS_VFADD: return 1'b1;
      default:      return 1'b0;
    endcase
  endfunction

  logic [31:0] insn;

  weft_scalar_expand expand (.bits_i(fetched_i.bits), .insn_o(insn));

  assign ready_o = ready_i || !valid_o;

  always_ff @(posedge clk_i) begin
    if (ready_o) begin
      valid_o <= valid_i;
      fetched_o <= fetched_i;
      decoded_o <= decode(insn);
    end
    if (flush_i) valid_o <= 1'b0;
  end

endmodule
