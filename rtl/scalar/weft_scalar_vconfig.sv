// Holds vl and vtype, and runs vsetvl, vsetvli and vsetivli in the execute stage.
module weft_scalar_vconfig
  import weft_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  // `new_vl_o` is combinational. With `set_i`, which may come late, it and the type take effect.
  input  logic [4:0]  rd_i,
  input  logic [4:0]  rs1_i,
  input  logic        avl_is_field_i,  // vsetivli
  input  logic [63:0] avl_i,
  input  logic [63:0] type_i,
  output vl_t         new_vl_o,
  input  logic        set_i,

  // A fault-only-first load stopped early.
  input  logic        trim_i,
  input  vl_t         trimmed_vl_i,

  output vl_t         vl_o,
  output vtype_t      vtype_o
);

  localparam vtype_t Illegal = '{vill: 1'b1, default: '0};

  logic [1:0] sew;
  logic [2:0] lmul;
  logic [2:0] lmul_halvings;  // from LMUL 8; 7 for the reserved value
  vl_t        reaching;       // the bits that make a length VLMAX or more
  vl_t        vlmax, avl;
  logic       too_wide, illegal, unbounded;

  assign {sew, lmul} = type_i[4:0];
  assign lmul_halvings = {lmul[2], ~lmul[1:0]};
  assign vlmax = vl_t'(Vlen) >> lmul_halvings >> sew;
  assign reaching = ~(vl_t'(Vlen - 1) >> lmul_halvings >> sew);
  // An element must fit LMUL * 64 bits.
  assign too_wide = 8'd64 >> lmul_halvings >> sew == '0;

  assign illegal = type_i[63:8] != '0 || type_i[5] || too_wide;
  assign avl = avl_is_field_i ? vl_t'(rs1_i) : rs1_i == '0 ? vl_o : vl_t'(avl_i);
  assign unbounded = avl_i >> $bits(vl_t) != '0 || (!avl_is_field_i && rs1_i == '0 && rd_i != '0);
  assign new_vl_o = illegal ? '0 : unbounded || (avl & reaching) != '0 ? vlmax : avl;

  always_ff @(posedge clk_i) begin
    if (set_i || trim_i) vl_o <= trim_i ? trimmed_vl_i : new_vl_o;
    if (set_i) begin
      vtype_o <= illegal ? Illegal :
          '{vill: 1'b0, ma: type_i[7], ta: type_i[6], sew: sew, lmul: lmul};
    end
    if (!rst_ni) begin
      vl_o <= '0;
      vtype_o <= Illegal;
    end
  end

endmodule
