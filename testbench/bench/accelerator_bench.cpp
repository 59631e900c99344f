// The same firmware job on the model, on the stepped RTL and on the RTL under --sc with an
// sc_clock. Times are processor time of the simulating process, the best of a few runs.
#include <fmt/format.h>

#include <algorithm>

#include "platform/host_cpu.hpp"
#include "testbench/harness/host_job.hpp"
#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"
#include "testbench/random/dice.hpp"

namespace {

using namespace cmacsim;
using namespace cmacsim::testbench;

struct Case {
  const char* name;
  Transfer transfer;
  void (*change)(core::Settings&, core::Hardware&);
};

// Polled jobs train for two epochs and then recall; streamed ones only recall.
Job job_for(const Case& each) {
  core::Settings settings;
  settings.inputs.resize(4);
  settings.weights = 4096;
  core::Hardware hardware;
  hardware.stream = each.transfer == Transfer::kStream;
  if (each.change != nullptr) each.change(settings, hardware);
  Job job;
  job.design = core::design_for({core::describe(settings)}, hardware);
  job.transfer = each.transfer;
  job.epochs = hardware.stream ? 0 : 2;
  job.train.rows = hardware.stream ? 200000 : 20000;
  Dice dice(1);
  for (uint32_t row = 0; row < job.train.rows; ++row) {
    for (const core::InputSettings& input : settings.inputs) {
      job.train.codes.push_back(core::kFirstCode + dice.below(input.levels));
    }
    job.train.targets.push_back(job.train.codes.back() * 100);
  }
  return job;
}

// As the initiator of a platform with no temporal decoupling: it waits for the kernel after every
// access.
struct WaitingBoard : platform::HostCpu {
  using HostCpu::HostCpu;
  uint32_t read(uint32_t offset) {
    const uint32_t value = HostCpu::read(offset);
    catch_up();
    return value;
  }
  void write(uint32_t offset, uint32_t value) {
    HostCpu::write(offset, value);
    catch_up();
  }
  void catch_up() { wait(lead()); }
  static void report(cmac::Milestone /*milestone*/, uint32_t /*value*/) {}
  static void begin_recall() {}
  static void end_recall(uint32_t /*count*/) {}
};

SimulationResult run_waiting(const Job& job, const SimulationOptions& options) {
  const JobImage image(job, cmac::map::kRam);
  const auto run = [&](Stage& stage) {
    image.load(stage.platform.ram);
    WaitingBoard board("cpu", stage.platform, [&](platform::HostCpu& cpu) {
      require_ok(cmac::train_and_test(static_cast<WaitingBoard&>(cpu),
                                      *cpu.at<cmac::TrainAndTestJob>(image.address())));
    });
    return board.run();
  };
  return simulate(job.design, options, {image.ram_bytes(), run});
}

double nanoseconds_each(const Job& job, Backend backend, bool under_sc_clock, bool waits = false) {
  SimulationOptions options;
  options.backend = backend;
  options.under_sc_clock = under_sc_clock;
  double best = 1e9;
  for (int run = 0; run < 3; ++run) {
    const SimulationResult result =
        waits ? run_waiting(job, options) : run_job(job, options).simulation;
    if (!result.passed()) throw std::runtime_error(result.failure);
    best = std::min(best, *(backend == Backend::kTlm ? result.tlm_seconds : result.rtl_seconds));
  }
  return best * 1e9 / (job.train.rows * (job.epochs + 1.0));
}

}  // namespace

// Arguments name the cases to run; the default is all.
int main(int count, char** arguments) try {
  constexpr Transfer kPoll = Transfer::kPoll;
  const Case cases[] = {
      {"polled", kPoll, nullptr},
      {"streamed", Transfer::kStream, nullptr},
      {"polynomial", kPoll, [](auto& s, auto&) { s.hash = core::Hash::kPolynomial; }},
      {"remainder", kPoll,
       [](auto& s, auto&) { s.hash = core::Hash::kRemainder, s.weights = 4000; }},
      {"none", kPoll, [](auto& s, auto&) { s.hash = core::Hash::kNone, s.inputs.assign(4, {64}); }},
      {"shared", kPoll, [](auto& s, auto&) { s.layout = core::Layout::kShared; }},
      {"linear", kPoll, [](auto& s, auto&) { s.basis = core::Basis::kLinear; }},
      {"quadratic", kPoll, [](auto& s, auto&) { s.basis = core::Basis::kQuadratic; }},
      {"cubic", kPoll, [](auto& s, auto&) { s.basis = core::Basis::kCubic; }},
      {"gaussian", kPoll, [](auto& s, auto&) { s.basis = core::Basis::kGaussian; }},
      {"2-inputs", kPoll, [](auto& s, auto&) { s.inputs.resize(2); }},
      {"8-inputs", kPoll, [](auto& s, auto&) { s.inputs.resize(8); }},
      {"1-lane", kPoll, [](auto&, auto& h) { h.lanes = 1; }},
      {"16-lanes", kPoll, [](auto&, auto& h) { h.lanes = 16; }},
  };
  const std::vector<std::string> chosen(arguments + 1, arguments + count);
  fmt::print("{:<12}{:>10}{:>12}{:>8}{:>12}{:>8}{:>16}\n", "ns/operation", "model", "stepped RTL",
             "ratio", "--sc RTL", "ratio", "model, waiting");
  for (const Case& each : cases) {
    if (!chosen.empty() && std::count(chosen.begin(), chosen.end(), each.name) == 0) continue;
    const Job job = job_for(each);
    const double stepped = nanoseconds_each(job, Backend::kRtl, false);
    const double clocked = nanoseconds_each(job, Backend::kRtl, true);
    const double model = nanoseconds_each(job, Backend::kTlm, false);
    fmt::print("{:<12}{:>10.0f}{:>12.0f}{:>8.0f}{:>12.0f}{:>8.0f}{:>16.0f}\n", each.name, model,
               stepped, stepped / model, clocked, clocked / model,
               nanoseconds_each(job, Backend::kTlm, false, true));
    std::fflush(stdout);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
