`include "weft_isa.svh"

// Turns a compressed instruction into its 32-bit equal, and a reserved one into an illegal word.
// A 32-bit instruction passes through. Combinational.
module weft_scalar_expand
  import weft_scalar_pkg::*;
(
  input  logic [31:0] bits_i,
  output logic [31:0] insn_o
);

  localparam logic [31:0] Add = bare(`INSN_ADD), Addi = bare(`INSN_ADDI);
  localparam logic [31:0] Addw = bare(`INSN_ADDW), Addiw = bare(`INSN_ADDIW);
  localparam logic [31:0] Sub = bare(`INSN_SUB), Subw = bare(`INSN_SUBW);
  localparam logic [31:0] And = bare(`INSN_AND), Andi = bare(`INSN_ANDI);
  localparam logic [31:0] Or = bare(`INSN_OR), Xor = bare(`INSN_XOR), Lui = bare(`INSN_LUI);
  localparam logic [31:0] Slli = bare(`INSN_SLLI), Srli = bare(`INSN_SRLI), Srai = bare(`INSN_SRAI);
  localparam logic [31:0] Lw = bare(`INSN_LW), Ld = bare(`INSN_LD), Fld = bare(`INSN_FLD);
  localparam logic [31:0] Sw = bare(`INSN_SW), Sd = bare(`INSN_SD), Fsd = bare(`INSN_FSD);
  localparam logic [31:0] Beq = bare(`INSN_BEQ), Bne = bare(`INSN_BNE);
  localparam logic [31:0] Jal = bare(`INSN_JAL), Jalr = bare(`INSN_JALR);
  localparam logic [31:0] Ebreak = bare(`INSN_EBREAK);

  localparam logic [4:0] Zero = 5'd0, Ra = 5'd1, Sp = 5'd2;

  // The operand fields of the I (or, with rs2 as the immediate, R) and S formats.
  function automatic logic [31:0] i_type(logic [4:0] rd, logic [4:0] rs1, logic [11:0] imm);
    return {imm, rs1, 3'b0, rd, 7'b0};
  endfunction

  function automatic logic [31:0] s_type(logic [4:0] rs1, logic [4:0] rs2, logic [11:0] imm);
    return {imm[11:5], rs2, rs1, 3'b0, imm[4:0], 7'b0};
  endfunction

  function automatic logic [31:0] expand(logic [15:0] c);
    logic [4:0]  r1, r2, short1, short2;
    logic [11:0] imm, shift, word, dword, frame, local_offset, branch;
    logic [11:0] load_word, load_dword, store_word, store_dword;
    logic [31:0] pair, jump, insn;
    logic        reserved;

    r1 = c[11:7];
    r2 = c[6:2];
    short1 = {2'b01, c[9:7]};
    short2 = {2'b01, c[4:2]};
    pair = i_type(short1, short1, 12'(short2));

    imm = {{7{c[12]}}, c[6:2]};
    shift = 12'({c[12], c[6:2]});
    word = 12'({c[5], c[12:10], c[6], 2'b0});
    dword = 12'({c[6:5], c[12:10], 3'b0});
    frame = {{3{c[12]}}, c[4:3], c[5], c[2], c[6], 4'b0};
    local_offset = 12'({c[10:7], c[12:11], c[5], c[6], 2'b0});
    load_word = 12'({c[3:2], c[12], c[6:4], 2'b0});
    load_dword = 12'({c[4:2], c[12], c[6:5], 3'b0});
    store_word = 12'({c[8:7], c[12:9], 2'b0});
    store_dword = 12'({c[9:7], c[12:10], 3'b0});
    // These two are already in the order of the B and J formats.
    branch = {{4{c[12]}}, c[6:5], c[2], c[11:10], c[4:3], c[12]};
    jump = {c[12], c[8], c[10:9], c[6], c[7], c[2], c[11], c[5:3], {9{c[12]}}, 12'b0};

    // Where two patterns overlap, the narrower comes first.
    /* verilator lint_off CASEOVERLAP */
    casez (c)
      `INSN_C_ADDI4SPN: insn = Addi | i_type(short2, Sp, local_offset);
      `INSN_C_FLD:      insn = Fld | i_type(short2, short1, dword);
      `INSN_C_LW:       insn = Lw | i_type(short2, short1, word);
      `INSN_C_LD:       insn = Ld | i_type(short2, short1, dword);
      `INSN_C_FSD:      insn = Fsd | s_type(short1, short2, dword);
      `INSN_C_SW:       insn = Sw | s_type(short1, short2, word);
      `INSN_C_SD:       insn = Sd | s_type(short1, short2, dword);
      `INSN_C_ADDI:     insn = Addi | i_type(r1, r1, imm);
      `INSN_C_ADDIW:    insn = Addiw | i_type(r1, r1, imm);
      `INSN_C_LI:       insn = Addi | i_type(r1, Zero, imm);
      `INSN_C_ADDI16SP: insn = Addi | i_type(Sp, Sp, frame);
      `INSN_C_LUI:      insn = Lui | {20'(signed'(imm)), r1, 7'b0};
      `INSN_C_SRLI:     insn = Srli | i_type(short1, short1, shift);
      `INSN_C_SRAI:     insn = Srai | i_type(short1, short1, shift);
      `INSN_C_ANDI:     insn = Andi | i_type(short1, short1, imm);
      `INSN_C_SUB:      insn = Sub | pair;
      `INSN_C_XOR:      insn = Xor | pair;
      `INSN_C_OR:       insn = Or | pair;
      `INSN_C_AND:      insn = And | pair;
      `INSN_C_SUBW:     insn = Subw | pair;
      `INSN_C_ADDW:     insn = Addw | pair;
      `INSN_C_J:        insn = Jal | jump;
      `INSN_C_BEQZ:     insn = Beq | s_type(short1, Zero, branch);
      `INSN_C_BNEZ:     insn = Bne | s_type(short1, Zero, branch);
      `INSN_C_SLLI:     insn = Slli | i_type(r1, r1, shift);
      `INSN_C_FLDSP:    insn = Fld | i_type(r1, Sp, load_dword);
      `INSN_C_LWSP:     insn = Lw | i_type(r1, Sp, load_word);
      `INSN_C_LDSP:     insn = Ld | i_type(r1, Sp, load_dword);
      `INSN_C_JR:       insn = Jalr | i_type(Zero, r1, '0);
      `INSN_C_MV:       insn = Add | i_type(r1, Zero, 12'(r2));
      `INSN_C_EBREAK:   insn = Ebreak;
      `INSN_C_JALR:     insn = Jalr | i_type(Ra, r1, '0);
      `INSN_C_ADD:      insn = Add | i_type(r1, r1, 12'(r2));
      `INSN_C_FSDSP:    insn = Fsd | s_type(Sp, r2, store_dword);
      `INSN_C_SWSP:     insn = Sw | s_type(Sp, r2, store_word);
      `INSN_C_SDSP:     insn = Sd | s_type(Sp, r2, store_dword);
      default:          insn = '0;
    endcase
    /* verilator lint_on CASEOVERLAP */

    casez (c)
      `INSN_C_ADDI4SPN: reserved = local_offset == '0;
      `INSN_C_LUI:      reserved = imm == '0;  // c.addi16sp too
      `INSN_C_ADDIW, `INSN_C_LWSP, `INSN_C_LDSP, `INSN_C_JR: reserved = r1 == Zero;
      default:          reserved = 1'b0;
    endcase
    return {insn[31:2], reserved ? 2'b00 : insn[1:0]};
  endfunction

  always_comb begin
    insn_o = bits_i;
    if (is_compressed(bits_i[1:0])) insn_o = expand(bits_i[15:0]);
  end

endmodule
