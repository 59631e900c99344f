// An RV32 program, and the processor and devices that it is to run with.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "firmware/memory_map.hpp"
#include "platform/rv32_settings.hpp"
#include "testbench/profiler/profile.hpp"

namespace cmacsim::platform {
class Rv32Cpu;
}
namespace cmacsim::rv32 {
class GdbServer;
}

namespace cmacsim::testbench {

struct Stage;

// What surrounds the firmware in a back end's process. Its constructor may write RAM, attach
// devices to `stage.platform.bus`, and connect() interrupt sources. It reports through
// `stage.events`.
class Harness {
 public:
  virtual ~Harness() = default;
  // The firmware has called rv32::report().
  virtual void on_report(uint32_t /*code*/, uint32_t /*value*/, uint64_t /*cycle*/) {}
  // The firmware has exited. A std::runtime_error becomes the simulation's failure; so does any
  // status but 0.
  virtual void on_exit(uint32_t /*status*/) {}
};

// A file's bytes, put in RAM before the firmware starts.
struct InputFile {
  std::string symbol;
  std::filesystem::path file;
};

struct Rv32Options {
  platform::Rv32Settings cpu;
  // If the back ends diverge, the RTL runs again and writes the cycles around that here.
  std::filesystem::path divergence_waveform;
  // These two are called on the model's side, or on the RTL's if that runs alone.
  std::function<void(char)> on_uart;
  std::function<void(const RecallProfile&)> on_recall;
  bool profiles_functions = false;

  // More RAM may follow, for a job.
  uint32_t job_address() const { return cmac::map::kRam + 1024 * cpu.ram_kib; }
};

struct Firmware {
  std::filesystem::path elf;
  std::vector<InputFile> inputs{};
  uint32_t job_bytes = 0;  // if not 0, the firmware's `cmacsim_job` points to this much more RAM
  // Called in each back end's process, before the simulation starts.
  std::function<std::unique_ptr<Harness>(Stage&, platform::Rv32Cpu&)> harness{};
  std::function<void(const Event&)> on_event{};  // as in Software
  bool wants_operations = false;
  uint32_t saved_networks = 0;          // whose weights are read back if the firmware has learned
  rv32::GdbServer* debugger = nullptr;  // needs a single back end
};

}  // namespace cmacsim::testbench
