#include "call_frame.h"

#include <cstring>

namespace weft {
namespace {

uint64_t stack_pointer(uint64_t stack_top, size_t words) {
  return (stack_top - words * sizeof(uint64_t)) & ~uint64_t{15};
}

}  // namespace

CallFrame CallFrame::for_function(uint64_t pc, uint64_t stack_top,
                                  std::span<const Argument> arguments) {
  CallFrame frame;
  int next_x = A0;
  int next_f = A0;
  for (const Argument& argument : arguments) {
    if (argument.is_fp && next_f <= A7) {
      frame.registers.f[next_f++] = argument.bits;
    } else if (next_x <= A7) {
      frame.registers.x[next_x++] = argument.bits;
    } else {
      frame.stack.push_back(argument.bits);
    }
  }
  frame.registers.pc = pc;
  frame.registers.x[Sp] = stack_pointer(stack_top, frame.stack.size());
  return frame;
}

CallFrame CallFrame::for_process(uint64_t pc, uint64_t stack_top,
                                 const std::vector<std::string>& argv) {
  // argc and argv, then zeros that end argv, the environment and the auxiliary vector.
  const size_t pointer_words = 1 + argv.size() + 4;
  CallFrame frame{.stack = std::vector<uint64_t>(pointer_words)};
  frame.stack[0] = argv.size();
  for (size_t i = 0; i < argv.size(); ++i) {
    const size_t place = frame.stack.size();
    frame.stack[1 + i] = place * sizeof(uint64_t);
    frame.stack.resize(place + argv[i].size() / sizeof(uint64_t) + 1);
    std::memcpy(&frame.stack[place], argv[i].data(), argv[i].size());
  }
  const uint64_t sp = stack_pointer(stack_top, frame.stack.size());
  for (size_t i = 0; i < argv.size(); ++i) frame.stack[1 + i] += sp;
  frame.registers.pc = pc;
  frame.registers.x[Sp] = sp;
  return frame;
}

}  // namespace weft
