// weft_fpu against MPFR. For a longer campaign: fpu_test -- --cases 5000000 --seed 2
#include <CLI/CLI.hpp>
#include <boost/test/unit_test.hpp>
#include <vector>

#include "testbench/fp/lane.h"

namespace weft::fp {
namespace {

struct Campaign {
  uint64_t cases = 40'000;
  uint64_t seed = 1;

  Campaign() {
    CLI::App app;
    app.add_option("--cases", cases)->check(CLI::Range(1'000, 1'000'000'000));
    app.add_option("--seed", seed);
    const auto& suite = boost::unit_test::framework::master_test_suite();
    try {
      app.parse(suite.argc, suite.argv);
    } catch (const CLI::ParseError& error) {
      BOOST_FAIL(error.what());
    }
  }
};

struct Bench : Campaign {
  Stimulus stimulus{seed};
  Lane lane{seed};

  Op any_op() { return static_cast<Op>(stimulus.between(0, op_count - 1)); }

  Request request(Op op) {
    Request request{.control = stimulus.control(op)};
    if (stimulus.one_in(4)) request.active = stimulus.between(0, 3);
    request.operands = stimulus.operands(request.control);
    if (request.control.is_packed()) {
      const Operands upper = stimulus.operands(request.control);
      for (int i = 0; i < 3; ++i) {
        request.operands[i] = upper[i] << 32 | (request.operands[i] & low_ones(32));
      }
    }
    return request;
  }

  // Runs each operation back to back. Together they must raise exactly the flags `possible`.
  void sweep(std::initializer_list<Op> ops, unsigned possible, uint64_t count) {
    unsigned seen = 0;
    for (const Op op : ops) {
      for (uint64_t i = 0; i < count; ++i) {
        lane.issue(request(op));
        seen |= lane.last().flags;
      }
    }
    lane.drain();
    BOOST_TEST(lane.results() == count * ops.size());
    BOOST_TEST(seen == possible);
  }

  uint64_t cycles_for(const Control& control, int count) {
    const uint64_t start = lane.cycle();
    for (int i = 0; i < count; ++i) lane.issue({control, 0b11, stimulus.operands(control)});
    lane.drain();
    return lane.cycle() - start;
  }
};

std::vector<uint64_t> corners(Format format) {
  const uint64_t least_normal = 1ULL << format.fraction_bits;
  const uint64_t one = format.bias() * least_normal;
  std::vector<uint64_t> values;
  for (const uint64_t x : {uint64_t{0}, uint64_t{1}, least_normal - 1, least_normal, one - 1, one,
                           format.infinity() - 1, format.infinity(), format.infinity() + 1,
                           format.infinity() | format.quiet_bit()}) {
    for (const uint64_t sign : {uint64_t{0}, format.sign_bit()}) {
      values.push_back(format.bits() == 64 ? x | sign : (x | sign) * 0x1'0000'0001);
    }
  }
  return values;
}

constexpr unsigned rounding_flags = Invalid | Overflow | Underflow | Inexact;

BOOST_FIXTURE_TEST_SUITE(fpu, Bench)

BOOST_AUTO_TEST_CASE(add) { sweep({Op::Add}, Invalid | Overflow | Inexact, 2 * cases); }
BOOST_AUTO_TEST_CASE(multiply) { sweep({Op::Mul}, rounding_flags, cases); }
BOOST_AUTO_TEST_CASE(multiply_add) { sweep({Op::MulAdd}, rounding_flags, 5 * cases); }
BOOST_AUTO_TEST_CASE(divide) { sweep({Op::Div}, rounding_flags | DivideByZero, cases); }
BOOST_AUTO_TEST_CASE(square_root) { sweep({Op::Sqrt}, Invalid | Inexact, cases); }
BOOST_AUTO_TEST_CASE(convert_format) { sweep({Op::ToFp}, rounding_flags, cases); }
BOOST_AUTO_TEST_CASE(convert_to_integer) { sweep({Op::ToInt}, Invalid | Inexact, cases); }
BOOST_AUTO_TEST_CASE(convert_from_integer) { sweep({Op::FromInt}, Inexact, cases); }

BOOST_AUTO_TEST_CASE(compare) {
  sweep({Op::Min, Op::Max, Op::Eq, Op::Ne, Op::Lt, Op::Le}, Invalid, cases / 4);
}

BOOST_AUTO_TEST_CASE(sign_and_class) {
  sweep({Op::Sgnj, Op::Sgnjn, Op::Sgnjx, Op::Class}, 0, cases / 4);
}

BOOST_AUTO_TEST_CASE(every_combination_of_corner_values) {
  uint64_t issued = 0;
  const auto cross = [&](const Control& control) {
    const auto addends =
        control.op == Op::MulAdd ? corners(control.operand_format(2)) : std::vector<uint64_t>{0};
    for (const uint64_t a : corners(control.operand_format(0))) {
      for (const uint64_t b : corners(control.operand_format(1))) {
        for (const uint64_t c : addends) lane.issue({control, 0b11, {a, b, c}});
        issued += addends.size();
      }
    }
  };
  for (int rm = 0; rm <= 4; ++rm) {
    const auto rounding = static_cast<Rounding>(rm);
    for (int op = 0; op < op_count; ++op) {
      for (const bool is_double : {false, true}) cross({static_cast<Op>(op), is_double, rounding});
    }
    for (const unsigned widen : {0b011, 0b101, 0b100}) {
      cross({.op = Op::MulAdd, .rounding = rounding, .widen = widen});
    }
  }
  lane.drain();
  BOOST_TEST(lane.results() == issued);
}

// These follow from the standard without MPFR, so they check the reference as well.
BOOST_AUTO_TEST_CASE(known_answers) {
  const auto expect = [&](Control control, Operands operands, uint64_t value, unsigned flags) {
    control.is_double = false;
    lane.issue({control, 0b01, operands});
    lane.drain();
    BOOST_TEST((lane.last().value & low_ones(32)) == value);
    BOOST_TEST(lane.last().flags == flags);
  };
  // 2^-126 * (1 - 2^-25) is not tiny after rounding; 2^-126 * (1 - 2^-24) is.
  expect({.op = Op::ToFp}, {0x380f'ffff'f000'0000}, 0x0080'0000, Inexact);
  expect({.op = Op::ToFp}, {0x380f'ffff'e000'0000}, 0x0080'0000, Underflow | Inexact);
  expect({.op = Op::ToFp, .rounding = Rounding::Odd}, {0x3ff0'0000'0000'0001}, 0x3f80'0001,
         Inexact);
  // 1 + 2^-24 is a tie.
  expect({.op = Op::Add}, {0x3f80'0000, 0x3380'0000}, 0x3f80'0000, Inexact);
  expect({.op = Op::Add, .rounding = Rounding::NearestAway}, {0x3f80'0000, 0x3380'0000},
         0x3f80'0001, Inexact);
  expect({.op = Op::Add, .rounding = Rounding::Down}, {0x3f80'0000, 0xbf80'0000}, 0x8000'0000, 0);
  expect({.op = Op::MulAdd}, {0x7f80'0000, 0, 0x7fc0'0000}, 0x7fc0'0000, Invalid);
  expect({.op = Op::Min}, {0, 0x8000'0000}, 0x8000'0000, 0);
  expect({.op = Op::Max}, {0x7f80'0001, 0x3f80'0000}, 0x3f80'0000, Invalid);
  expect({.op = Op::Div}, {0x3f80'0000, 0x4040'0000}, 0x3eaa'aaab, Inexact);
  expect({.op = Op::Sqrt}, {0x8000'0000}, 0x8000'0000, 0);
  // -0.5 rounds to an unsigned zero, and a negative NaN saturates upwards.
  expect({.op = Op::ToInt, .int_size = 2, .int_signed = false}, {0xbf00'0000}, 0, Inexact);
  expect({.op = Op::ToInt, .int_size = 2}, {0xffc0'0000}, 0x7fff'ffff, Invalid);
}

BOOST_AUTO_TEST_CASE(units_overlap) {
  for (uint64_t i = 0; i < 2 * cases; ++i) {
    lane.issue(request(any_op()));
    if (stimulus.one_in(8)) lane.idle();
  }
  lane.drain();
  BOOST_TEST(lane.results() == 2 * cases);
}

BOOST_AUTO_TEST_CASE(reset_cancels_work_in_flight) {
  constexpr uint64_t rounds = 1000;
  for (uint64_t i = 0; i < rounds; ++i) {
    lane.issue(request(any_op()));
    for (int n = stimulus.between(0, 18); n > 0; --n) lane.idle();
    lane.reset();
  }
  BOOST_TEST(lane.results() > 0U);
  BOOST_TEST(lane.results() < rounds);
}

BOOST_AUTO_TEST_CASE(latency_and_throughput) {
  BOOST_TEST(cycles_for({.op = Op::Add}, 11) == 4U + 10);
  BOOST_TEST(cycles_for({.op = Op::MulAdd}, 11) == 7U + 10);
  for (const Op op : {Op::Div, Op::Sqrt}) {
    BOOST_TEST(cycles_for({.op = op}, 11) == 18U + 10 * 14);
    BOOST_TEST(cycles_for({.op = op, .is_double = false}, 11) == 11U + 10 * 7);
  }
}

// Prints the messages of the assertions that it provokes.
BOOST_AUTO_TEST_CASE(assertions_catch_a_caller_that_breaks_the_rules) {
  const auto only_at = [&](Op first, int distance, Op second) {
    BOOST_TEST(lane.objects_to({first}, distance, {second}));
    BOOST_TEST(!lane.objects_to({first}, distance + 1, {second}));
  };
  only_at(Op::Mul, 3, Op::Add);
  only_at(Op::Div, 14, Op::Add);
  only_at(Op::Div, 11, Op::Mul);
  only_at(Op::Div, 13, Op::Sqrt);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace weft::fp
