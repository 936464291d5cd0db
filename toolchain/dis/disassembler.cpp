#include "weft/disassembler.h"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "toolchain/as/relocation.h"
#include "toolchain/as/scanner.h"
#include "weft/isa.h"

namespace weft {
namespace {

using Home = Object::Home;

bool is_plain_text(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

// A name as the assembler reads it. What cannot stand between quotes is replaced.
std::string spelt(std::string name) {
  std::ranges::replace_if(name, [](char c) { return !is_plain_text(c) && (c & 0x80) == 0; }, '_');
  const bool bare =
      !name.empty() && !as::is_digit(name[0]) && std::ranges::all_of(name, as::in_name);
  return bare ? name : '"' + name + '"';
}

// Whether the text of an instruction says all of its bits, and the assembler takes it.
bool is_spelt_exactly(const isa::Instruction& row, uint32_t word) {
  uint32_t said = row.match;
  for (const isa::Operand* operand : row.operands()) {
    const int32_t value = operand->extract(word);
    if (operand->kind == isa::Kind::Rounding && (value == 5 || value == 6)) return false;
    said |= operand->encode(value);
  }
  return said == word && isa::why_reserved(row, word).empty();
}

class Printer {
 public:
  explicit Printer(const Binary& binary)
      : binary_(binary), object_(binary.object), marks_(object_.sections.size()) {}

  std::string print() {
    for (const Object::Symbol& symbol : object_.symbols)
      names_.push_back(is_global(symbol) ? unique(symbol.name) : "");
    for (size_t i = 0; i < object_.symbols.size(); ++i) declare(i);
    for (size_t i = 0; i < object_.sections.size(); ++i) print_section(i);
    return std::move(text_);
  }

 private:
  // What stands before the byte at an offset.
  struct Mark {
    std::string lines;
    std::string local_label;
    std::optional<bool> is_code;  // from here on
    bool relocated = false;
  };

  struct Item {
    uint64_t offset, size;
    bool is_instruction;
    std::string_view target{};  // the label that a branch goes to
  };

  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... values) {
    fmt::memory_buffer buffer;  // formatting straight into a string takes it a byte at a time
    fmt::format_to(fmt::appender(buffer), format, std::forward<Arguments>(values)...);
    text_.append(buffer.data(), buffer.size()) += '\n';
  }

  // A branch to a global symbol is left to the linker, so a linked file's symbols stay local.
  [[nodiscard]] bool is_global(const Object::Symbol& symbol) const {
    return symbol.binding != STB_LOCAL && !binary_.is_linked;
  }

  std::string unique(const std::string& name) {
    const std::string stem = name.empty() || name == "." ? ".L" : name;
    std::string result = spelt(stem);
    for (size_t& count = repeats_[result]; !taken_.insert(result).second;)
      result = spelt(fmt::format("{}.{}", stem, ++count));
    return result;
  }

  void declare(size_t index) {
    const Object::Symbol& symbol = object_.symbols[index];
    const bool placed =
        symbol.home == Home::Section && symbol.value <= object_.sections[symbol.section].size;
    if (placed && (symbol.name.starts_with("$x") || symbol.name.starts_with("$d"))) {
      marks_[symbol.section][symbol.value].is_code = symbol.name[1] == 'x';
      return;
    }
    if (!is_global(symbol)) names_[index] = unique(symbol.name);
    const std::string& name = names_[index];
    std::string lines;
    if (is_global(symbol)) {
      lines += fmt::format("\t{} {}\n", symbol.binding == STB_WEAK ? ".weak" : ".globl", name);
      if (ELF64_ST_VISIBILITY(symbol.other) == STV_HIDDEN)
        lines += fmt::format("\t.hidden {}\n", name);
    }
    if (symbol.home == Home::Absolute)
      lines += fmt::format("\t.set {}, {:#x}\n", name, symbol.value);
    if (symbol.home == Home::Common)
      lines += fmt::format("\t.comm {}, {}, {}\n", name, symbol.size, symbol.value);
    if (!placed) {
      text_ += lines;
      return;
    }
    if (symbol.type == STT_FUNC || symbol.type == STT_OBJECT) {
      lines = fmt::format("\n{0}\t.type {1}, @{2}\n\t.size {1}, {3}\n", lines, name,
                          symbol.type == STT_FUNC ? "function" : "object", symbol.size);
    }
    Mark& mark = marks_[symbol.section][symbol.value];
    mark.lines += lines + name + ":\n";
    if (!is_global(symbol) && (mark.local_label.empty() || symbol.type == STT_FUNC))
      mark.local_label = name;
  }

  void print_header(size_t index) {
    const Object::Section& section = object_.sections[index];
    const bool merged = (section.flags & SHF_MERGE) && section.entry_size != 0;
    std::string flags = merged ? "M" : "";
    for (const auto& [flag, letter] : {std::pair{SHF_ALLOC, 'a'},
                                       {SHF_WRITE, 'w'},
                                       {SHF_EXECINSTR, 'x'},
                                       {SHF_STRINGS, 'S'},
                                       {SHF_TLS, 'T'}}) {
      if (section.flags & flag) flags += letter;
    }
    const char* type = section.type == SHT_NOBITS       ? "nobits"
                       : section.type == SHT_INIT_ARRAY ? "init_array"
                       : section.type == SHT_FINI_ARRAY ? "fini_array"
                                                        : "progbits";
    line("\n\t.section {}, \"{}\", @{}{}{}", spelt(section.name), flags, type,
         merged ? fmt::format(", {}", section.entry_size) : "",
         section_names_.insert(section.name).second ? "" : fmt::format(", unique, {}", index));
    if (section.alignment > 1) line("\t.balign {}", section.alignment);
  }

  void mark_relocations(size_t index) {
    for (const auto& [offset, type, symbol, addend] : object_.sections[index].relocations) {
      const auto& types = as::relocation_types();
      const auto named =
          std::ranges::find(types, type, [](const auto& entry) { return entry.second; });
      Mark& mark = marks_[index][offset];
      mark.relocated = true;
      mark.lines += fmt::format("\t.reloc ., {}", named != types.end() ? std::string(named->first)
                                                                       : std::to_string(type));
      if (symbol || addend != 0) mark.lines += ", " + (symbol ? names_[*symbol] : "");
      mark.lines += addend != 0 ? fmt::format("{:+}\n", addend) : "\n";
    }
  }

  // Nothing reaches across a mark.
  std::vector<Item> cut(size_t index) {
    const Object::Section& section = object_.sections[index];
    marks_[index].try_emplace(section.size);
    std::vector<Item> items;
    const bool executable = (section.flags & SHF_EXECINSTR) && section.type != SHT_NOBITS;
    bool is_code = executable;
    uint64_t offset = 0;
    for (const auto& [end, mark] : marks_[index]) {
      for (; offset < end; offset += items.back().size) {
        const uint64_t length = is_code ? isa::length_of(section.bytes[offset]) : 0;
        const bool whole = is_code && offset % 2 == 0 && length <= end - offset;
        items.push_back({offset, whole ? length : is_code ? 1 : end - offset, whole});
      }
      is_code = executable && mark.is_code.value_or(is_code);
    }
    items.push_back({section.size, 0, false});
    return items;
  }

  void print_section(size_t index) {
    const Object::Section& section = object_.sections[index];
    std::map<uint64_t, Mark>& marks = marks_[index];
    print_header(index);
    mark_relocations(index);
    std::vector<Item> items = cut(index);
    const auto word_of = [&](const Item& item) {
      return static_cast<uint32_t>(
          as::load(std::span(section.bytes).subspan(item.offset, item.size)));
    };

    for (Item& item : items) {
      const isa::Decoded decoded =
          item.is_instruction ? isa::decode(word_of(item)) : isa::Decoded{};
      const isa::Operand* operand = decoded.row ? decoded.row->operand(isa::RoleImm) : nullptr;
      if (!operand || operand->kind != isa::Kind::Target ||
          (marks.contains(item.offset) && marks[item.offset].relocated))
        continue;
      const uint64_t target = item.offset + decoded.imm;
      if (!std::ranges::binary_search(items, target, {}, &Item::offset)) continue;
      Mark& mark = marks[target];
      if (mark.local_label.empty()) {
        mark.local_label = unique(fmt::format(".L{:x}", binary_.addresses[index] + target));
        mark.lines = mark.local_label + ":\n" + mark.lines;
      }
      item.target = mark.local_label;
    }

    auto next = marks.begin();  // Each mark is at the start of an item.
    for (const Item& item : items) {
      if (next != marks.end() && next->first == item.offset) text_ += (next++)->second.lines;
      if (item.is_instruction) {
        print_instruction(word_of(item), binary_.addresses[index] + item.offset, item.target);
      } else if (section.type != SHT_NOBITS) {
        print_data(std::string_view(section.bytes).substr(item.offset, item.size));
      } else if (item.size != 0) {
        line("\t.zero {}", item.size);
      }
    }
  }

  void print_instruction(uint32_t word, uint64_t address, std::string_view target) {
    const isa::Instruction* row = isa::decode(word).row;
    std::string text = isa::disassemble(word, target);
    const std::string remark = !row || is_spelt_exactly(*row, word)
                                   ? ""
                                   : "  " + std::exchange(text, fmt::format(".insn {:#x}", word));
    constexpr size_t column = 40;
    text.resize(std::max(text.size(), column), ' ');
    line("\t{} # {:x}: {:0{}x}{}", text, address, word, 2 * isa::length_of(word), remark);
  }

  void print_data(std::string_view bytes) {
    constexpr size_t least_run = 4, bytes_in_line = 16, text_in_line = 64;
    constexpr std::string_view digits = "0123456789abcdef";
    size_t loose = 0;  // bytes on the open line
    const auto flush = [&] {
      if (std::exchange(loose, 0) != 0) text_ += '\n';
    };
    for (size_t length = 0; !bytes.empty(); bytes.remove_prefix(length)) {
      const size_t zeros = std::min(bytes.find_first_not_of('\0'), bytes.size());
      const std::string_view start = bytes.substr(0, text_in_line);
      const size_t letters = std::ranges::find_if_not(start, is_plain_text) - start.begin();
      length = zeros >= 2 * least_run ? zeros : letters >= least_run ? letters : 1;
      if (length > 1 || loose == bytes_in_line) flush();
      if (length == 1) {
        text_ += loose++ == 0 ? "\t.byte 0x" : ", 0x";
        text_ += {digits[bytes[0] >> 4 & 15], digits[bytes[0] & 15]};
      }
      if (length > 1 && zeros != 0) line("\t.zero {}", length);
      if (length > 1 && zeros == 0) line("\t.ascii \"{}\"", bytes.substr(0, length));
    }
    flush();
  }

  const Binary& binary_;
  const Object& object_;
  std::vector<std::map<uint64_t, Mark>> marks_;  // by section and offset
  std::vector<std::string> names_;               // by symbol
  std::set<std::string> taken_, section_names_;
  std::unordered_map<std::string, size_t> repeats_;
  std::string text_;
};

}  // namespace

std::string disassemble(const Binary& binary) { return Printer(binary).print(); }

}  // namespace weft
