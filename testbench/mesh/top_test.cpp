// weft_mesh itself, which the simulators imitate, through its two AXI ports.
#include <Vweft.h>

#include <cstring>

#include "systemc/rtl/axi_memory.h"
#include "systemc/rtl/random_context.h"
#include "testbench/host/support.h"
#include "weft/compiler.h"
#include "weft/overview.h"
#include "weft/program.h"
#include "weft/registers.h"

namespace weft::test {
namespace {

using Data = std::vector<uint64_t>;

struct Top {
  Top() {
    pins.rst_ni = pins.ar_valid_i = pins.aw_valid_i = pins.w_valid_i = 0;
    context.assertOn(false);
    for (int i = 0; i < 32; ++i) tick();
    pins.rst_ni = 1;
    context.assertOn(true);
  }

  void tick() {
    BOOST_REQUIRE(++cycles < 100'000);
    NodeOutputs manager{};
    NodeInputs in;
    if (pins.rst_ni) {
      manager = {{},
                 pins.m_w_data_o,
                 pins.m_address_o,
                 pins.m_len_o,
                 pins.m_w_strb_o,
                 pins.m_ar_valid_o != 0,
                 pins.m_aw_valid_o != 0,
                 pins.m_w_valid_o != 0,
                 pins.m_w_last_o != 0,
                 pins.m_r_ready_o != 0,
                 pins.m_b_ready_o != 0,
                 false,
                 false,
                 false};
    }
    subordinate.exchange(manager, in);
    std::tie(pins.m_w_ready_i, pins.m_r_valid_i, pins.m_r_last_i, pins.m_b_valid_i,
             pins.m_r_data_i) = std::tie(in.w_ready, in.r_valid, in.r_last, in.b_valid, in.r_data);
    for (const int level : {0, 1}) {
      pins.clk_i = level;
      pins.eval();
    }
  }

  // Returns the last response.
  int burst(bool write, unsigned position, uint32_t address, Data& data) {
    pins.address_i = uint64_t{position} << 32 | address;
    pins.len_i = data.size() - 1;
    (write ? pins.aw_valid_i : pins.ar_valid_i) = 1;
    for (size_t beat = 0;;) {
      pins.w_valid_i = write && beat < data.size();
      pins.w_last_i = beat + 1 == data.size();
      if (pins.w_valid_i) pins.w_data_i = data[beat];
      if (pins.r_valid_o) data.at(beat) = pins.r_data_o;
      if (pins.r_valid_o || (pins.w_valid_i && pins.w_ready_o)) ++beat;
      const bool accepted = pins.a_ready_o, ends = write ? pins.b_valid_o : beat == data.size();
      const int response = pins.resp_o;
      tick();
      if (accepted) pins.aw_valid_i = pins.ar_valid_i = 0;
      if (ends) return response;
    }
  }

  void write(unsigned tile, uint32_t address, const Data& data) {
    for (size_t done = 0; done < data.size(); done += 256) {
      Data part(data.begin() + done, data.begin() + std::min(done + 256, data.size()));
      BOOST_TEST(burst(true, weft_position(tile, 2), address + 8 * done, part) == 0);
    }
  }

  Data read(unsigned tile, uint32_t address, size_t words) {
    Data data(words);
    BOOST_TEST(burst(false, weft_position(tile, 2), address, data) == 0);
    return data;
  }

  RandomContext context{1};
  Vweft pins{&context};
  OutsideMemory memory{Config::load("mesh2x2")};
  AxiMemory subordinate{memory};
  int cycles = 0;
};

Data text_of(unsigned tile) {
  Data words(38);
  for (size_t i = 0; i < words.size(); ++i) words[i] = (64 * tile + i + 1) * 0x9e3779b97f4a7c15;
  words.back() &= 0xff'ffff'ffff;  // it has 301 bytes
  return words;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(tiles_reach_each_other_and_the_outside, Top) {
  const std::string elf = scratch("no_monitor.elf");
  BOOST_REQUIRE(run_compiler({"-std=gnu23", "-march=rv64gc", "-I", source_folder,
                              source_folder / "testbench/mesh/programs/no_monitor.c", "-o", elf}) ==
                0);
  const Program program(elf);
  const std::span text = program.segments().front().data;
  Data code(text.size() / 8 + 1);
  std::memcpy(code.data(), text.data(), text.size());
  const uint32_t shared = program.find("shared").value(), message = shared + 8 * 5;

  for (unsigned tile = 0; tile < 4; ++tile) {
    write(tile, memory_base, code);
    write(tile, shared, Data(5 + 38 + 39 + 39));
    write(tile, message, text_of(tile));
    write(tile, registers::address(Register::BootPc), {program.entry()});
  }
  for (unsigned tile = 0; tile < 4; ++tile) write(tile, registers::address(Register::Run), {1});
  while (pins.attention_o != 15) tick();

  for (unsigned tile = 0; tile < 4; ++tile) {
    BOOST_TEST(read(tile, shared, 5) == (Data{0x1100, 0x1101, 0x1110, 0x1111, 1 + 2 + 3 + 4}));
    BOOST_TEST(read(tile, message + 8 * (38 + 39), 38) == text_of(3 - tile));
    BOOST_TEST(std::memcmp(memory.at(1000 * tile + 5), text_of(tile).data(), 304) == 0);
  }

  constexpr int decode_error = 3;
  Data words{1, 2, 3};
  BOOST_TEST(burst(true, 0x02, shared, words) == decode_error);
  BOOST_TEST(burst(false, 0x20, shared, words) == decode_error);
  BOOST_TEST(read(0, shared, 1).front() == 0x1100U);
}

}  // namespace weft::test
