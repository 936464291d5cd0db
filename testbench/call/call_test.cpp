// `weft call`, from files to files.
#include <cmath>
#include <cstring>
#include <random>

#include "sw/call/npy.h"
#include "sw/call/number.h"
#include "testbench/cc/folder.h"

namespace weft::test {
namespace {

using call::Array;
using call::Order;
using call::Shape;
using Numbers = std::vector<double>;

template <typename T = double>
void save(const std::string& file, const Shape& shape, const std::vector<T>& values,
          Order order = Order::C) {
  const Array array{{std::is_integral_v<T> ? 'i' : 'f', sizeof(T)},
                    shape,
                    order,
                    {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
  InEmptyFolder::write(file, npy_header(array) + array.data);
}

// In C order.
template <typename T = double>
std::vector<T> load(const std::string& file, const Shape& shape) {
  Array array = call::read_npy(file, 1 << 20);
  reorder(array, Order::C);
  BOOST_TEST(array.shape == shape);
  BOOST_REQUIRE(array.type.bytes == sizeof(T));
  std::vector<T> values(array.data.size() / sizeof(T));
  std::memcpy(values.data(), array.data.data(), array.data.size());
  return values;
}

uint64_t number_after(const std::string& text, const std::string& label) {
  return std::stoull(text.substr(text.find(label) + label.size()));
}

Words call_of(const Words& arguments) { return Words{"call", "--target", "iss"} + arguments; }

struct Kernels : InEmptyFolder {
  Kernels() {
    save("x.npy", {3}, {1, 2, 3});
    save("y.npy", {3}, {10, 20, 30});
    save("m.npy", {2, 3}, {1, 2, 3, 4, 5, 6});
  }

  static std::string run(const Words& arguments) {
    const std::string out = succeed(call_of(arguments));
    return out.substr(0, out.rfind("cycles: "));
  }

  static void refused(const Words& arguments, const Words& causes, int exit_code = 125) {
    fail(call_of(arguments), exit_code, causes);
  }
};

constexpr std::string_view axpy = R"(
  void axpy(int n, double a, const double* x, double* y) {
    for (int i = 0; i < n; i++) y[i] += a * x[i];
  })";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(call, Kernels)

// The command of docs/calling.md, on matrices that are not square.
BOOST_AUTO_TEST_CASE(a_fortran_matrix_product_runs_vectorized_on_the_rtl) {
  constexpr size_t m = 64, l = 12, n = 5;
  std::mt19937 random(1);
  Numbers a(m * l), b(l * n), c(m * n);
  for (Numbers* matrix : {&a, &b}) {
    for (double& element : *matrix) element = std::uniform_real_distribution(-1.0, 1.0)(random);
  }
  for (size_t i = 0; i < m * n; ++i) {
    for (size_t k = 0; k < l; ++k) c[i] = std::fma(a[i / n * l + k], b[k * n + i % n], c[i]);
  }
  save("A.npy", {m, l}, a);
  save("B.npy", {l, n}, b);
  const Outcome outcome =
      execute({weft_command, "call", source_folder / "sw/examples/fortran/matmul.f90", "--in",
               "A.npy", "--in", "B.npy", "--out", "C.npy", "--check", "--stats", "s.json"});
  BOOST_TEST_REQUIRE(outcome.exit_code == 0, outcome.err);
  BOOST_TEST(load("C.npy", {m, n}) == c);
  const uint64_t cycles = number_after(outcome.out, "cycles: ");
  BOOST_TEST(cycles == number_after(read_file("s.json"), "\"cycles\": "));
  BOOST_TEST(cycles < m * l * n);  // Scalar code cannot do a multiply-add a cycle.
}

BOOST_AUTO_TEST_CASE(c_with_numbers_and_arrays_in_order) {
  write("axpy.c", axpy);
  BOOST_TEST(run({"axpy.c", "3", "-2", "--in", "x.npy", "--inout", "y.npy:z.npy"}) ==
             "z.npy: (3,) float64\n");
  BOOST_TEST(load("z.npy", {3}) == Numbers({8, 16, 24}));
  run({"axpy.c", "--arg", "2", "--arg", "-.5", "--in", "x.npy", "--inout", "y.npy"});
  BOOST_TEST(load("y.npy", {3}) == Numbers({9.5, 19, 30}));

  // An output is like the first input, and a C function sees rows whatever the file's order.
  save("f.npy", {2, 3}, {1, 4, 2, 5, 3, 6}, Order::Fortran);
  run({"axpy.c", "4", "1", "--in", "f.npy", "--out", "z.npy"});
  BOOST_TEST(load("z.npy", {2, 3}) == Numbers({1, 2, 3, 4, 0, 0}));
  BOOST_TEST(listing() == "axpy.c f.npy m.npy x.npy y.npy z.npy ");
}

BOOST_AUTO_TEST_CASE(cxx_and_every_kind_of_value) {
  write("k.cpp", R"(
    static const int* const offset = new int(100);
    namespace blas {
    float mix(signed char a, float b, const double* x, unsigned c, _Complex double z, bool d,
              short* out, long& count) {
      out[1] = a, count += c;
      return *offset + b + x[2] + __imag__ z + d;
    } }
    long twice(long k) { return 2 * k; }
    double twice(double k) { return 2 * k; })");
  succeed({"cc", "-g", "k.cpp", "-o", "k.elf"});
  BOOST_TEST(run({"k.elf", "--function", "mix", "-7", "0.5", "--in", "x.npy", "4000000000", "1+20j",
                  "true", "--out", "o.npy:2", "1"}) ==
             "count: 4000000001\no.npy: (2,) int16\nresult: 124.5\n");
  BOOST_TEST(load<int16_t>("o.npy", {2}) == std::vector<int16_t>({0, -7}));
  BOOST_TEST(run({"k.elf", "--function", "twice(long)", "-4"}) == "result: -8\n");
  refused({"k.elf"}, {"choose one with --function", "blas::mix(", "twice(long), twice(double)"});
  refused({"k.elf", "--function", "thrice"}, {"no global function 'thrice', only"});
}

BOOST_AUTO_TEST_CASE(fortran_by_reference_value_and_descriptor) {
  BOOST_TEST(run({source_folder / "sw/examples/fortran/ddot.f", "--function", "DDOT", "3", "--in",
                  "x.npy", "--in", "y.npy"}) == "result: 140\n");
  write("k.f90", R"(module sums
    contains
      subroutine rows(scale, a, total, sums)
        real, value :: scale
        real(8), intent(in) :: a(:, :)
        real(8) :: total, sums(0:size(a, 1) - 1)
        sums = scale * sum(a, 2)
        total = total + sum(a)
      end subroutine
    end module)");
  BOOST_TEST(run({"k.f90", "2", "--in", "m.npy", "0.5", "--out", "s.npy:2"}) ==
             "total: 21.5\ns.npy: (2,) float64\n");
  BOOST_TEST(load("s.npy", {2}) == Numbers({12, 30}));
  refused({"k.f90", "2", "--in", "x.npy", "0", "--out", "s.npy:2"},
          {"argument 2 (a): it is declared (*, *), but x.npy has the shape (3,)"});
  BOOST_TEST(listing() == "k.f90 m.npy s.npy x.npy y.npy ");
}

BOOST_AUTO_TEST_CASE(fortran_extents_are_checked) {
  const std::string matmul = source_folder / "sw/examples/fortran/matmul.f90";
  run({matmul, "2", "3", "1", "--in", "m.npy", "--in", "x.npy", "--out", "c.npy"});
  BOOST_TEST(load("c.npy", {2, 1}) == Numbers({14, 32}));
  refused({matmul, "--in", "m.npy", "--in", "m.npy", "--out", "c.npy"},
          {"(b): it is declared (3, 3), but m.npy has the shape (2, 3)"});
}

BOOST_AUTO_TEST_CASE(assembly_takes_what_it_is_given) {
  write("k.s", R"(.globl pick
    pick: slli a0, a0, 3
      add a1, a1, a0
      fld fa1, 0(a1)
      fsd fa1, 0(a2)
      fcvt.s.d fa1, fa1
      fadd.s fa0, fa0, fa1
      ret)");
  const Words arguments{"k.s",   "1",        "0.5:f4",    "--in",   "m.npy",
                        "--out", "o.npy:()", "--returns", "float32"};
  BOOST_TEST(run(arguments) == "o.npy: () float64\nresult: 2.5\n");
  run(arguments + Words{"--order", "F"});
  BOOST_TEST(load("o.npy", {}) == Numbers{4});
}

BOOST_AUTO_TEST_CASE(arguments_that_do_not_fit) {
  write("axpy.c", axpy);
  succeed({"cc", "-g", "axpy.c", "-o", "k.elf"});
  save<int32_t>("i.npy", {3}, {1, 2, 3});
  const Words arrays{"--in", "x.npy", "--inout", "y.npy"};
  refused(Words{"k.elf", "3"} + arrays,
          {"axpy(n: int32, a: float64, x: float64[], y: float64[]) takes 4 arguments, not 3"});
  refused(Words{"k.elf", "2.5", "3"} + arrays,
          {"argument 1 (n): '2.5' is not a value of type int32"});
  refused({"k.elf", "3", "1", "2", "--inout", "y.npy"}, {"it is an array, but 2 is a number"});
  refused(Words{"k.elf", "--in", "x.npy", "1"} + arrays, {"it is one number, but x.npy has"});
  refused({"k.elf", "3", "1", "--in", "i.npy", "--out", "z.npy"}, {"astype('float64')"});
  refused({"k.elf", "3", "1", "--inout", "x.npy", "--in", "y.npy"}, {"cannot change it"});
  refused({"k.elf", "3", "1", "x.npy", "y.npy"}, {"x.npy needs --in"});
  refused({"k.elf", "3", "1", "--in", "no.npy", "--out", "z.npy"}, {"no.npy: No such file"});
  refused({"k.elf", "3", "1", "--in", "x.npy", "--out", "no/z.npy"}, {"cannot write no/z.npy"});
  refused({"k.elf", "3", "1", "--in", "x.npy", "--out", "k.elf"}, {"a file of its own"});
  refused({"k.elf", "3", "1", "--in", "x.npy", "--out", "y.npy", "--log-commits", "x.npy"},
          {"x.npy is named twice"});
  for (const char* output : {"z.npy:520000", "z.npy:99999999999x99999999999"}) {
    refused({"k.elf", "3", "1", "--in", "x.npy", "--out", output}, {"z.npy", "--set memory="});
  }
}

BOOST_AUTO_TEST_CASE(a_failed_run_changes_no_file) {
  write("axpy.c", axpy);
  succeed({"cc", "axpy.c", "-o", "k.elf"});
  const std::string before = read_file("y.npy");
  const Words arrays{"--in", "x.npy", "--inout", "y.npy"};
  refused(Words{"k.elf", "4", "1.0"} + arrays, {"wrote past the end of argument 4, y.npy"});
  refused(Words{"k.elf", "3", "1.0", "--max-cycles", "5"} + arrays, {"limit of 5 cycles"}, 124);
  refused({"k.elf", "3", "1.0", "8", "--inout", "y.npy"}, {"load access fault"}, 139);
  BOOST_TEST(read_file("y.npy") == before);
  BOOST_TEST(listing() == "axpy.c k.elf m.npy x.npy y.npy ");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
