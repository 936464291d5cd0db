#include "sw/debug/progress.h"

#include <fmt/format.h>

#include <utility>

#include "sw/debug/profile.h"
#include "sw/jobs/workers.h"
#include "weft/isa.h"

namespace weft::debug {

using namespace std::chrono_literals;

ProgressLine::ProgressLine(const Program& program) : program_(program), due_(began_ + 1s) {}

void ProgressLine::erase() {
  if (std::exchange(shown_, false)) std::fputs("\x1b[K", stderr);
}

// It goes on all the same: the loop may be meant, and a handler may yet end the program.
void ProgressLine::report_spin(const Progress& progress) {
  if (told_of_spin_ || Clock::now() < began_ + 1s) return;
  const isa::Decoded decoded = isa::decode(program_.instruction_at(progress.pc));
  if (decoded.op != isa::Op::Jal || decoded.imm != 0) return;
  told_of_spin_ = true;
  erase();
  fmt::print(stderr,
             "weft: the program is in an endless loop at pc {}\n"
             "note: Ctrl-C ends it, and --max-cycles sets a limit\n",
             program_.describe(progress.pc));
}

void ProgressLine::update(const Progress& progress) {
  if (progress.stopped) return erase();
  report_spin(progress);
  if (Clock::now() < due_ || !jobs::shows_status()) return;
  due_ = Clock::now() + 200ms;
  const std::chrono::duration<double> elapsed = Clock::now() - began_;
  const auto function = program_.function_at(progress.pc);
  // Saves the cursor and stops the line from wrapping, and afterwards undoes both.
  fmt::print(stderr, "\0337\x1b[?7l[{} cycles, {:.0f} s{}]\x1b[K\x1b[?7h\0338",
             count_text(progress.cycles), elapsed.count(),
             function ? ", in " + printable(function->first) : "");
  shown_ = true;
}

}  // namespace weft::debug
