// The few designs that this suite compiles, and a way to run its firmware on them.
#pragma once

#include "firmware/choices.hpp"
#include "testbench/cosim/rv32_job.hpp"

namespace cmacsim::testbench::test {

// Four inputs and 32 overlays.
core::Settings usual_settings(core::Layout layout = core::Layout::kPartitioned);
// Random rows and first weights, on hardware with a stream.
Job random_job(const core::Settings& settings = usual_settings());

std::filesystem::path firmware_path(const std::string& name);

constexpr const char* kBugsSource = "testbench/tests/cosim/firmware/bugs.cpp";
// "path:line" of the first line of one of the project's files that holds `text`.
std::string marked_place(const std::string& file, const std::string& text);

struct Report {
  uint32_t code;
  uint32_t value;
};

struct Bench {
  Bench();

  FirmwareResult run(Exercise exercise) {
    return run("exercises", static_cast<uint32_t>(exercise));
  }
  FirmwareResult run(Bug bug) { return run("bugs", static_cast<uint32_t>(bug)); }
  // Requires that the firmware finishes, and that the back ends agree.
  Profile profile(Exercise exercise);

  Job job = random_job();
  SimulationOptions simulation;
  Rv32Options options;
  std::function<std::shared_ptr<void>(Stage&, platform::Rv32Cpu&)> add_device;

  // Of the last run
  std::string uart;
  std::vector<Report> reports;
  std::vector<RecallProfile> recalls;
  std::array<size_t, kComparedKinds> event_digests{};

 private:
  FirmwareResult run(const std::string& name, uint32_t choice);
};

void require_pass(const SimulationResult& simulation);

}  // namespace cmacsim::testbench::test
