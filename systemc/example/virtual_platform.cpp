// A virtual platform with a Weft tile in it, and without Weft's driver: a processor, a bus and a
// RAM of the platform's own. `weft-virtual-platform model` and `weft-virtual-platform rtl` differ
// in one line.
#include <fmt/core.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>
#include <vector>

#include "weft/assembler.h"
#include "weft/program.h"
#include "weft/systemc.h"

namespace {

using sc_core::sc_module_name;
using sc_core::sc_time;
using weft::Register;

// The platform's map. The tile's own addresses all lie below 4 GiB.
constexpr uint64_t ram_base = 0, tile_base = 0x40'0000'0000;

constexpr size_t length = 1000;

// y += 2 x, with nothing under it: the core starts here, and asks for attention by sleeping.
constexpr const char* kernel = R"(
  .globl _start, n, x, y
_start:
  li t0, 0x2200  # the FP and vector units are off after reset
  csrs mstatus, t0
  li t0, 2
  fcvt.d.l fa0, t0
  ld a0, n
  la a1, x
  la a2, y
1:
  vsetvli t0, a0, e64, m4, ta, ma
  vle64.v v8, (a1)
  vle64.v v16, (a2)
  vfmacc.vf v16, fa0, v8
  vse64.v v16, (a2)
  sub a0, a0, t0
  slli t0, t0, 3
  add a1, a1, t0
  add a2, a2, t0
  bnez a0, 1b
  wfi

  .bss
  .balign 8
n: .zero 8
x: .zero 8000
y: .zero 8000
)";

struct Ram : sc_core::sc_module {
  tlm_utils::simple_target_socket<Ram, 64> socket{"socket"};
  std::vector<double> numbers = std::vector<double>(length);

  explicit Ram(const sc_module_name& name) : sc_module(name) {
    std::iota(numbers.begin(), numbers.end(), 1.0);
    socket.register_b_transport(this, &Ram::transport);
  }

  void transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
    const auto bytes = std::as_bytes(std::span(numbers));
    if (!payload.is_read() || payload.get_address() + payload.get_data_length() > bytes.size()) {
      return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }
    std::memcpy(payload.get_data_ptr(), &bytes[payload.get_address()], payload.get_data_length());
    delay += sc_time(payload.get_data_length(), sc_core::SC_NS);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
};

struct Bus : sc_core::sc_module {
  tlm_utils::simple_target_socket<Bus, 64> from_processor{"from_processor"};
  tlm_utils::simple_initiator_socket<Bus, 64> to_ram{"to_ram"}, to_tile{"to_tile"};

  explicit Bus(const sc_module_name& name) : sc_module(name) {
    from_processor.register_b_transport(this, &Bus::transport);
  }

  void transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
    const bool is_tile = payload.get_address() >= tile_base;
    payload.set_address(payload.get_address() - (is_tile ? tile_base : ram_base));
    (is_tile ? to_tile : to_ram)->b_transport(payload, delay);
  }
};

struct Processor : sc_core::sc_module {
  tlm_utils::simple_initiator_socket<Processor, 64> socket{"socket"};
  sc_core::sc_in<bool> interrupt{"interrupt"};
  sc_core::sc_fifo_in<std::string> faults{"faults"};
  bool succeeded = false;

  explicit Processor(const sc_module_name& name) : sc_module(name) {
    // A transaction clocks the tile, and the RTL needs a large stack.
    sc_core::sc_spawn_options options;
    options.set_stack_size(weft::thread_stack_bytes);
    sc_core::sc_spawn([this] { offload(); }, "software", &options);
  }

  template <typename T>
  void access(tlm::tlm_command command, uint64_t address, std::span<T> data) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(data.data()));
    payload.set_data_length(data.size_bytes());
    payload.set_streaming_width(data.size_bytes());
    sc_time delay;
    socket->b_transport(payload, delay);
    if (!payload.is_response_ok()) SC_REPORT_ERROR(name(), payload.get_response_string().c_str());
    wait(delay);
  }

  void store(uint64_t tile_address, uint64_t value) {
    access(tlm::TLM_WRITE_COMMAND, tile_base + tile_address, std::span(&value, 1));
  }

  uint64_t counter(Register id) {
    uint64_t value = 0;
    access(tlm::TLM_READ_COMMAND, tile_base + weft::registers::address(id), std::span(&value, 1));
    return value;
  }

  void offload() {
    const weft::Program program(weft::assemble(kernel));
    for (const weft::Program::Segment& segment : program.segments()) {
      std::vector bytes(segment.data.begin(), segment.data.end());
      access(tlm::TLM_WRITE_COMMAND, tile_base + segment.address, std::span(bytes));
    }
    const auto address_of = [&](const char* symbol) { return program.find(symbol).value_or(0); };
    std::vector<double> x(length), y(length);
    access(tlm::TLM_READ_COMMAND, ram_base, std::span(x));
    access(tlm::TLM_WRITE_COMMAND, tile_base + address_of("x"), std::span(x));
    access(tlm::TLM_WRITE_COMMAND, tile_base + address_of("y"), std::span(x));
    store(address_of("n"), length);

    store(weft::registers::address(Register::BootPc), program.entry());
    store(weft::registers::address(Register::Run), 1);
    wait(interrupt.posedge_event() | faults.data_written_event());
    if (std::string fault; faults.nb_read(fault)) SC_REPORT_ERROR(name(), fault.c_str());

    access(tlm::TLM_READ_COMMAND, tile_base + address_of("y"), std::span(y));
    succeeded = std::ranges::equal(x, y, [](double in, double out) { return out == 3 * in; });
    const uint64_t flops = counter(Register::Flops), cycles = counter(Register::Cycles);
    fmt::print("y += 2 x is {}: {} flops in {} cycles, and {} with the transfers\n",
               succeeded ? "right" : "WRONG", flops, cycles, sc_core::sc_time_stamp().to_string());
  }
};

}  // namespace

extern "C" int sc_main(int argc, char* argv[]) {
  const std::string_view kind = argc == 2 ? argv[1] : "";
  std::unique_ptr<weft::TileModel> inside;
  if (kind == "model") {
    inside = std::make_unique<weft::TimedTile>(weft::Config::load("lanes1"));
  } else if (kind == "rtl") {
    inside = std::make_unique<weft::RtlTile>(weft::TilePins::create(0), /*check=*/false);
  } else {
    fmt::print(stderr, "usage: weft-virtual-platform model|rtl\n");
    return 2;
  }

  weft::Tile tile("tile", std::move(inside), sc_time(20, sc_core::SC_NS));
  Processor processor("processor");
  Bus bus("bus");
  Ram ram("ram");
  sc_core::sc_signal<bool> interrupt("interrupt");
  sc_core::sc_fifo<std::string> faults("faults");
  processor.socket.bind(bus.from_processor);
  bus.to_ram.bind(ram.socket);
  bus.to_tile.bind(tile.socket);
  tile.attention(interrupt);
  processor.interrupt(interrupt);
  tile.faults(faults);
  processor.faults(faults);

  sc_core::sc_start();
  return processor.succeeded ? 0 : 1;
}
