// `weft cc` on C++, Fortran and mixtures.
#include "folder.h"

namespace weft::test {
namespace {

std::string sample(const std::string& name) {
  return source_folder / "testbench/cc/programs" / name;
}

std::string module_with(const std::string& value) {
  return "module constants\n integer, parameter :: base = " + value + "\nend module\n";
}

constexpr std::string_view uses_module = "use constants\nstop base, quiet=.true.\nend\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(languages, InEmptyFolder)

BOOST_AUTO_TEST_CASE(freestanding_cxx) {
  for (const char* level : {"-O0", "-O2"}) {
    succeed({"cc", level, sample("freestanding.cpp")});
    BOOST_TEST(succeed({"run", "--target", "iss", "a.out"}) ==
               "+global +local 4 ~Shape 1 2 3 5 0 0 -local -global ");
  }
}

BOOST_AUTO_TEST_CASE(strings_and_containers) {
  BOOST_TEST(succeed({"run", "--target", "iss", sample("containers.cpp")}) ==
             "<a string too long to lie in its object -1 1.500000 | 42 2 -0.25 | 211 70 2 | 2 gone "
             "1 | 3 1 | thread ends");
}

BOOST_AUTO_TEST_CASE(streams_are_said_to_be_missing) {
  write("HELLO.CPP", "#include <iostream>\nint main() { std::cout << 1; }\n");
  fail({"run", "HELLO.CPP"}, 125, {"Weft has no <iostream>"});
}

BOOST_AUTO_TEST_CASE(numerical_fortran) {
  succeed({"cc", sample("numerics.f90"), "-o", "numerics.elf"});
  for (const Words& command : {on_iss, on_qemu}) {
    const Outcome outcome = execute(command + Words{"numerics.elf"});
    BOOST_TEST(outcome.err == "STOP all hold\n");
  }
  BOOST_TEST(listing() == "numerics.elf ");
}

BOOST_AUTO_TEST_CASE(a_fortran_frame_cannot_step_over_the_guard) {
  for (const std::string size : {"n", "470000"}) {
    write("frame.f90", R"(module m
      real(8), volatile :: kept(100000) = 0
    contains
      recursive subroutine touch(n)
        real(8), volatile :: a()" +
                           size + R"()
        a(1 + int(kept(1))) = n
      end
    end
    use m
    call touch(470000)
    if (kept(1) /= 0) stop 1
    end)");
    fail({"run", "--target", "iss", "frame.f90"}, 125, {"the stack overflowed"});
  }
}

BOOST_AUTO_TEST_CASE(internal_procedures_as_arguments) {
  write("apply.f90", "integer function apply(f)\ninteger, external :: f\napply = f()\nend\n");
  write("main.f90", R"(integer function first(n)
      integer, external :: apply
      first = apply(inner)
    contains
      integer function inner()
        inner = n + 1
      end
    end
    integer, external :: first
    stop first(2) * first(6), quiet=.true.
    end)");
  succeed({"cc", "main.f90", "apply.f90"});
  for (const Words& command : {on_iss, on_qemu, Words{weft_command, "run", "--target", "model"}}) {
    BOOST_TEST(execute(command + Words{"a.out"}).exit_code == 21);
  }
}

BOOST_AUTO_TEST_CASE(a_type_that_is_more_than_its_bytes_is_refused_at_run_time) {
  write("class.f90", R"(type base
      real :: x
    end type
    type, extends(base) :: more
      real :: y
    end type
    class(base), allocatable :: a
    allocate (a, source=more(1, 2))
    end)");
  fail({"run", "--target", "iss", "class.f90"}, 134, {"this use of a derived type needs"});
}

BOOST_AUTO_TEST_CASE(fortran_as_people_save_it) {
  write("windows.f90", "\xef\xbb\xbf! seven\r\nstop 7\r\nend");
  fail({"run", "--target", "iss", "windows.f90"}, 7, {"STOP 7"});
  write("mac.f90", "! seven\rstop 7\rend\r");
  fail({"cc", "mac.f90"}, 1, {"mac.f90: error: its lines end in CR alone"});
  write("wide.f90", std::string_view("\xff\xfe"
                                     "e\0n\0d\0",
                                     8));
  fail({"cc", "wide.f90"}, 1, {"wide.f90: error: it is in UTF-16"});
}

BOOST_AUTO_TEST_CASE(unoptimized_fortran_has_its_intrinsics) {
  write("sum.f90", "integer, volatile :: k(3) = 2\nstop sum(k)\nend\n");
  fail({"cc", "-O0", "-g", "sum.f90", "-o", "sum.elf"}, 0, {"compiled with -O1"});
  BOOST_TEST(execute(on_iss + Words{"sum.elf"}).exit_code == 6);
}

BOOST_AUTO_TEST_CASE(four_languages_in_one_command) {
  std::filesystem::create_directory("include");
  write("include/ten.inc", "      K = 10\n");
  write("constants.f90", module_with("100"));
  write("free.F90", "integer function free_form()\nuse constants\nfree_form = base * TIMES\nend\n");
  write("fixed.for",
        "C a comment\n      INTEGER FUNCTION FIXED()\n      INCLUDE 'ten.inc'\n"
        "      FIXED = K\n     &  + 10\n      END\n");
  write("four.S", ".globl four\nfour: li a0, 2 * TIMES\nret\n");
  write("part.cpp", "extern \"C\" int thousand() { return *new int(1000); }\n");
  write("main.c", R"(#include <stdio.h>
    int free_form_(void), fixed_(void), four(void), thousand(void);
    int main(void) { printf("%d\n", thousand() + free_form_() + fixed_() + four()); })");
  const std::string sources = listing();
  succeed({"cc", "-Wall", "-fno-math-errno", "-fimplicit-none-ext", "-D", "TIMES=2", "-Iinclude",
           "main.c", "constants.f90", "free.F90", "fixed.for", "four.S", "part.cpp", "-o", "z"});
  BOOST_TEST(listing() == sources + "z ");
  BOOST_TEST(execute(on_iss + Words{"z"}).out == "1224\n");
}

BOOST_AUTO_TEST_CASE(a_lone_assembly_file_goes_to_our_assembler) {
  write("alone.s", ".globl main\nmain: li a0, 5\nret\n");
  BOOST_TEST(execute(on_iss + Words{"alone.s"}).exit_code == 5);
  write("library.s", ".globl main\nmain: lla a0, text\ntail puts\n.data\ntext: .asciz \"hi\"\n");
  BOOST_TEST(execute(on_iss + Words{"library.s"}).out == "hi\n");
  write("wrong.s", "vadd.vi v4, v8, 20\n");
  fail({"run", "wrong.s"}, 125, {"wrong.s:1:", "(-16 to 15)", "did not compile"});
  BOOST_TEST(listing() == "alone.s library.s wrong.s ");
}

BOOST_AUTO_TEST_CASE(fortran_in_steps) {
  write("a.f90", module_with("7"));
  write("b.f08", uses_module);
  succeed({"cc", "-c", "a.f90"});
  succeed({"cc", "-S", "-g", "b.f08"});
  succeed({"cc", "a.o", "b.s"});
  BOOST_TEST(listing() == "a.f90 a.o a.out b.f08 b.s constants.mod ");
  BOOST_TEST(execute(on_iss + Words{"a.out"}).exit_code == 7);
  BOOST_TEST(contains(succeed({"cc", "-S", "b.f08", "-o", "-"}), "_QQmain:"));

  // The module that the first step left must not hide a newer one.
  write("a.f90", module_with("8"));
  succeed({"cc", "a.f90", "b.f08"});
  BOOST_TEST(execute(on_iss + Words{"a.out"}).exit_code == 8);

  std::filesystem::create_directory("modules");
  succeed({"cc", "-c", "-Jmodules", "a.f90", "-o", "modules/a.o"});
  BOOST_TEST(listing("modules") == "a.o constants.mod ");
}

BOOST_AUTO_TEST_CASE(fortran_that_needs_the_runtime_is_refused) {
  write("io.f90", R"(subroutine io(x)
  print *, x
  read (5, *) x
  open (7, file='data')
  call random_number(x)
end)");
  fail({"cc", "-c", "io.f90"}, 1,
       {"io.f90:2: error: PRINT or WRITE needs flang's I/O runtime, which Weft does not have\n"
        "    2 |   print *, x\n",
        "io.f90:3: error: READ needs", "io.f90:4: error: OPEN needs",
        "io.f90:5: error: this use of RANDOM_NUMBER needs"});
  BOOST_TEST(execute({weft_command, "cc", "-g", "io.f90"}).err.starts_with("io.f90:2: error"));
  BOOST_TEST(listing() == "io.f90 ");

  // On a host whose types are the device's, this module works.
  write("ieee.f90", "use ieee_arithmetic\nend\n");
  const Outcome outcome = execute({weft_command, "cc", "ieee.f90"});
  BOOST_TEST((outcome.exit_code == 0 ||
              outcome.err.starts_with("ieee.f90: error: the module IEEE_ARITHMETIC is not")));
}

BOOST_AUTO_TEST_CASE(mistakes_on_the_command_line) {
  write("a.f90", "end\n");
  fail({"cc", "a.f90", "-o", "./a.f90"}, 125, {"would overwrite the input a.f90"});
  fail({"cc", "-o", "a.f90", "program"}, 125, {"would overwrite the source a.f90"});
  fail({"cc", "-c", "a.f90", "b.c", "-o", "a.o"}, 125, {"-o takes one source only"});
  fail({"cc", "a.f90", "-fno-such-thing"}, 1, {"-fno-such-thing"});
  fail({"cc", "missing.f"}, 1, {"missing.f"});
  fail({"cc", "a.f90", "-o"}, 125, {"-o needs a value"});
  const Outcome outcome = execute({"env", "WEFT_FLANG=/no/flang", weft_command, "cc", "a.f90"});
  BOOST_TEST(contains(outcome.err, "install the package flang-"));
  BOOST_TEST(listing() == "a.f90 ");
  BOOST_TEST(read_file("a.f90") == "end\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
