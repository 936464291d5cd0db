#include "testbench/platform/axi_manager.h"

#include <array>
#include <stdexcept>
#include <string>
#include <tuple>

namespace weft::test {
namespace {

constexpr uint64_t max_cycles = 1'000'000;

void expect(bool condition, const char* rule) {
  if (!condition) throw std::runtime_error(std::string("AXI rule broken: ") + rule);
}

auto b_channel(const axi::Response& r) { return std::tie(r.b_valid, r.b_id, r.b_resp); }

auto r_channel(const axi::Response& r) {
  return std::tie(r.r_valid, r.r_id, r.r_data, r.r_resp, r.r_last);
}

// The next beat of a list of transactions.
struct Cursor {
  size_t transaction = 0;
  size_t beat = 0;

  void advance(bool last) {
    *this = last ? Cursor{transaction + 1} : Cursor{transaction, beat + 1};
  }
};

void offer(axi::Address& channel, const std::vector<Transaction>& list, size_t next) {
  if (channel.valid || next == list.size()) return;
  channel = list[next].address;
  channel.valid = true;
}

}  // namespace

uint32_t beat_address(const axi::Address& burst, unsigned beat) {
  if (beat == 0 || burst.burst == axi::Burst::Fixed) return burst.addr;
  const uint32_t bytes = 1U << burst.size;
  const uint32_t address = burst.addr / bytes * bytes + beat * bytes;
  if (burst.burst == axi::Burst::Incr) return address;
  const uint32_t total = bytes * (burst.len + 1);
  return burst.addr / total * total + address % total;
}

uint8_t beat_lanes(const axi::Address& burst, unsigned beat) {
  const uint32_t bytes = 1U << burst.size;
  const uint32_t low = beat_address(burst, beat) % axi::bus_bytes;
  return (1U << (low / bytes * bytes + bytes)) - (1U << low);
}

uint64_t AxiManager::perform(std::vector<Transaction>& writes, std::vector<Transaction>& reads,
                             bool stalls) {
  enum Channel { Aw, W, B, Ar, R };
  std::array<unsigned, 5> stall_quarters{};
  for (unsigned& quarters : stall_quarters) quarters = stalls ? random_() % 4 : 0;
  const auto moves = [&](Channel channel) { return random_() % 4 >= stall_quarters[channel]; };

  size_t aw = 0, b = 0, ar = 0;
  Cursor w, r;
  axi::Request out;
  uint64_t cycle = 0;
  for (; b < writes.size() || r.transaction < reads.size(); ++cycle) {
    expect(cycle < max_cycles, "every transaction ends");
    if (moves(Aw)) offer(out.aw, writes, aw);
    if (moves(Ar)) offer(out.ar, reads, ar);
    if (!out.w_valid && w.transaction < writes.size() && moves(W)) {
      const std::vector<Beat>& beats = writes[w.transaction].beats;
      out.w_valid = true;
      out.w_data = beats[w.beat].data;
      out.w_strb = beats[w.beat].strobe;
      out.w_last = w.beat + 1 == beats.size();
    }
    out.b_ready = moves(B);
    out.r_ready = moves(R);

    const axi::Response in = pins_.response();
    pins_.drive(out);
    expect(!pins_.tick().assertion_failed, "no assertion fails");
    const axi::Response next = pins_.response();
    expect(!in.b_valid || out.b_ready || b_channel(in) == b_channel(next), "B holds until ready");
    expect(!in.r_valid || out.r_ready || r_channel(in) == r_channel(next), "R holds until ready");
    expect(!in.b_valid || (b < aw && b < w.transaction), "B follows its address and data");
    expect(!in.r_valid || r.transaction < ar, "R follows its address");

    if (out.aw.valid && in.aw_ready) out.aw = {}, ++aw;
    if (out.ar.valid && in.ar_ready) out.ar = {}, ++ar;
    if (out.w_valid && in.w_ready) {
      w.advance(out.w_last);
      out.w_valid = false;
      out.w_data = random_();
    }
    if (in.b_valid && out.b_ready) {
      expect(in.b_id == writes[b].address.id, "BID is AWID");
      writes[b].resp = in.b_resp;
      writes[b++].finished = cycle;
    }
    if (in.r_valid && out.r_ready) {
      Transaction& read = reads[r.transaction];
      expect(in.r_id == read.address.id, "RID is ARID");
      expect(in.r_last == (r.beat == read.address.len), "RLAST marks the last beat");
      read.beats.push_back({.data = in.r_data, .resp = in.r_resp});
      read.finished = cycle;
      r.advance(in.r_last);
    }
  }
  pins_.drive({});
  return cycle;
}

Beat AxiManager::read(uint32_t address, uint8_t size) {
  std::vector<Transaction> none, reads{{{.addr = address, .size = size}, {}}};
  perform(none, reads, false);
  return reads[0].beats[0];
}

axi::Resp AxiManager::write(uint32_t address, uint64_t data, uint8_t strobe) {
  std::vector<Transaction> none, writes{{{.addr = address, .size = 3}, {{data, strobe}}}};
  perform(writes, none, false);
  return writes[0].resp;
}

}  // namespace weft::test
