#include "simulation.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>

#include "suites.h"
#include "sw/jobs/workers.h"
#include "weft/compiler.h"
#include "weft/paths.h"
#include "weft/process.h"

namespace weft::bench {
namespace {

using Command = Process::Command;

constexpr unsigned longest_vlen_of_qemu = 1024;

FileDescriptor nowhere() { return FileDescriptor(open("/dev/null", O_WRONLY | O_CLOEXEC)); }

// Its own children included.
double cpu_seconds_of(Command command, const Command& arguments) {
  command.insert(command.end(), arguments.begin(), arguments.end());
  const double before = jobs::cpu_seconds(RUSAGE_CHILDREN);
  const FileDescriptor output = nowhere();
  if (const int code = Process(command, {{STDOUT_FILENO, output.get()}}).wait(); code != 0) {
    throw Error(fmt::format("{} exited with {}", command.front(), code));
  }
  return jobs::cpu_seconds(RUSAGE_CHILDREN) - before;
}

// The host's and the simulator's.
double cpu_seconds_of(const Device& device, const auto& action) {
  const auto now = [&] { return device.simulator_cpu_seconds() + jobs::cpu_seconds(RUSAGE_SELF); };
  const double before = now();
  action();
  return now() - before;
}

void time_rtl_and_model(const Config& config, const std::string& elf) {
  const FileDescriptor output = nowhere();
  const DeviceOptions options{.config = config, .streams = {0, output.get(), 2}};
  Device rtl = Device::open("rtl", options), model = Device::open("model", options);
  const std::vector<std::byte> data(std::min<size_t>(1 << 20, config.memory / 2), std::byte{0x5a});
  fmt::print("Upload of {} KiB to the RTL: {:.3f} CPU-seconds\n", data.size() / 1024,
             cpu_seconds_of(rtl, [&] { (void)rtl.upload(data); }));

  const auto rate = [&](Device& device, const std::string& kernel, int repeats) {
    device.load(elf);
    const Command arguments{"--repeat", std::to_string(repeats), kernel};
    const double seconds =
        cpu_seconds_of(device, [&] { device.launch_main(arguments).wait(Limits{}); });
    return static_cast<double>(device.counters().at("cycles")) / seconds;
  };
  for (const auto& [kernel, repeats] : {std::pair("dgemm:64", 6), std::pair("daxpy:4096", 400)}) {
    const double of_rtl = rate(rtl, kernel, repeats), of_model = rate(model, kernel, 10 * repeats);
    fmt::print("RTL of {} on {}: {:.0f} cycles a CPU-second\n", config.name, kernel, of_rtl);
    fmt::print("Timed model on {}: {:.0f} cycles a CPU-second, {:.0f} times the RTL\n", kernel,
               of_model, of_model / of_rtl);
  }
}

void race_qemu(const Command& model, const Command& qemu) {
  fmt::print("\n{:<14} {:>10} {:>10} {:>7}   CPU-microseconds a call, VLEN {}\n", "kernel:n", "iss",
             "QEMU", "ratio", longest_vlen_of_qemu);
  const Command kernels{"daxpy:1024", "saxpy:1024", "ddot:1024",  "dgemv:128",    "dgemm:16",
                        "dgemm:128",  "sgemm:64",   "dcsrmv:256", "dstencil5:64", "zfft:1024",
                        "dexp:1024",  "dlog:1024",  "dsin:1024",  "ssin:1024",    "dlinpack:100"};
  double logarithms = 0;
  for (const std::string& kernel : kernels) {
    const auto seconds = [&](const Command& runner, long calls) {
      return cpu_seconds_of(runner, {"--repeat", std::to_string(calls), kernel});
    };
    // Start-up and set-up are in both runs, and so drop out.
    const auto microseconds = [&](const Command& runner) {
      const double one = seconds(runner, 1);
      for (long calls = 16;; calls *= 3) {
        const double more = seconds(runner, 1 + calls) - one;
        if (more > 0.15) return 1e6 * more / static_cast<double>(calls);
      }
    };
    const double ours = microseconds(model), theirs = microseconds(qemu);
    fmt::print("{:<14} {:>10.1f} {:>10.1f} {:>6.1f}x\n", kernel, ours, theirs, theirs / ours);
    std::fflush(stdout);
    logarithms += std::log(theirs / ours);
  }
  fmt::print("Geometric mean: {:.1f}x QEMU\n",
             std::exp(logarithms / static_cast<double>(kernels.size())));
}

}  // namespace

void time_simulators(const Config& config, const std::string& weft, const std::string& qemu) {
  if (access(qemu.c_str(), X_OK) != 0) {
    throw Error(
        fmt::format("there is no QEMU at {}: run ./run qemu in a checkout, or give --qemu", qemu));
  }
  const TemporaryFolder folder;
  const std::string library = folder.path() / "library.elf", hello = folder.path() / "hello.elf";
  build(Suite::Library, library);
  build_executable(paths::shared("sw/examples/hello.c"), hello);

  time_rtl_and_model(config, library);
  Command run{weft, "run"};
  for (const auto& [key, value] : std::map<std::string, uint64_t>{
           {"lanes", config.lanes}, {"vlen", config.vlen}, {"memory", config.memory}}) {
    run.push_back(fmt::format("--set={}={}", key, value));
  }
  fmt::print("weft run of a built hello program: {:.3f} CPU-seconds\n",
             cpu_seconds_of(run, {hello}));

  race_qemu(
      {weft, "run", "--target=iss", "--config=lanes2",
       fmt::format("--set=vlen={}", longest_vlen_of_qemu), library, "--"},
      {qemu, "-cpu", fmt::format("rv64,v=true,vlen={},elen=64", longest_vlen_of_qemu), library});
}

}  // namespace weft::bench
