#include "sw/debug/gdb_registers.h"

#include <fmt/format.h>

#include <utility>

#include "sw/formats/element.h"
#include "sw/monitor/mailbox.h"
#include "weft/isa.h"

namespace weft::debug {
namespace {

using formats::Element;

void add_union(Element feature, const char* name,
               const std::vector<std::pair<std::string, std::string>>& fields) {
  Element type = feature.add("union", {{"id", name}});
  for (const auto& [field, of] : fields) type.add("field", {{"name", field}, {"type", of}});
}

// A vector register is a union of arrays, one for each type of element.
void add_vector_type(Element feature, unsigned bytes) {
  struct View {
    const char *name, *element;
    unsigned bytes;
  };
  std::vector<std::pair<std::string, std::string>> fields;
  for (const View& view :
       {View{"f64", "ieee_double", 8}, View{"f32", "ieee_single", 4}, View{"i64", "int64", 8},
        View{"i32", "int32", 4}, View{"i16", "int16", 2}, View{"i8", "int8", 1}}) {
    const std::string array = fmt::format("{}_array", view.name);
    feature.add(
        "vector",
        {{"id", array}, {"type", view.element}, {"count", std::to_string(bytes / view.bytes)}});
    fields.emplace_back(view.name, array);
  }
  add_union(feature, "riscv_vector", fields);
}

}  // namespace

std::vector<GdbRegister> gdb_registers(const Launch& launch, unsigned vlen) {
  const uint64_t mailbox = launch.mailbox();
  uint64_t vectors = 0;
  launch.read(mailbox + MAILBOX_VECTORS, std::as_writable_bytes(std::span(&vectors, 1)));

  std::vector<GdbRegister> all;
  for (unsigned i = 0; i < 32; ++i) {
    const char* type = i == 1 ? "code_ptr" : i >= 2 && i <= 4 ? "data_ptr" : "int";
    all.push_back(
        {std::string(isa::x_name(i)), "cpu", type, mailbox + MAILBOX_X + 8 * i, 8, i != 0});
  }
  all.push_back({"pc", "cpu", "code_ptr", mailbox + MAILBOX_PC, 8});
  for (unsigned i = 0; i < 32; ++i) {
    all.push_back(
        {std::string(isa::f_name(i)), "fpu", "riscv_double", mailbox + MAILBOX_F + 8 * i, 8});
  }
  all.push_back({"fcsr", "fpu", "int", mailbox + MAILBOX_FCSR, 4});
  for (unsigned i = 0; i < 32; ++i) {
    all.push_back(
        {fmt::format("v{}", i), "vector", "riscv_vector", vectors + i * vlen / 8, vlen / 8});
  }
  const auto add_csr = [&](const char* name, uint64_t offset, bool writable) {
    all.push_back({name, "csr", "int", mailbox + offset, 8, writable});
  };
  add_csr("vstart", MAILBOX_VSTART, true);
  add_csr("vcsr", MAILBOX_VCSR, true);
  add_csr("vl", MAILBOX_VL, true);
  add_csr("vtype", MAILBOX_VTYPE, true);
  add_csr("vlenb", MAILBOX_VLENB, false);
  add_csr("mcause", MAILBOX_CAUSE, false);
  add_csr("mtval", MAILBOX_VALUE, false);
  return all;
}

std::string target_description(const std::vector<GdbRegister>& registers) {
  const formats::Document document;
  Element target = document.root().add("target", {{"version", "1.0"}});
  target.add("architecture").text("riscv:rv64");
  target.add("osabi").text("none");
  Element feature = target;
  for (std::string_view current; const GdbRegister& reg : registers) {
    if (std::exchange(current, reg.feature) != reg.feature) {
      feature = target.add("feature", {{"name", "org.gnu.gdb.riscv." + reg.feature}});
      if (reg.feature == "vector") add_vector_type(feature, reg.bytes);
      if (reg.feature == "fpu") {
        add_union(feature, "riscv_double", {{"float", "ieee_single"}, {"double", "ieee_double"}});
      }
    }
    feature.add(
        "reg",
        {{"name", reg.name}, {"bitsize", std::to_string(8 * reg.bytes)}, {"type", reg.type}});
  }
  return document.xml();
}

}  // namespace weft::debug
