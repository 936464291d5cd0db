// What surrounds the items: data, set-up, the exit, and a portable program's log.
#include "toolchain/random/builder.h"

namespace weft::random {
namespace {

// Writes a Program::Status at t6.
constexpr std::string_view status_routine = R"(status:
  csrrwi s7, fflags, 0; sb s7, 0(t6)
  csrrwi s7, vxsat, 0; sb s7, 1(t6)
  sb s9, 2(t6); li s9, 0
  li s7, 1; sb s7, 3(t6)
  csrr s7, vl; sw s7, 4(t6)
  jr gp)";

}  // namespace

void Builder::data() {
  const auto word = [&](int64_t table) {
    if (table == Scalars) return dice_.integer(64);
    if (table == Doubles) return dice_.floating(64);
    const int width = table == Singles ? 32 : 8 << dice_.below(4);
    uint64_t value = 0;
    for (int at = 0; at < 64; at += width) {
      value |= (table == Singles ? dice_.floating(32) : dice_.integer(width)) << at;
    }
    return value;
  };
  const auto fill = [&](Table table, const char* label, int64_t bytes) {
    std::vector<uint64_t> words(bytes / 8);
    for (uint64_t& value : words) {
      value = word(table == Arena ? dice_.between(Integers, Doubles) : int64_t{table});
    }
    program_.tables.push_back({label, std::move(words)});
  };
  // Eight registers hold VLEN bytes.
  fill(Arena, "arena", arena_bytes());
  fill(Scalars, "scalars", table_starts);
  fill(Integers, "integers", table_starts + vlen());
  fill(Singles, "singles", table_starts + vlen());
  fill(Doubles, "doubles", table_starts + vlen());
}

void Builder::prologue() {
  // What lies before the items keeps its address when shrinking takes the later ones away.
  if (portable_) line("{}", status_routine);
  if (options_.traps) handlers();
  if (has_decoys()) {
    line("decoys:\n  .fill {}, 2, 0x8f82  # c.jr t6", 1 << (predictor_address_bits - 1));
  }
  line(".globl main\nmain:");
  fix_last_line();
  line("lla t3, arena + {}", arena_bytes() / 2);
  line("lla s8, integers");
  line("lla s5, singles");
  line("lla s6, doubles");
  if (options_.traps) install_handler();
  // These depend on the machine and on the file's name. QEMU's signals need its own, larger stack.
  line("li a0, 0; li a1, 0; li a2, 0{}",
       portable_ ? "" : fmt::format("; lla sp, arena + {}", arena_bytes()));
  fix_last_line();
  line("vsetvli t6, zero, e64, m8, ta, ma");
  if (portable_) fix_last_line();
  for (unsigned i = 0; i < 32; i += 8) refresh({i, 8, 3, 3}, i >= 16);
  for (unsigned i = 0; i < 32; ++i) load_constant(isa::Kind::F, i, 2 + i % 2);
  for (unsigned i = 1; i < 21; i = std::max(i + 1, 5U)) load_constant(isa::Kind::X, i, 3);
  start_phase();
  change_vtype(draw_vtype());
}

void Builder::epilogue() {
  if (options_.traps) remove_handler();
  if (portable_) {
    program_.records[log_bytes_] = {0, 0, 0, "the arena at the end"};
    line(".comm results, {}, 8", log_bytes_);
    line("li a0, 1; lla a1, results; li a2, {}; li a7, 64; ecall  # write", log_bytes_);
    line("li a0, 1; lla a1, arena; li a2, {}; li a7, 64; ecall  # write", arena_bytes());
  } else {
    // Loading the arena shows the lockstep check any stores that landed out of order.
    line(R"(lla t6, arena; li a1, {}
1:
  vsetvli a2, a1, e8, m8, ta, ma
  vle8.v v8, (t6)
  sub a1, a1, a2; add t6, t6, a2; bnez a1, 1b)",
         arena_bytes());
    line("csrr a0, fcsr");
    line("csrr a0, vcsr");
  }
  line("li a0, 0; li a7, 93; ecall  # exit");
  fix_last_line();
}

// Logs the instruction's result and the CSRs that it may change, and clears the flags.
void Builder::record(const isa::Decoded& decoded, const isa::Group& vd) {
  if (!portable_) return;
  const auto field = [&](const std::string& name, size_t bytes, std::string_view stores) {
    program_.records[log_bytes_] = {item_, decoded.insn, vtype_.bits, name};
    line("lla t6, results + {}; {}", log_bytes_, stores);
    log_bytes_ += bytes;
  };
  field(Program::Status::field, sizeof(Program::Status), "call gp, status");
  const isa::Operand* rd = decoded.row->operand(isa::RoleRd);
  if (rd && rd->kind != isa::Kind::V) {
    field("its result", 8,
          fmt::format("{}{}, (t6)", rd->kind == isa::Kind::F ? "fsd f" : "sd x", decoded.rd));
  }
  for (unsigned i = vd.first; i < vd.first + vd.registers; ++i) {
    field(fmt::format("v{}", i), vlen() / 8, fmt::format("vs1r.v v{}, (t6)", i));
  }
}

}  // namespace weft::random
