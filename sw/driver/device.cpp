#include "weft/device.h"

#include <fmt/format.h>

#include "session.h"

namespace weft {

Config default_config() {
  Config config = Config::load("lanes4");
  config.name = "default";
  return config;
}

Allocation::Allocation(std::shared_ptr<Session> session, size_t count, size_t element_bytes,
                       Where where)
    : session_(std::move(session)),
      address_(session_->allocate(count, element_bytes, where)),
      bytes_(count * element_bytes) {}

Allocation::~Allocation() { session_->release(address_); }

void Allocation::read(std::span<std::byte> data, unsigned tile) const {
  session_->idle_tile(tile).read(address_, data.first(std::min(data.size(), bytes_)));
}

void Allocation::write(std::span<const std::byte> data, std::optional<unsigned> tile) const {
  if (data.size() > bytes_) {
    throw Error(fmt::format("cannot upload {} bytes to a buffer of {}", data.size(), bytes_));
  }
  const unsigned copies = tile || is_outside(address_) ? 1 : session_->config().tiles();
  for (unsigned copy = 0; copy < copies; ++copy) {
    TilePort& port = session_->idle_tile(tile.value_or(copy));
    port.write(address_, data);
    port.flush();
    port.check_memory();
  }
}

Launch::Launch(std::shared_ptr<Session> session, std::span<const Argument> arguments)
    : session_(std::move(session)), arguments_(arguments.begin(), arguments.end()) {}

Launch::~Launch() {
  if (session_) session_->abandon();
}

Session& Launch::session() const {
  if (!session_) throw Error("this launch has already ended");
  return *session_;
}

Result Launch::wait(const Limits& limits) {
  Session& running = session();
  try {
    Result result = running.wait(limits);
    session_.reset();
    arguments_.clear();
    return result;
  } catch (const Timeout&) {
    throw;
  } catch (const Asleep&) {
    throw;
  } catch (const Halt&) {
    throw;
  } catch (...) {
    std::exchange(session_, nullptr)->abandon();
    arguments_.clear();
    throw;
  }
}

void Launch::interrupt() { session().interrupt(); }

void Launch::halt() { session().halt(); }

uint64_t Launch::mailbox() const { return session().tile(0).mailbox(); }

void Launch::read(uint64_t address, std::span<std::byte> data) const {
  session().halted_tile(address, data.size()).read(address, data);
}

void Launch::write(uint64_t address, std::span<const std::byte> data) const {
  session().halted_tile(address, data.size()).write(address, data);
}

Device Device::open(std::string_view target, const DeviceOptions& options) {
  return Device(std::make_shared<Session>(target, options));
}

void Device::load(Program program) { session_->load(std::move(program)); }

Launch Device::launch_with(std::string_view function, std::span<const Argument> arguments) {
  session_->start_function(function, arguments);
  return Launch(session_, arguments);
}

Launch Device::launch_main(const std::vector<std::string>& arguments) {
  session_->start_main(arguments);
  return Launch(session_);
}

void Device::record(const Recording& recording, Receiver receiver) {
  session_->record(recording, std::move(receiver));
}

const Program& Device::program() const { return session_->program(); }

Counters Device::counters() const { return session_->counters(); }

Counters Device::counters(unsigned tile) const { return session_->tile(tile).counters(); }

void Device::flip(uint64_t address, unsigned bit, unsigned tile) {
  session_->tile(tile).tile().flip(address, bit);
}

const Config& Device::config() const { return session_->config(); }

double Device::simulator_cpu_seconds() const { return session_->simulator_cpu_seconds(); }

}  // namespace weft
