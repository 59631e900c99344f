#include "testbench/cosim/plant_link.hpp"

#include "platform/plant_device.hpp"
#include "platform/rv32_cpu.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::testbench {
namespace {

enum PlantNote : uint16_t { kLatency, kMissedSamples };

const std::string kUnrepeatable =
    platform::kPlantFault +
    "it gives other values in a second run, with the same seed and the same calls. Draw its random "
    "numbers from the seed alone, and initialise all of its state";

// A sample travels as its sensors, actuators, reward and episode, each in the halves of a double.
class PlantHarness final : public Harness {
 public:
  PlantHarness(Stage& stage, platform::Rv32Cpu& cpu, const platform::Plant& plant,
               const platform::PlantSettings& settings)
      : events_(stage.events),
        device_("plant", stage.platform.accelerator.clock(), plant, settings) {
    stage.platform.bus.attach(device_.socket, CMACSIM_PLANT_BASE, cmac::map::kDeviceSize);
    cpu.connect(rv32::Interrupt::kSoftware,
                [this](model::Cycle cycle) { return device_.line(cycle); });
    device_.on_latch = [this](uint64_t skipped) {
      if (skipped != 0) events_.put(EventKind::kNote, skipped, 0, kMissedSamples);
    };
    device_.on_apply = [this](model::Cycle latency, const std::vector<double>& actuators) {
      events_.put(EventKind::kNote, latency, 0, kLatency);
      send(Channel::kActuation, {static_cast<double>(latency)});
      send(Channel::kActuation, actuators);
    };
    device_.on_sample = [this](const platform::PlantSample& sample) {
      send(Channel::kPlant, sample.sensors);
      send(Channel::kPlant, sample.actuators);
      send(Channel::kPlant, {sample.reward, static_cast<double>(sample.episode)});
    };
  }

 private:
  void send(Channel channel, const std::vector<double>& values) {
    for (const double value : values) {
      const auto bits = __builtin_bit_cast(uint64_t, value);
      for (const uint64_t half : {bits, bits >> 32})
        events_.put(EventKind::kData, words_sent_++, half, static_cast<uint16_t>(channel));
    }
  }

  EventWriter& events_;
  platform::PlantDevice device_;
  uint64_t words_sent_ = 0;
};

platform::PlantSample sample_of(const std::vector<uint32_t>& words, size_t sensors) {
  std::vector<double> values(words.size() / 2);
  for (size_t n = 0; n < values.size(); ++n)
    values[n] = __builtin_bit_cast(double, uint64_t{words[2 * n + 1]} << 32 | words[2 * n]);
  return {{values.begin(), values.begin() + sensors},
          {values.begin() + sensors, values.end() - 2},
          values.end()[-2],
          static_cast<cmacsim_episode>(values.back())};
}

// What a fresh process senses of the plant, with its actuators at rest. A fault shows in the run.
std::string brief_motion(const platform::Plant& plant, const platform::PlantSettings& settings) {
  constexpr int kSamples = 50;
  ChildProcess child([&](const ChildProcess::Send& send) {
    platform::PlantInstance instance(plant, settings.seed);
    std::vector<double> sensors;
    if (plant.task() != nullptr) instance.restart();
    for (int sample = 0; sample < kSamples; ++sample) {
      instance.step(sample * settings.sample_seconds, plant.resting_actuators());
      instance.sense(sensors);
      send({EventWriter::kEvents,
            {reinterpret_cast<const char*>(sensors.data()), sizeof(double) * sensors.size()}});
    }
  });
  std::string bytes;
  while (const auto message = child.receive())
    bytes += message->kind == Message::kFailure ? "" : message->bytes;
  child.wait();
  return bytes;
}

}  // namespace

PlantRecord run_with_plant(const core::Design& design, const SimulationOptions& simulation,
                           const Rv32Options& options, Firmware firmware,
                           const platform::Plant& plant, const platform::PlantSettings& settings,
                           const std::function<void(const platform::PlantSample&)>& on_sample) {
  PlantRecord record;
  SimulationResult& result = record.firmware.simulation;
  if (const std::string first = brief_motion(plant, settings);
      first != brief_motion(plant, settings)) {
    result.failure = kUnrepeatable;
    return record;
  }
  firmware.harness = [&, load = firmware.harness](Stage& stage, platform::Rv32Cpu& cpu) {
    load(stage, cpu);
    return std::make_unique<PlantHarness>(stage, cpu, plant, settings);
  };
  std::vector<uint32_t> words;
  firmware.on_event = [&](const Event& event) {
    if (event.kind == EventKind::kNote && event.tag == kLatency) ++record.latency[event.cycle];
    if (event.kind == EventKind::kNote && event.tag == kMissedSamples)
      record.missed_samples += event.cycle;
    if (event.kind != EventKind::kData || static_cast<Channel>(event.tag) != Channel::kPlant)
      return;
    words.push_back(event.value);
    if (words.size() < 2 * (plant.sensors.size() + plant.actuators.size() + 2)) return;
    platform::PlantSample sample = sample_of(std::exchange(words, {}), plant.sensors.size());
    if (on_sample) on_sample(sample);
    if (record.samples.size() < PlantRecord::kMostSamples)
      record.samples.push_back(std::move(sample));
  };
  record.firmware = run_firmware(design, simulation, options, firmware);
  const bool has_crashed = result.failure.find(platform::kPlantFault) != std::string::npos;
  if (!has_crashed && !(result.comparison && result.comparison->plant_differs_first)) return record;
  if (!has_crashed) result.failure = kUnrepeatable;
  result.comparison.reset();
  record.firmware.divergence.clear();
  return record;
}

}  // namespace cmacsim::testbench
