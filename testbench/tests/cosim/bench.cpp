#include "bench.hpp"

#include <boost/container_hash/hash.hpp>
#include <boost/test/unit_test.hpp>
#include <fstream>
#include <random>

#include "support/tool_runner.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::testbench::test {
namespace {

class Reporter final : public Harness {
 public:
  Reporter(Stage& stage, std::shared_ptr<void> device)
      : events_(stage.events), device_(std::move(device)) {}

  // As data, so that the back ends' reports are compared.
  void on_report(uint32_t code, uint32_t value, uint64_t) override {
    events_.put(EventKind::kData, code, value);
  }

 private:
  EventWriter& events_;
  std::shared_ptr<void> device_;
};

}  // namespace

core::Settings usual_settings(core::Layout layout) {
  core::Settings settings;
  settings.inputs.resize(4);
  settings.weights = 2048;
  settings.layout = layout;
  return settings;
}

Job random_job(const core::Settings& settings) {
  std::mt19937 random(1);
  const auto signed_number = [&] { return static_cast<int32_t>(random() % 20001) - 10000; };
  core::Hardware hardware;
  hardware.stream = true;
  Job job;
  job.design = core::design_for({core::describe(settings)}, hardware);
  const core::Descriptor& network = job.design.networks[0];
  job.train.rows = 120;
  job.test.rows = 200;
  for (Samples* samples : {&job.train, &job.test}) {
    for (size_t at = 0; at < samples->rows * settings.inputs.size(); ++at) {
      // A few lie outside the range.
      const cmac::InputRegisters& input = network.registers.input[at % settings.inputs.size()];
      samples->codes.push_back(random() % std::min(65536U, ((input.top + 3) << input.shift)));
    }
  }
  job.train.targets.resize(size_t{job.train.rows} * settings.outputs);
  std::generate(job.train.targets.begin(), job.train.targets.end(), signed_number);
  job.initial_weights.resize(network.usable_words() * settings.outputs);
  std::generate(job.initial_weights.begin(), job.initial_weights.end(), signed_number);
  return job;
}

std::filesystem::path firmware_path(const std::string& name) {
  return std::filesystem::path(CMACSIM_FIRMWARE_DIR) / (name + ".elf");
}

std::string marked_place(const std::string& file, const std::string& text) {
  const std::string path = CMACSIM_SOURCE_DIR "/" + file;
  std::ifstream source(path);
  std::string line;
  for (int number = 1; std::getline(source, line); ++number) {
    if (line.find(text) != std::string::npos) return path + ":" + std::to_string(number);
  }
  throw std::logic_error("no line holds " + text);
}

Bench::Bench() { options.cpu.cycle_limit = 2'000'000; }

FirmwareResult Bench::run(const std::string& name, uint32_t choice) {
  const ScratchFolder folder;
  std::ofstream(folder.path() / "choice").write(reinterpret_cast<char*>(&choice), sizeof choice);
  uart.clear();
  reports.clear();
  recalls.clear();
  event_digests = {};
  options.on_uart = [this](char character) { uart += character; };
  options.on_recall = [this](const RecallProfile& recall) { recalls.push_back(recall); };

  Firmware firmware = firmware_with_job(firmware_path(name), job, options);
  firmware.inputs = {{"choice", folder.path() / "choice"}};
  firmware.harness = [this, load_job = firmware.harness](Stage& stage, platform::Rv32Cpu& cpu) {
    load_job(stage, cpu);
    return std::make_unique<Reporter>(stage, add_device ? add_device(stage, cpu) : nullptr);
  };
  firmware.on_event = [this](const Event& event) {
    if (event.kind == EventKind::kData) {
      reports.push_back({static_cast<uint32_t>(event.cycle), event.value});
    }
    if (static_cast<int>(event.kind) >= kComparedKinds) return;
    boost::hash_combine(event_digests[static_cast<int>(event.kind)],
                        std::tuple(event.cycle, event.value, event.tag, event.flags));
  };
  return run_firmware(job.design, simulation, options, firmware);
}

Profile Bench::profile(Exercise exercise) {
  const FirmwareResult result = run(exercise);
  require_pass(result.simulation);
  BOOST_TEST(result.profile.unbalanced == 0U);
  return result.profile;
}

void require_pass(const SimulationResult& simulation) {
  BOOST_TEST_REQUIRE(simulation.failure == "");
  if (simulation.comparison) BOOST_TEST_REQUIRE(simulation.comparison->first_mismatch == "");
  BOOST_TEST_REQUIRE(simulation.passed());
}

}  // namespace cmacsim::testbench::test
