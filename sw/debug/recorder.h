// Turns what a simulator records into the files that the options ask for.
#pragma once

#include <memory>

#include "sw/debug/options.h"
#include "weft/device.h"

namespace weft::debug {

// The files that the options ask for, with an empty name for each that they do not.
std::vector<std::string> files_of(const Options& options);

// Throws unless the target can do what the options ask. Then adapts the device to them.
void prepare(const Options& options, std::string_view target, DeviceOptions& device);

class Recorder {
 public:
  // Records the device's next launch. Its program must be loaded.
  Recorder(const Options& options, std::string_view target, Device& device);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Throws if a file could not be written.
  void check() const;

  // After the launch, however it ended: completes the files, and prints the summary.
  void finish();

 private:
  struct Outputs;

  const Options& options_;
  Device& device_;
  std::unique_ptr<Outputs> outputs_;
};

}  // namespace weft::debug
