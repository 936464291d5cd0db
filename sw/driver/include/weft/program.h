// An executable for the device, read from an ELF file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weft/object.h"

namespace weft {

class Program {
 public:
  struct Segment {
    uint64_t address;
    uint64_t size;                    // in memory: zeros follow the data
    std::span<const std::byte> data;  // in the image, which copies of the program share
  };

  struct Symbol {
    uint64_t address;
    uint64_t size;
    bool is_code;
    bool is_global;
    uint64_t section_end;
  };

  // Throws Error unless the file is a static RV64 executable linked for the device's memory.
  // `name` is its argv[0], and what messages call it.
  Program(const std::filesystem::path& file, std::string name);
  explicit Program(const std::filesystem::path& file) : Program(file, file) {}

  // Links what the assembler made. Throws AssemblyError unless it is self-contained.
  explicit Program(const Object& object);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] uint64_t entry() const { return entry_; }
  [[nodiscard]] uint64_t end() const { return end_; }
  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
  [[nodiscard]] std::string_view image() const { return *image_; }  // the ELF file

  // The words of HTIF. A program that has `tohost` runs bare.
  [[nodiscard]] std::optional<uint64_t> tohost() const { return tohost_; }
  [[nodiscard]] std::optional<uint64_t> fromhost() const { return fromhost_; }

  // The address of a global symbol.
  [[nodiscard]] std::optional<uint64_t> find(std::string_view name) const;

  // The same for a function that must exist.
  [[nodiscard]] uint64_t function(std::string_view name) const;

  // Local functions count too.
  [[nodiscard]] std::optional<uint64_t> find_code(std::string_view name) const;

  // The function around an address: its name and start. In assembly without sizes, a label will do.
  [[nodiscard]] std::optional<std::pair<std::string, uint64_t>> function_at(uint64_t address) const;

  // As the file has it, or 0 outside the file.
  [[nodiscard]] uint32_t instruction_at(uint64_t address) const;

  // "0x80000010 (main+0x10)", or the bare address outside any function.
  [[nodiscard]] std::string describe(uint64_t address) const;

  // The same with the variable around it.
  [[nodiscard]] std::string describe_data(uint64_t address) const;

  // Local variables count too.
  [[nodiscard]] std::optional<uint64_t> find_any(std::string_view name) const;

 private:
  void read(std::string image);
  // A global one if there is any, or null.
  [[nodiscard]] const Symbol* find_symbol(std::string_view name) const;
  [[nodiscard]] std::optional<uint64_t> find_word(std::string_view name) const;

  std::string name_;
  std::shared_ptr<const std::string> image_;
  uint64_t entry_ = 0;
  uint64_t end_ = 0;
  std::optional<uint64_t> tohost_, fromhost_;
  std::vector<Segment> segments_;
  std::multimap<std::string, Symbol, std::less<>> symbols_;
  std::map<uint64_t, std::pair<std::string, uint64_t>> functions_;  // by start: name and end
};

}  // namespace weft
