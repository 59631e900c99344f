#include "testbench/cosim/speed_up.hpp"

#include <fmt/format.h>

#include "core/hash_ring.hpp"
#include "firmware/software_cmac.hpp"
#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::testbench {
namespace {

std::vector<cmac::LevelTerms> level_terms(const cmac::NetworkRegisters& network,
                                          const cmac::InputRegisters& input) {
  const core::HashRing ring(network);
  std::vector<cmac::LevelTerms> levels;
  for (uint32_t level = 0; level <= core::top_level(input); ++level) {
    const uint32_t cell = level / network.width;
    const uint32_t term = ring.times(input.stride, cell);
    const uint32_t upper = ring.times(input.stride, cell + 1 == input.wrap_cells ? 0 : cell + 1);
    levels.push_back(
        {term, ring.difference(upper, term), network.width - 1 - level % network.width});
  }
  return levels;
}

// A cmac::SpeedUpJob, then the software's tables, the outputs, and the job that they belong to.
class SpeedUpImage {
 public:
  SpeedUpImage(const Job& job, uint32_t address)
      : network_(job.design.networks.at(0)), address_(address), end_(address + sizeof header_) {
    const cmac::NetworkRegisters& registers = network_.registers;
    for (uint32_t i = 0; i < registers.input_count; ++i) {
      levels_.push_back(level_terms(registers, registers.input[i]));
      header_.levels[i] = allocate(levels_.back().size() * sizeof(cmac::LevelTerms));
    }
    header_.offsets = allocate(4 * registers.input_count * ((registers.overlay_count + 3) / 4));
    for (uint32_t& outputs : header_.outputs) {
      outputs = allocate(4 * job.test.rows * job.design.build.outputs);
    }
    header_.job = end_;
    job_ = std::make_unique<JobImage>(job, end_);
  }

  uint32_t address() const { return address_; }
  uint32_t bytes() const { return end_ - address_ + job_->bytes(); }

  void load(platform::Ram& ram) const {
    *ram.at<cmac::SpeedUpJob>(address_) = header_;
    job_->load(ram);
    for (size_t i = 0; i < levels_.size(); ++i) {
      std::copy(levels_[i].begin(), levels_[i].end(), ram.at<cmac::LevelTerms>(header_.levels[i]));
      for (size_t k = 0; k < network_.registers.overlay_count; ++k) {
        ram.at<uint8_t>(header_.offsets)[k * levels_.size() + i] = network_.offsets[i][k];
      }
    }
  }

 private:
  uint32_t allocate(size_t bytes) { return std::exchange(end_, end_ + bytes); }

  const core::Descriptor& network_;
  uint32_t address_;
  cmac::SpeedUpJob header_{};
  uint32_t end_;
  std::vector<std::vector<cmac::LevelTerms>> levels_;
  std::unique_ptr<JobImage> job_;
};

class SpeedUpHarness final : public Harness {
 public:
  SpeedUpHarness(Stage& stage, const SpeedUpImage& image, uint32_t output_words)
      : stage_(stage),
        job_(*stage.platform.ram.at<cmac::SpeedUpJob>(image.address())),
        output_words_(output_words) {
    image.load(stage.platform.ram);
  }

  void on_exit(uint32_t status) override {
    if (status != 0) return;
    const auto outputs = [&](uint32_t method) {
      return stage_.platform.ram.at<int32_t>(job_.outputs[method]);
    };
    for (uint32_t method = 0; method < cmac::kRecallMethods; ++method) {
      if (!std::equal(outputs(0), outputs(0) + output_words_, outputs(method))) {
        throw std::runtime_error(fmt::format("recalls by {} and by {} gave different outputs",
                                             kRecallMethodNames[0], kRecallMethodNames[method]));
      }
      stage_.events.put(EventKind::kNote, job_.cycles[method], job_.instructions[method], method);
    }
  }

 private:
  Stage& stage_;
  const cmac::SpeedUpJob& job_;
  uint32_t output_words_;
};

}  // namespace

SpeedUp measure_speed_up(Job job, SimulationOptions simulation, const Rv32Options& options) {
  cmac::Build& build = job.design.build;
  if (build.stream_words == 0) build.stream_words = build.input_words() + build.outputs;
  job.train = {};
  job.order.clear();
  job.free_run.reset();
  job.test.rows = std::min(job.test.rows, SpeedUp::kMostRows);
  simulation.backend = Backend::kTlm;
  Rv32Options quiet;
  quiet.cpu.timing = options.cpu.timing;
  quiet.cpu.cycle_limit = model::kNever;

  SpeedUp result;
  result.rows = job.test.rows;
  const SpeedUpImage image(job, quiet.job_address());
  Firmware firmware{built_firmware("speed_up")};
  firmware.job_bytes = image.bytes();
  firmware.harness = [&](Stage& stage, platform::Rv32Cpu&) {
    return std::make_unique<SpeedUpHarness>(stage, image, result.rows * build.outputs);
  };
  firmware.on_event = [&](const Event& event) {
    if (event.kind != EventKind::kNote) return;
    result.cycles.at(event.tag) = static_cast<double>(event.cycle) / result.rows;
    result.instructions.at(event.tag) = static_cast<double>(event.value) / result.rows;
  };
  result.failure = run_firmware(job.design, simulation, quiet, firmware).simulation.failure;
  return result;
}

}  // namespace cmacsim::testbench
