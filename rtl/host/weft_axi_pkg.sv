// The tile's AXI4 port. The signals that a subordinate may ignore (lock, cache, prot, qos, region
// and user) are left out.
package weft_axi_pkg;

  typedef logic [7:0] axi_id_t;

  typedef enum logic [1:0] {
    BurstFixed    = 2'd0,
    BurstIncr     = 2'd1,
    BurstWrap     = 2'd2,
    BurstReserved = 2'd3
  } axi_burst_e;

  typedef enum logic [1:0] {
    RespOkay             = 2'd0,
    RespSubordinateError = 2'd2,
    RespDecodeError      = 2'd3
  } axi_resp_e;

  // The AW and AR channels.
  typedef struct packed {
    axi_id_t     id;
    logic [31:0] addr;
    logic [7:0]  len;    // beats, less one
    logic [2:0]  size;   // log2 of a beat's bytes
    axi_burst_e  burst;
  } axi_address_t;

  typedef struct packed {
    logic [63:0] data;
    logic [7:0]  strb;
    logic        last;
  } axi_w_t;

  typedef struct packed {
    axi_id_t   id;
    axi_resp_e resp;
  } axi_b_t;

  typedef struct packed {
    axi_id_t     id;
    logic [63:0] data;
    axi_resp_e   resp;
    logic        last;
  } axi_r_t;

  // All that the manager drives.
  typedef struct packed {
    axi_address_t aw;
    logic         aw_valid;
    axi_w_t       w;
    logic         w_valid;
    logic         b_ready;
    axi_address_t ar;
    logic         ar_valid;
    logic         r_ready;
  } axi_req_t;

  // All that the subordinate drives.
  typedef struct packed {
    logic   aw_ready;
    logic   w_ready;
    axi_b_t b;
    logic   b_valid;
    logic   ar_ready;
    axi_r_t r;
    logic   r_valid;
  } axi_rsp_t;

endpackage
