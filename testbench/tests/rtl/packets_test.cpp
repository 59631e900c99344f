// A stream packet that ends within a sample.
#include "jobs.hpp"
#include "platform/host_cpu.hpp"
#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"
#include "testbench/random/run_stimulus.hpp"

using namespace cmacsim;
using namespace cmacsim::testbench;

namespace {

namespace reg = cmac::reg;
namespace dma = cmac::map::dma;

constexpr uint32_t kSampleWords = 3;
constexpr int32_t kTarget = 8000;

core::Design design_with_three_beats_a_sample() {
  core::Settings settings = plain_settings(4);
  settings.rate = 1;
  core::Hardware hardware;
  hardware.stream_words = 1;
  return core::design_for({core::describe(settings)}, hardware);
}

// Leaves `stray_beats` of a sample in the accelerator, and then sends a packet of one sample.
// Returns ERRORS, and what the packet after that recalls.
std::vector<uint32_t> send_after_stray_beats(platform::HostCpu& cpu, const core::Design& design,
                                             uint32_t stray_beats) {
  const core::Descriptor& network = design.networks[0];
  uint32_t* sample = cpu.at<uint32_t>(cmac::map::kRam);
  sample[0] = cmac::pack_codes(10, 90);
  sample[1] = cmac::pack_codes(170, 250);
  auto* result = cpu.at<int32_t>(cmac::map::kRam + 0x1000);
  cmac::Driver driver(cpu);
  if (driver.open() != cmac::Status::kOk ||
      driver.configure(0, {&network.registers, flatten(network.offsets).data(), nullptr,
                           nullptr}) != cmac::Status::kOk ||
      driver.train(0, sample, &kTarget, result) != cmac::Status::kOk) {
    throw std::runtime_error("the network was not trained");
  }
  cpu.write_dma(dma::kSource, cpu.dma_address(sample));
  cpu.write_dma(dma::kDestination, cpu.dma_address(result));
  cpu.write(reg::kStream, 1);
  // Beats pass in every cycle until the DMA is stopped, which takes 4 cycles by itself.
  cpu.write_dma(dma::kCount, 9);
  cpu.pause(2 * kSampleWords + stray_beats - 4);
  cpu.write_dma(dma::kCount, 0);
  cpu.write(reg::kStream, 0);
  cpu.write_dma(dma::kCount, 9);
  cpu.pause(100);
  cpu.write_dma(dma::kCount, 0);

  cpu.write(reg::kStream, 1);
  const auto send_one = [&] {
    cpu.write_dma(dma::kCount, 1);
    cpu.pause(100);
    cpu.write_dma(dma::kCount, 0);
  };
  send_one();
  const uint32_t errors = cpu.read(reg::kErrors);
  send_one();
  return {errors, static_cast<uint32_t>(*result)};
}

}  // namespace

BOOST_AUTO_TEST_CASE(an_early_tlast_sets_an_error_and_realigns_the_stream) {
  const core::Design design = design_with_three_beats_a_sample();
  for (uint32_t stray_beats = 0; stray_beats < kSampleWords; ++stray_beats) {
    std::vector<uint32_t> seen;
    Software software;
    software.run = [&](Stage& stage) {
      platform::HostCpu cpu("cpu", stage.platform, [&](platform::HostCpu& running) {
        for (const uint32_t value : send_after_stray_beats(running, design, stray_beats)) {
          stage.events.put(EventKind::kData, 0, value);
        }
      });
      return cpu.run();
    };
    software.on_event = [&](const Event& event) {
      if (event.kind == EventKind::kData) seen.push_back(event.value);
    };
    require_exact(simulate(design, {}, software));
    const std::vector<uint32_t> expected = {cmac::field::kErrorsPacket.put(stray_beats != 0),
                                            kTarget};
    BOOST_TEST(seen == expected, boost::test_tools::per_element());
  }
}

BOOST_AUTO_TEST_CASE(the_random_stimulus_ends_packets_early) {
  for (const Traffic traffic : {Traffic::kMixed, Traffic::kPins}) {
    const StimulusResult result =
        run_stimulus(design_with_three_beats_a_sample(), {1, 2000, traffic}, {});
    require_exact(result.simulation);
    BOOST_TEST(result.bins[static_cast<size_t>(BinGroup::kError)][cmac::field::kErrorsPacket.lsb] >
               20U);
  }
}
