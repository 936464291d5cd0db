#include "weft/program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>

#include "weft/config.h"
#include "weft/errors.h"
#include "weft/isa.h"
#include "weft/process.h"
#include "weft/source_map.h"

namespace weft {
namespace {

using ElfFile = std::unique_ptr<Elf, int (*)(Elf*)>;

// No configuration has memory above this, and sums of addresses below it cannot overflow.
constexpr uint64_t address_limit = uint64_t{1} << 48;

constexpr size_t most_file_bytes = size_t{1} << 30;

std::span<const std::byte> slice(Elf* elf, uint64_t offset, uint64_t length) {
  size_t size = 0;
  const auto* file = reinterpret_cast<const std::byte*>(elf_rawfile(elf, &size));
  if (offset > size || length > size - offset) {
    throw Error(fmt::format("the file is truncated: it ends after {} bytes", size));
  }
  return {file + offset, length};
}

GElf_Ehdr read_header(Elf* elf) {
  GElf_Ehdr header{};
  if (gelf_getehdr(elf, &header) == nullptr) {
    throw Error("not a RISC-V program: the file has no whole ELF header");
  }
  if (header.e_machine != EM_RISCV || header.e_ident[EI_DATA] != ELFDATA2LSB) {
    throw Error("not a RISC-V program: it is for another processor; build it with 'weft cc'");
  }
  if (header.e_ident[EI_CLASS] != ELFCLASS64) {
    throw Error("a 32-bit RISC-V program, but the device is 64-bit; build it with 'weft cc'");
  }
  if (header.e_type != ET_EXEC) {
    throw Error("an object file or a shared one, not a static executable; link it with 'weft cc'");
  }
  slice(elf, header.e_phoff, uint64_t{header.e_phnum} * sizeof(Elf64_Phdr));
  slice(elf, header.e_shoff, uint64_t{header.e_shnum} * sizeof(Elf64_Shdr));
  return header;
}

std::vector<Program::Segment> read_segments(Elf* elf, int count) {
  std::vector<Program::Segment> segments;
  for (int i = 0; i < count; ++i) {
    GElf_Phdr header{};
    if (gelf_getphdr(elf, i, &header) == nullptr) throw Error(elf_errmsg(-1));
    if (header.p_type != PT_LOAD || header.p_memsz == 0) continue;
    if (header.p_vaddr < memory_base || header.p_vaddr > address_limit) {
      throw Error(fmt::format("linked at {:#x}, but memory starts at {:#x}; link it with 'weft cc'",
                              header.p_vaddr, memory_base));
    }
    if (header.p_filesz > header.p_memsz || header.p_memsz > address_limit) {
      throw Error(fmt::format("the file is damaged: segment {} has an impossible size", i));
    }
    segments.push_back(
        {header.p_vaddr, header.p_memsz, slice(elf, header.p_offset, header.p_filesz)});
  }
  return segments;
}

auto read_symbols(Elf* elf) {
  std::multimap<std::string, Program::Symbol, std::less<>> symbols;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr table{};
    if (gelf_getshdr(section, &table) == nullptr || table.sh_type != SHT_SYMTAB) continue;
    Elf_Data* data = elf_getdata(section, nullptr);
    GElf_Sym symbol{};
    for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
      const char* name = elf_strptr(elf, table.sh_link, symbol.st_name);
      if (name == nullptr || symbol.st_shndx == SHN_UNDEF) continue;
      GElf_Shdr home{};  // A label in assembly has no type, so its section tells what it is.
      gelf_getshdr(elf_getscn(elf, symbol.st_shndx), &home);
      symbols.emplace(
          name,
          Program::Symbol{symbol.st_value, symbol.st_size, (home.sh_flags & SHF_EXECINSTR) != 0,
                          GELF_ST_BIND(symbol.st_info) != STB_LOCAL, home.sh_addr + home.sh_size});
    }
  }
  return symbols;
}

// Symbols with a size go first, then global labels, then local ones that none of those covers.
auto find_functions(const std::multimap<std::string, Program::Symbol, std::less<>>& symbols) {
  std::map<uint64_t, std::pair<std::string, uint64_t>> functions;
  for (int rank = 0; rank < 3; ++rank) {
    auto found = functions;
    for (const auto& [name, symbol] : symbols) {
      if (!symbol.is_code || name.empty() || name.starts_with('$') || name.starts_with(".L") ||
          rank != (symbol.size != 0   ? 0
                   : symbol.is_global ? 1
                                      : 2)) {
        continue;
      }
      const auto next = functions.upper_bound(symbol.address);
      if (next != functions.begin() && symbol.address < std::prev(next)->second.second) continue;
      found.try_emplace(symbol.address, name,
                        symbol.size != 0 ? symbol.address + symbol.size : symbol.section_end);
    }
    functions = std::move(found);
  }
  return functions;
}

}  // namespace

Program::Program(const std::filesystem::path& file, std::string name) : name_(std::move(name)) {
  try {
    const FileDescriptor fd(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (fd.get() < 0) throw Error(std::strerror(errno));
    if (!std::filesystem::is_regular_file(file)) throw Error("not a regular file");
    elf_version(EV_CURRENT);
    const ElfFile elf(elf_begin(fd.get(), ELF_C_READ_MMAP, nullptr), elf_end);
    read_header(elf.get());  // before a large file of another kind is copied
    size_t size = 0;
    const char* bytes = elf_rawfile(elf.get(), &size);
    if (size > most_file_bytes) {
      throw Error(
          fmt::format("the file is too big: it has {} bytes, and the limit is 1 GiB", size));
    }
    read({bytes, size});
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", name_, error.what()));
  }
}

Program::Program(const Object& object) : name_(object.name) { read(object.executable()); }

void Program::read(std::string image) {
  const auto bytes = std::make_shared<std::string>(std::move(image));
  image_ = bytes;
  elf_version(EV_CURRENT);
  const ElfFile file(elf_memory(bytes->data(), bytes->size()), elf_end);
  Elf* const elf = file.get();
  const GElf_Ehdr header = read_header(elf);
  entry_ = header.e_entry;
  segments_ = read_segments(elf, header.e_phnum);
  symbols_ = read_symbols(elf);
  functions_ = find_functions(symbols_);
  for (const Segment& segment : segments_) end_ = std::max(end_, segment.address + segment.size);
  if (entry_ < memory_base || entry_ >= end_) {
    throw Error(fmt::format("the entry point {:#x} is outside the program", entry_));
  }
  tohost_ = find_word("tohost");
  if (tohost_) fromhost_ = find_word("fromhost");
}

const Program::Symbol* Program::find_symbol(std::string_view name) const {
  const auto [first, end] = symbols_.equal_range(name);
  if (first == end) return nullptr;
  const auto global =
      std::find_if(first, end, [](const auto& entry) { return entry.second.is_global; });
  return &(global != end ? global : first)->second;
}

std::optional<uint64_t> Program::find(std::string_view name) const {
  const Symbol* symbol = find_symbol(name);
  return symbol != nullptr && symbol->is_global ? std::optional(symbol->address) : std::nullopt;
}

std::optional<uint64_t> Program::find_any(std::string_view name) const {
  const Symbol* symbol = find_symbol(name);
  return symbol != nullptr ? std::optional(symbol->address) : std::nullopt;
}

std::optional<uint64_t> Program::find_code(std::string_view name) const {
  const Symbol* symbol = find_symbol(name);
  return symbol != nullptr && symbol->is_code ? std::optional(symbol->address) : std::nullopt;
}

// Local symbols count, as they do for other simulators.
std::optional<uint64_t> Program::find_word(std::string_view name) const {
  const std::optional<uint64_t> address = find_any(name);
  if (address && (*address % sizeof(uint64_t) != 0 || *address < memory_base || *address >= end_)) {
    throw Error(fmt::format("'{}' is at {:#x}, but must be an aligned 64-bit word of the program",
                            name, *address));
  }
  return address;
}

uint64_t Program::function(std::string_view name) const {
  const Symbol* symbol = find_symbol(name);
  if (symbol == nullptr || !symbol->is_global || !symbol->is_code) {
    throw Error(fmt::format("{} has no global function '{}'", name_, name));
  }
  return symbol->address;
}

std::optional<std::pair<std::string, uint64_t>> Program::function_at(uint64_t address) const {
  const auto next = functions_.upper_bound(address);
  if (next == functions_.begin()) return std::nullopt;
  const auto& [start, function] = *std::prev(next);
  if (address >= function.second) return std::nullopt;
  return std::pair(function.first, start);
}

uint32_t Program::instruction_at(uint64_t address) const {
  uint32_t bits = 0;
  for (const Segment& segment : segments_) {
    const uint64_t offset = address - segment.address;
    if (offset >= segment.data.size()) continue;
    std::memcpy(&bits, &segment.data[offset], std::min(sizeof bits, segment.data.size() - offset));
  }
  return isa::trim(bits);
}

std::string Program::describe_data(uint64_t address) const {
  for (const auto& [name, symbol] : symbols_) {
    const uint64_t offset = address - symbol.address;
    if (offset >= symbol.size) continue;
    return offset == 0 ? fmt::format("{:#x} ({})", address, printable(name))
                       : fmt::format("{:#x} ({}+{:#x})", address, printable(name), offset);
  }
  return fmt::format("{:#x}", address);
}

std::string Program::describe(uint64_t address) const {
  const auto function = function_at(address);
  if (!function) return fmt::format("{:#x}", address);
  return fmt::format("{:#x} ({}+{:#x})", address, printable(function->first),
                     address - function->second);
}

}  // namespace weft
