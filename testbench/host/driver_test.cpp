#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <numeric>
#include <random>

#include "support.h"
#include "weft/device.h"

namespace weft::test {
namespace {

using namespace std::chrono_literals;

constexpr auto ample = 10min;

Device open_with_functions(std::string_view target, const DeviceOptions& options = {}) {
  Device device = Device::open(target, options);
  device.load(program("functions.c"));
  return device;
}

// What must hold on every target is tried on the models and, in lockstep, on the RTL.
void on_each_target(const auto& test) {
  for (const std::string_view target : {"iss", "model", "rtl"}) {
    BOOST_TEST_CONTEXT("target " << target) {
      Device device =
          open_with_functions(target, {.config = Config::load("lanes1"), .check = target == "rtl"});
      test(device);
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(driver)

BOOST_AUTO_TEST_CASE(buffers_go_in_and_come_out) {
  on_each_target([](Device& device) {
    std::vector<double> x(301);
    std::iota(x.begin(), x.end(), 0);
    const auto y = device.upload(x);
    const Result result = device.launch("axpy", x.size(), 2.0, device.upload(x), y).wait(ample);
    for (double& value : x) value *= 3;
    BOOST_TEST(y.download() == x);
    BOOST_TEST(result.counters.at("flops") == 2 * x.size());
    BOOST_TEST(result.counters.at("vector_instructions") > 0U);
    BOOST_TEST(result.counters.at("cycles") >= result.counters.at("instructions"));
    BOOST_CHECK(device.counters() == result.counters);
  });
}

BOOST_AUTO_TEST_CASE(arguments_and_results_follow_the_calling_convention) {
  on_each_target([](Device& device) {
    BOOST_TEST(device.launch("halve", 5.0F).wait(ample).as<float>() == 2.5F);
    BOOST_TEST(
        device.launch("is_all_ones", ~0U, int8_t{-1}, uint16_t{0xffff}).wait(ample).as<bool>());
    auto launch = device.launch("digits", 1., 2., 3., 4., 1., 1., 2., 5., 6.F, 7L, 8L, 1L, 2L, 2L,
                                9L, 1L, 2, 3.);
    BOOST_TEST(launch.wait(ample).as<double>() == 12345678912345.0);
  });
}

BOOST_AUTO_TEST_CASE(constructors_run_once_and_variables_last_until_the_next_load) {
  on_each_target([](Device& device) {
    BOOST_TEST(device.launch("count").wait(ample).as<long>() == 101);
    BOOST_TEST(device.launch("count").wait(ample).as<long>() == 102);
    device.load(program("functions.c"));
    BOOST_TEST(device.launch("count").wait(ample).as<long>() == 101);
  });
}

BOOST_AUTO_TEST_CASE(a_fault_is_thrown_and_the_next_launch_works) {
  on_each_target([](Device& device) {
    BOOST_CHECK_EXCEPTION(device.launch("peek", 0xfedc'ba98'7654'3210).wait(ample), Fault,
                          [](const Fault& fault) {
                            return fault.cause == 5 && fault.value == 0xfedc'ba98'7654'3210 &&
                                   fault.pc == Program(program("functions.c")).function("peek");
                          });
    BOOST_TEST(device.launch("peek", device.upload(std::array{7L})).wait(ample).as<long>() == 7);
  });
}

BOOST_AUTO_TEST_CASE(a_stack_that_overwrites_the_program_spares_the_next_launch) {
  Config config = Config::load("lanes1");
  config.set("memory=256KiB");
  Device device = open_with_functions("iss", {.config = config});
  BOOST_TEST(contains(message_of([&] { device.launch("descend", -1).wait(ample); }),
                      "the stack overflowed"));
  BOOST_TEST(device.launch("descend", 4).wait(ample).as<long>() == 10);
}

BOOST_AUTO_TEST_CASE(a_launch_outlasts_a_timeout_and_can_be_abandoned) {
  on_each_target([](Device& device) {
    const auto buffer = device.allocate<int>(1);
    Launch launch = device.launch("spin", 1000);
    BOOST_CHECK_THROW(launch.wait({.cycles = 2000}), Timeout);
    BOOST_TEST(contains(message_of([&] { std::ignore = buffer.download(); }), "in progress"));
    BOOST_TEST(launch.wait(ample).as<long>() == 1000);
    BOOST_TEST(contains(message_of([&] { launch.wait(ample); }), "already ended"));

    BOOST_TEST(contains(message_of<Timeout>([&] { device.launch("spin", -1).wait(50ms); }),
                        "the deadline of 0.05 s has passed"));
    BOOST_TEST(device.launch("spin", 3).wait(ample).as<long>() == 3);
  });
}

BOOST_AUTO_TEST_CASE(a_cycle_limit_is_exact) {
  on_each_target([](Device& device) {
    const auto spin = [&](const Limits& limits) { return device.launch("spin", 50).wait(limits); };
    const uint64_t cycles = spin({}).counters.at("cycles");
    BOOST_TEST(spin({.cycles = cycles}).counters.at("cycles") == cycles);
    BOOST_CHECK_THROW(spin({.cycles = cycles - 1}), Timeout);
  });
}

BOOST_AUTO_TEST_CASE(an_overrun_of_the_highest_buffer_is_reported) {
  on_each_target([](Device& device) {
    const auto buffer = device.allocate<char>(64);
    for (const int length : {65, 2000}) {
      BOOST_TEST(contains(message_of([&] { device.launch("fill", buffer, length).wait(ample); }),
                          "past the end of a buffer"));
    }
    BOOST_CHECK_NO_THROW(device.launch("fill", buffer, 64).wait(ample));
  });
}

BOOST_AUTO_TEST_CASE(functions_print_and_main_starts_afresh) {
  const FileDescriptor log(open(write_scratch("log", "").c_str(), O_WRONLY | O_CLOEXEC));
  Device device = open_with_functions("iss", {.streams = {0, log.get(), log.get()}});
  device.launch("greet", 7).wait(ample);
  BOOST_TEST(read_file(scratch("log")) == "hello 7\n");
  device.load(program("library.c"));
  for (int i = 0; i < 2; ++i)
    BOOST_TEST(device.launch_main({"lifetime"}).wait(ample).as<int>() == 42);
  BOOST_TEST(read_file(scratch("log")) ==
             "hello 7\n1 1 -1 0 goodbyeno newline1 1 -1 0 goodbyeno newline");
}

BOOST_AUTO_TEST_CASE(memory_is_reused_and_runs_out_cleanly) {
  Device device = open_with_functions("iss");
  constexpr size_t mib = 1 << 20;
  std::optional high = device.allocate<char>(2 * mib);
  const uint64_t address = high->address();
  const auto low = device.allocate<char>(mib);
  BOOST_TEST(low.address() + mib <= address);
  for (const size_t count : {mib / 4, SIZE_MAX / 8 + 2}) {
    BOOST_TEST(contains(message_of([&] { std::ignore = device.allocate<double>(count); }),
                        "out of device memory"));
  }
  high.reset();
  BOOST_TEST(device.allocate<char>(2 * mib).address() == address);
  BOOST_TEST(device.allocate<int>(0).download().empty());
}

BOOST_AUTO_TEST_CASE(each_buffer_goes_as_high_as_it_fits) {
  Device device = Device::open("iss");
  const uint64_t top = device.allocate<char>(64).address() + 64;
  std::map<uint64_t, Buffer<char>, std::greater<>> buffers;
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const size_t size = 64 * (1 + random() % 8);
    uint64_t end = top;
    for (const auto& [address, buffer] : buffers) {
      if (end - (address + buffer.size()) >= size) break;
      end = address;
    }
    const auto buffer = device.allocate<char>(size);
    BOOST_REQUIRE_EQUAL(buffer.address(), end - size);
    buffers.emplace(buffer.address(), buffer);
    while (!buffers.empty() && random() % 20 < 9) {
      buffers.erase(std::next(buffers.begin(), random() % buffers.size()));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_launch_keeps_its_buffers_until_it_ends) {
  Device device = open_with_functions("iss", {.config = Config::load("lanes4-dma")});
  const uint64_t highest = device.allocate<char>(1, Where::Outside).address();
  Launch launch = device.launch("allocates_elsewhere", device.allocate<char>(1, Where::Outside));
  BOOST_TEST(launch.wait(ample).as<bool>());
  BOOST_TEST(device.allocate<char>(1, Where::Outside).address() == highest);
}

BOOST_AUTO_TEST_CASE(misuse_is_named) {
  Device other = Device::open("iss");
  Device device = open_with_functions("iss");
  const auto launching = [](Device& on, std::string_view name, const auto&... arguments) {
    return message_of<Error>([&] { on.launch(name, arguments...).wait(ample); });
  };
  BOOST_TEST(launching(other, "count") == "no program is loaded");
  BOOST_TEST(contains(launching(device, "missing"), "has no global function 'missing'"));
  BOOST_TEST(contains(launching(device, "counter"), "has no global function 'counter'"));
  BOOST_TEST(contains(launching(device, "quit"), "exited with code 3"));
  BOOST_TEST(contains(launching(device, "peek", other.allocate<long>(1)), "of another device"));
  BOOST_TEST(message_of([&] { device.allocate<int>(1).upload(std::array{1, 2}); }) ==
             "cannot upload 8 bytes to a buffer of 4");
  BOOST_TEST(contains(message_of([] { Device::open("fpga"); }), "no target 'fpga'"));
}

BOOST_AUTO_TEST_CASE(a_dead_simulator_is_reported_and_no_child_stays) {
  {
    Device device = open_with_functions("iss");
    Launch launch = device.launch("spin", -1);
    const pid_t simulator = child_of(getpid());
    BOOST_REQUIRE(simulator != 0);
    kill(simulator, SIGKILL);
    BOOST_TEST(message_of<Error>([&] { launch.wait(ample); }) ==
               "the simulator is lost: it ended on the signal 'Killed'");
  }
  Device::open("iss");
  BOOST_TEST(child_of(getpid()) == 0);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
