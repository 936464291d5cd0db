#include "sw/debug/wave.h"

#include <fmt/format.h>

#include <bit>

#include "weft/activity.h"
#include "weft/isa.h"

namespace weft::debug {
namespace {

using enum Vcd::Radix;
using enum Vcd::View;

// GTKWave's.
enum Colour : uint8_t { Red = 1, Orange, Yellow, Green, Violet = 7 };

std::optional<uint64_t> only_if(bool present, uint64_t value) {
  return present ? std::optional(value) : std::nullopt;
}

// A lane holds one double or two singles.
std::optional<double> as_real(uint64_t word, unsigned bytes, bool high) {
  if (bytes == sizeof(double) && !high) return std::bit_cast<double>(word);
  if (bytes != sizeof(float)) return std::nullopt;
  return std::bit_cast<float>(static_cast<uint32_t>(high ? word >> 32 : word));
}

// `read` gives a word and the size of its elements, which is 0 if it has none.
template <typename Read>
void declare_reals(Vcd& vcd, const std::string& name, Vcd::View view, const Read& read) {
  for (const bool high : {false, true}) {
    vcd.real(high ? name + "_high" : name, high ? Folded : view, [=](const Sample& s) {
      const auto [word, bytes] = read(s);
      return as_real(word, bytes, high);
    });
  }
}

// `read` gives an instruction. One whose bits are 0 has no words.
void declare_instruction(Vcd& vcd, Names& names, const char* name, auto read) {
  vcd.text(name, Shown, read,
           [&](const Sample::Instruction& instruction) { return names[instruction].assembly; });
}

Sample::Instruction in_core(const Sample& s) { return s.core.instruction; }

void declare_program(Vcd& vcd, Names& names) {
  vcd.group("program", Green);
  vcd.text("function", Shown, in_core,
           [&](const Sample::Instruction& instruction) { return names[instruction].function; });
  vcd.text("line", Shown, in_core, [&](const Sample::Instruction& instruction) {
    const std::optional<SourceLine>& line = names[instruction].line;
    return line ? fmt::format("{}: {}", line->line, names.source_text(*line)) : "";
  });
  vcd.text(
      "fp_idle", Shown, [](const Sample& s) { return s.stall; },
      [](uint8_t stall) { return stall == Sample::fp_busy ? "" : stall_name(stall); });
}

void declare_core(Vcd& vcd, Names& names) {
  vcd.group("core", Green);
  declare_instruction(vcd, names, "instruction", in_core);
  declare_instruction(vcd, names, "second_instruction",
                      [](const Sample& s) { return s.core.follower; });
  vcd.text("state", Shown, [](const Sample& s) { return activity(s.core); });
  vcd.number("pc", Folded, 64, Hexadecimal, [](const Sample& s) { return s.core.instruction.pc; });
  vcd.number("vl", Folded, 16, Decimal, [](const Sample& s) { return s.core.vl; });
  vcd.text(
      "vtype", Folded, [](const Sample& s) { return s.core.vtype; },
      [](uint32_t vtype) { return vtype > 0xff ? "vill" : isa::vtype_name(vtype); });
  vcd.number("address", Folded, 64, Hexadecimal,
             [](const Sample& s) { return only_if(s.core.accesses, s.core.address); });
  vcd.text("x_register", Folded,
           [](const Sample& s) { return s.core.x.valid ? isa::x_name(s.core.x.index) : ""; });
  vcd.number("x_value", Folded, 64, Hexadecimal,
             [](const Sample& s) { return only_if(s.core.x.valid, s.core.x.value); });
  vcd.text("f_register", Folded,
           [](const Sample& s) { return s.core.f.valid ? isa::f_name(s.core.f.index) : ""; });
  vcd.real("f_value", Folded, [](const Sample& s) {
    const unsigned bytes = ~s.core.f.value >> 32 == 0 ? sizeof(float) : sizeof(double);
    return as_real(s.core.f.value, s.core.f.valid ? bytes : 0, false);
  });
}

void declare_lane(Vcd& vcd, Unit unit, unsigned lane) {
  const std::string prefix = fmt::format("lane{}_", lane);
  for (size_t source = 0; unit == UnitFp && source < 3; ++source) {
    declare_reals(vcd, prefix + "abc"[source], Folded, [=](const Sample& s) {
      const unsigned bytes = s.operands.is_double ? sizeof(double) : sizeof(float);
      return std::pair(s.operands.rows[source][lane], s.operands.valid ? bytes : 0);
    });
  }
  const auto written = [=](const Sample& s) { return (s.data[unit].lanes >> lane & 1) != 0; };
  if (unit != UnitInteger) {
    const Vcd::View view = lane == 0 && unit != UnitPermute ? Shown : Folded;
    declare_reals(vcd, prefix + "value", view, [=](const Sample& s) {
      return std::pair(s.data[unit].row[lane], written(s) ? s.data[unit].element_bytes : 0U);
    });
  }
  vcd.number(prefix + "bits", Folded, 64, Hexadecimal,
             [=](const Sample& s) { return only_if(written(s), s.data[unit].row[lane]); });
}

void declare_unit(Vcd& vcd, Names& names, Unit unit, unsigned lanes) {
  vcd.group(unit_names[unit], unit == UnitFp ? Orange : unit < UnitLoad0 ? Violet : Yellow);
  const auto has_work = [=](const Sample& s) {
    return s.units[unit].state != Sample::Sequencer::State::Idle;
  };
  declare_instruction(vcd, names, "instruction", [=](const Sample& s) {
    return has_work(s) ? s.units[unit].instruction : Sample::Instruction();
  });
  vcd.text("state", Shown, [=](const Sample& s) { return activity(s.units[unit]); });
  vcd.number("pc", Folded, 64, Hexadecimal,
             [=](const Sample& s) { return only_if(has_work(s), s.units[unit].instruction.pc); });
  vcd.number("element", Folded, 16, Decimal,
             [=](const Sample& s) { return only_if(has_work(s), s.units[unit].element); });
  vcd.number("vl", Folded, 16, Decimal,
             [=](const Sample& s) { return only_if(has_work(s), s.units[unit].vl); });
  vcd.number("in_flight", Folded, 3, Decimal,
             [=](const Sample& s) { return s.units[unit].in_flight; });
  if (unit >= UnitLoad0) {
    vcd.number("address", Folded, 64, Hexadecimal, [=](const Sample& s) {
      const uint64_t address = s.ports[unit - UnitLoad0].address;
      return only_if(address != 0, address);
    });
  }
  if (unit != UnitStore) {
    vcd.text("result", Folded, [=](const Sample& s) { return activity(s.writers[unit]); });
  }
  for (unsigned lane = 0; lane < lanes; ++lane) declare_lane(vcd, unit, lane);
}

void declare_banks(Vcd& vcd, unsigned banks) {
  vcd.group("banks", Red);
  for (unsigned bank = 0; bank < banks; ++bank) {
    vcd.text(
        fmt::format("bank{}", bank), Folded,
        [=](const Sample& s) { return std::pair(s.granted[bank], s.refused[bank]); },
        [](std::pair<uint8_t, uint8_t> requests) {
          const auto [granted, refused] = requests;
          if (refused != 0) return fmt::format("refuses {}", refused);
          return granted != 0 ? fmt::format("serves {}", granted) : "";
        });
  }
}

}  // namespace

void declare_signals(Vcd& vcd, Names& names, const Config& config) {
  declare_program(vcd, names);
  declare_core(vcd, names);
  for (const Unit unit : units_by_flow) declare_unit(vcd, names, unit, config.lanes);
  declare_banks(vcd, std::min(config.bank_count(), Sample::max_banks));
}

}  // namespace weft::debug
