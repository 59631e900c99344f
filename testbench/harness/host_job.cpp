#include "testbench/harness/host_job.hpp"

#include "platform/host_cpu.hpp"
#include "testbench/harness/job_monitor.hpp"

namespace cmacsim::testbench {
namespace {

// The application's Board, for host-compiled firmware.
class HostBoard : public platform::HostCpu {
 public:
  HostBoard(const sc_core::sc_module_name& name, Stage& stage, const JobImage& image)
      : HostCpu(name, stage.platform,
                [this, &image](HostCpu&) {
                  auto& job = *at<cmac::TrainAndTestJob>(image.address());
                  status_ = cmac::train_and_test(*this, job);
                }),
        monitor_(stage, image) {}

  model::Cycle run_job() {
    const model::Cycle end = run();
    monitor_.finish(status_);
    return end;
  }

  void report(cmac::Milestone milestone, uint32_t value) {
    monitor_.report(milestone, value, cycle());
  }
  void begin_recall() { recall_began_ = cycle(); }
  void end_recall(uint32_t count) { monitor_.recalls_took(cycle() - recall_began_, count); }

 private:
  JobMonitor monitor_;
  cmac::Status status_ = cmac::Status::kOk;
  model::Cycle recall_began_ = 0;
};

}  // namespace

JobResult run_job(const Job& job, const SimulationOptions& options, const JobHooks& hooks) {
  const JobImage image(job, cmac::map::kRam);
  JobCollector collector(job, hooks);
  const Software software{image.ram_bytes(),
                          [&](Stage& stage) {
                            image.load(stage.platform.ram);
                            HostBoard board("cpu", stage, image);
                            return board.run_job();
                          },
                          [&](const Event& event) { collector.take(event); },
                          static_cast<bool>(hooks.operation)};
  collector.result().simulation = simulate(job.design, options, software);
  // Only the firmware has a composite network's result.
  if (job.composite) collector.result().recall_latency = collector.result().end_to_end_latency;
  return std::move(collector.result());
}

}  // namespace cmacsim::testbench
