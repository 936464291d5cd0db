// The instruction table, the decoder and the disassembler against llvm-mc.
#include <fmt/core.h>

#include <map>
#include <random>
#include <sstream>

#include "testbench/host/support.h"
#include "weft/isa.h"

namespace weft::test {
namespace {

using isa::Kind;

struct Listed {
  std::string mnemonic;
  uint32_t word;
};

// The instructions that llvm-mc prints.
std::vector<Listed> llvm_mc(const Words& options, const std::string& input) {
  const Words command{LLVM_MC, "-triple=riscv64", "-show-encoding", "-M", "no-aliases"};
  const Outcome outcome = execute(command + options, input);
  BOOST_REQUIRE_MESSAGE(!contains(outcome.err, "error:"), outcome.err.substr(0, 1000));
  std::vector<Listed> listing;
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) {
    const size_t list = line.find("encoding: [");
    if (list == std::string::npos) continue;
    Listed& listed = listing.emplace_back();
    std::istringstream(line) >> listed.mnemonic;
    for (size_t at = line.rfind("0x"); at > list && at != std::string::npos;
         at = line.rfind("0x", at - 1)) {
      listed.word = listed.word << 8 | std::stoul(line.substr(at, 4), nullptr, 16);
    }
  }
  return listing;
}

// With operands that an assembler accepts: no hint, and vector groups apart from each other and v0.
uint32_t sample(const isa::Instruction& row, std::mt19937& random) {
  while (true) {
    uint32_t word = row.match;
    bool acceptable = true;
    uint32_t vector_group = random();
    const bool whole =
        row.stem == isa::Stem::Vlr || row.stem == isa::Stem::Vsr || row.stem == isa::Stem::Vmvr;
    for (const isa::Operand* operand : row.operands()) {
      auto value = static_cast<int32_t>(random());
      if (operand->kind == Kind::V)
        value = 8 * (1 + (vector_group = vector_group % 3 + 1) % 3) + (whole ? 0 : value & 7);
      if (operand->kind == Kind::Vtype) value &= 0xdf;
      word |= operand->encode(value);
      value = operand->extract(word);
      if (operand->kind == Kind::Rounding) acceptable &= value != 5 && value != 6;
      if (isa::length_of(word) == 2) acceptable &= value != 0;
    }
    if (acceptable && isa::decode(word).row == &row) return word;
  }
}

void check_assembly(unsigned length, const std::string& extensions) {
  std::mt19937 random(length);
  std::vector<uint32_t> words;
  std::string source;
  for (const isa::Instruction& row : isa::instructions()) {
    for (int i = 0; i < 24 && isa::length_of(row.match) == length; ++i) {
      words.push_back(sample(row, random));
      std::string text = isa::disassemble(words.back());
      // As a bare number, a branch's offset is encoded at once, and not left to the linker.
      if (const size_t dot = text.find(" ."); dot != std::string::npos) text.erase(dot + 1, 1);
      source += text + '\n';
    }
  }
  const std::vector<Listed> listing = llvm_mc({"-mattr=" + extensions}, source);
  BOOST_REQUIRE_EQUAL(listing.size(), words.size());
  for (size_t i = 0; i < words.size(); ++i) {
    BOOST_REQUIRE_MESSAGE(listing[i].word == words[i],
                          fmt::format("{} is {:#x}, but for llvm-mc {:#x}",
                                      isa::disassemble(words[i]), words[i], listing[i].word));
  }
}

void check_decoding(const std::vector<uint32_t>& words) {
  std::string input;
  for (const uint32_t word : words) {
    for (unsigned i = 0; i < isa::length_of(word); ++i)
      input += fmt::format("{} ", word >> 8 * i & 0xff);
    input += '\n';
  }
  std::map<uint32_t, std::string> theirs;
  for (const Listed& listed : llvm_mc({"-mattr=+m,+a,+f,+d,+c,+v", "--disassemble"}, input)) {
    theirs[listed.word] = listed.mnemonic;
  }
  for (const uint32_t word : words) {
    const std::string text = isa::disassemble(word);
    std::string ours = isa::decode(word).row ? text.substr(0, text.find(' ')) : "";
    // LLVM has other names for some hints, and one for the word of zeros.
    if (ours == "c.addi" && theirs[word] == "c.nop") continue;
    if (word == 0 || theirs[word] == ours + "64") continue;
    BOOST_REQUIRE_MESSAGE(ours == theirs[word], fmt::format("{:#x} is '{}', but for llvm-mc '{}'",
                                                            word, text, theirs[word]));
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(table)

BOOST_AUTO_TEST_CASE(llvm_assembles_our_text_to_our_bits) {
  check_assembly(4, "+m,+a,+f,+d,+v");
  check_assembly(2, "+f,+d,+c");
}

BOOST_AUTO_TEST_CASE(every_halfword_has_the_mnemonic_that_llvm_gives) {
  std::vector<uint32_t> words;
  for (uint32_t word = 0; word < 1 << 16; ++word) {
    if (isa::length_of(word) == 2) words.push_back(word);
  }
  check_decoding(words);
}

BOOST_AUTO_TEST_CASE(every_vector_encoding_has_the_mnemonic_that_llvm_gives) {
  std::vector<uint32_t> words;
  for (uint32_t top = 0; top < 128; ++top) {
    for (uint32_t funct3 = 0; funct3 < 8; ++funct3) {
      const uint32_t fields = top << 25 | funct3 << 12 | 8 << 7;
      for (uint32_t minor = 0; minor < 32; ++minor) {
        for (const uint32_t vs2 : {0, 16}) words.push_back(fields | vs2 << 20 | minor << 15 | 0x57);
        for (const uint32_t opcode : {0x07, 0x27}) words.push_back(fields | minor << 20 | opcode);
      }
    }
  }
  check_decoding(words);
}

BOOST_AUTO_TEST_CASE(text_for_messages) {
  BOOST_TEST(isa::disassemble(0xfeb50ee3, 0x80000010) == "beq a0, a1, 0x8000000c");
  BOOST_TEST(isa::disassemble(0x0d95f557) == "vsetvli a0, a1, e64, m2, ta, ma");
  BOOST_TEST(isa::disassemble(0xb0855257) == "vfmacc.vf v4, fa0, v8, v0.t");
  BOOST_TEST(isa::disassemble(0x12340000) == ".2byte 0x0");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
