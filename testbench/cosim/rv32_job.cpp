#include "testbench/cosim/rv32_job.hpp"

#include "testbench/harness/job_monitor.hpp"

namespace cmacsim::testbench {
namespace {

class JobHarness final : public Harness {
 public:
  JobHarness(Stage& stage, const JobImage& image) : monitor_(stage, image) {
    image.load(stage.platform.ram);
    stage.platform.ram.at<cmac::TrainAndTestJob>(image.address())->counts_recalls = 1;
  }

  void on_report(uint32_t code, uint32_t value, uint64_t cycle) override {
    monitor_.report(static_cast<cmac::Milestone>(code), value, cycle);
  }
  void on_exit(uint32_t status) override { monitor_.finish(static_cast<cmac::Status>(status)); }

 private:
  JobMonitor monitor_;
};

}  // namespace

Rv32JobResult run_rv32_job(const Job& job, const SimulationOptions& simulation, Rv32Options options,
                           const JobHooks& hooks) {
  const JobImage image(job, options.job_address());
  JobCollector collector(job, hooks);
  Firmware firmware{built_firmware("train_and_test")};
  firmware.job_bytes = image.bytes();
  firmware.harness = [&](Stage& stage, platform::Rv32Cpu&) {
    return std::make_unique<JobHarness>(stage, image);
  };
  firmware.on_event = [&](const Event& event) { collector.take(event); };
  firmware.wants_operations = static_cast<bool>(hooks.operation);
  options.cpu.cycle_limit = model::kNever;

  Rv32JobResult result;
  result.firmware = run_firmware(job.design, simulation, options, firmware);
  result.job = std::move(collector.result());
  result.job.simulation = result.firmware.simulation;
  // The rows of a streamed batch are separate recalls, as on the host.
  const Profile& profile = result.firmware.profile;
  result.job.end_to_end_latency =
      job.transfer == Transfer::kStream ? profile.end_to_end_of_commands : profile.end_to_end;
  if (job.composite) result.job.recall_latency = result.job.end_to_end_latency;
  for (size_t counter = 0; counter < result.job.counters.size(); ++counter) {
    result.counters_of_recalls[counter] =
        result.job.counters[counter] - collector.counters_of_training()[counter];
  }
  return result;
}

Firmware firmware_with_job(const std::filesystem::path& elf, const Job& job,
                           const Rv32Options& options) {
  const auto image = std::make_shared<JobImage>(job, options.job_address());
  Firmware firmware{elf};
  firmware.job_bytes = image->bytes();
  firmware.saved_networks = job.composite ? job.composite->kept_networks : 1;
  firmware.harness = [image](Stage& stage, platform::Rv32Cpu&) {
    image->load(stage.platform.ram);
    return std::make_unique<Harness>();
  };
  return firmware;
}

}  // namespace cmacsim::testbench
