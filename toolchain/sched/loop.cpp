#include "loop.h"

#include <fmt/core.h>

#include <algorithm>

namespace weft::sched {
namespace {

using Flow = Node::Flow;

[[noreturn]] void refuse(unsigned line, std::string_view reason) {
  throw Refusal(fmt::format("line {} {}", line, reason));
}

// A backward jump may only lead to shared code, such as an epilogue.
bool is_cycle(const Program& program, Extent extent) {
  std::vector<bool> reached(extent.last - extent.first + 1);
  reached.front() = true;
  for (size_t i = extent.first; i < extent.last; ++i) {
    const Node& node = program.nodes[i];
    if (!reached[i - extent.first]) continue;
    if (node.falls_through() || node.flow == Flow::Unknown) reached[i + 1 - extent.first] = true;
    if (node.jumps() && node.target > i && node.target <= extent.last) {
      reached[*node.target - extent.first] = true;
    }
  }
  return reached.back();
}

void check_instruction(const Node& node) {
  const Instruction& i = node.instruction;
  const Op op = i->op;
  if (node.expanded) refuse(i.line, "comes from a macro, a repetition or an included file");
  if (node.flow == Flow::Call || op == Op::Ecall) refuse(i.line, "makes a call");
  if (node.flow == Flow::Unknown || op == Op::Jalr || op == Op::Wfi || op == Op::FenceI) {
    refuse(i.line, "may leave the loop or change its code");
  }
  if (i.kind() == Class::Csr && i.is_barrier() && i->imm == csr_vstart) {
    refuse(i.line, "uses vstart");
  }
  if (i.is_atomic() && !i->row->mnemonic.starts_with("amo")) refuse(i.line, "uses a reservation");
}

void check_text(const Source& source, const Code& code) {
  for (unsigned number = code.front().line; number <= code.back().line; ++number) {
    const Line& line = source[number];
    if (!line.plain)
      refuse(number, "has several statements, or a /* comment that is not its last part");
    const bool has_instruction = std::ranges::count(code, number, &Instruction::line) != 0;
    const bool is_location = line.code.starts_with(".loc\t") || line.code.starts_with(".loc ");
    if (!has_instruction && !line.code.empty() && !is_location) {
      refuse(number, "is a directive inside the loop");
    }
  }
}

// A branch by a count of bytes would miss its target once the loop has another size.
void check_crossing_branches(const Program& program, std::span<const size_t> by_distance,
                             Extent extent) {
  for (const size_t i : by_distance) {
    const Node& node = program.nodes[i];
    if (std::max(i, *node.target) >= extent.first && std::min(i, *node.target) <= extent.last) {
      refuse(node.instruction.line, "branches by a distance, not to a label");
    }
  }
}

Code preheader_of(const Program& program, Extent extent) {
  constexpr size_t longest = 32;
  Code code;
  for (size_t i = extent.first; i > 0 && code.size() < longest; --i) {
    const Node& node = program.nodes[i];
    const bool one_way_in = std::ranges::all_of(
        node.predecessors, [&](size_t from) { return from == i - 1 || from == extent.last; });
    const Node& previous = program.nodes[i - 1];
    if (!one_way_in || node.is_function || !previous.falls_through() ||
        previous.flow == Flow::Call) {
      break;
    }
    code.insert(code.begin(), previous.instruction);
  }
  return code;
}

}  // namespace

std::vector<Extent> innermost_loops(const Program& program) {
  std::vector<Extent> loops;
  for (size_t i = 0; i < program.nodes.size(); ++i) {
    const Node& node = program.nodes[i];
    if (!node.jumps() || !node.target || *node.target >= i) continue;
    const Extent extent{*node.target, i};
    if (program.nodes[extent.first].section != node.section) continue;
    if (!loops.empty() && loops.back().last >= extent.first) continue;
    if (is_cycle(program, extent)) loops.push_back(extent);
  }
  return loops;
}

std::vector<size_t> branches_by_distance(const Program& program, const Source& source) {
  std::vector<size_t> branches;
  for (size_t i = 0; i < program.nodes.size(); ++i) {
    const Node& node = program.nodes[i];
    if (node.target && node.instruction->op != Op::Jalr && !node.expanded &&
        branches_by_distance(source[node.instruction.line].code)) {
      branches.push_back(i);
    }
  }
  return branches;
}

Loop::Loop(const Program& program, const Source& source, std::span<const size_t> by_distance,
           Extent extent)
    : test(extent.last - extent.first) {
  const std::span nodes(&program.nodes[extent.first], test + 1);
  const Node& closing = nodes.back();
  if (nodes.size() > longest_body) {
    throw Refusal(fmt::format("it has more than {} instructions", longest_body));
  }
  std::ranges::for_each(nodes, check_instruction);
  for (const Node& node : nodes.first(test)) {
    const bool inside = node.target >= extent.first && node.target <= extent.last;
    if (node.flow == Flow::Jump || (node.jumps() && inside)) {
      refuse(node.instruction.line, "branches inside the loop");
    }
  }
  for (const Node& node : nodes) {
    const Instruction& i = node.instruction;
    if (&node != &closing && node.jumps()) {
      if (closing.flow == Flow::Branch || test + 1 != nodes.size()) {
        refuse(i.line, "is a second way out of the loop");
      }
      test = code.size();
    }
    if (!node.jumps() && (i.relocated || i->op == Op::Auipc)) {
      refuse(i.line, "takes an address from the linker or the pc: do that before the loop");
    }
    if (!code.empty()) {
      if (node.offset != (&node - 1)->end || i.line < code.back().line) {
        refuse(i.line, "follows data or padding inside the loop");
      }
      entered_midway |= node.predecessors.size() > 1 || node.is_function || node.address_taken;
    }
    code.push_back(i);
  }
  if (!code[test].is_conditional()) refuse(last_line(), "closes a loop that has no way out");
  if (entered_midway && !tests_last()) refuse(last_line(), "closes a loop with a second way in");
  check_text(source, code);
  check_crossing_branches(program, by_distance, extent);

  preheader = preheader_of(program, extent);
  live_at_head = nodes.front().live;
  if (tests_last()) live_at_exit = program.live_behind(closing);
}

Registers Loop::free_registers() const {
  // A debugger or an interrupt handler may rely on ra, sp, gp, tp and the frame pointer.
  const Registers reserved = register_range(0, 5).set(8).set(first_v).set(vector_config);
  return ~(live_at_head | live_at_exit | named_in(code) | reserved);
}

}  // namespace weft::sched
