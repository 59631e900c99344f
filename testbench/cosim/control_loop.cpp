#include "testbench/cosim/control_loop.hpp"

#include "platform/plant_device.hpp"
#include "platform/rv32_cpu.hpp"
#include "testbench/harness/job_monitor.hpp"

namespace cmacsim::testbench {
namespace {

// A sample travels as each axis's error and effort, each in the two halves of a double.
constexpr size_t kWordsPerAxis = 4;

class PlantHarness final : public Harness {
 public:
  PlantHarness(Stage& stage, platform::Rv32Cpu& cpu, const ControlLoop& loop, const JobImage& image)
      : events_(stage.events),
        send_weights_([&] {
          if (loop.feeds_forward) send_weights(stage, image);
        }),
        device_("plant", stage.platform.accelerator.clock(), loop.plant, loop.settings) {
    stage.platform.bus.attach(device_.socket, cmac::plant::kBase, cmac::map::kDeviceSize);
    cpu.connect(rv32::Interrupt::kSoftware,
                [this](model::Cycle cycle) { return device_.line(cycle); });
    device_.on_apply = [this](model::Cycle latency) { events_.put(EventKind::kNote, latency); };
    device_.on_sample = [this, axes = loop.plant.axes.size()](const platform::PlantSample& sample) {
      for (size_t axis = 0; axis < axes; ++axis) {
        send(sample.errors[axis]);
        send(sample.efforts[axis]);
      }
    };
  }

  void on_exit(uint32_t) override { send_weights_(); }

 private:
  void send(double value) {
    const auto bits = __builtin_bit_cast(uint64_t, value);
    for (const uint64_t half : {bits, bits >> 32}) {
      events_.put(EventKind::kData, words_sent_++, half, static_cast<uint16_t>(Channel::kPlant));
    }
  }

  EventWriter& events_;
  std::function<void()> send_weights_;
  platform::PlantDevice device_;
  uint64_t words_sent_ = 0;
};

platform::PlantSample sample_of(const std::vector<uint32_t>& words) {
  const auto value_at = [&](size_t first) {
    return __builtin_bit_cast(double, uint64_t{words[first + 1]} << 32 | words[first]);
  };
  platform::PlantSample sample{};
  for (size_t axis = 0; axis < words.size() / kWordsPerAxis; ++axis) {
    sample.errors.at(axis) = value_at(axis * kWordsPerAxis);
    sample.efforts.at(axis) = value_at(axis * kWordsPerAxis + 2);
  }
  return sample;
}

}  // namespace

ControlRecord run_control_loop(const ControlLoop& loop, const SimulationOptions& simulation,
                               Rv32Options options, const std::function<void(double)>& progress) {
  const cmac::ControlSchedule& schedule = loop.settings.schedule;
  Job network;
  network.design = loop.design;
  network.initial_weights = loop.initial_weights;
  const JobImage image(network, options.job_address() + sizeof loop.controller);
  cmac::ControlJob controller = loop.controller;
  controller.schedule = schedule;
  controller.network = loop.feeds_forward ? image.address() : 0;

  ControlRecord record;
  std::vector<uint32_t> words;
  Firmware firmware{built_firmware("control")};
  firmware.job_bytes = sizeof controller + image.bytes();
  firmware.harness = [&](Stage& stage, platform::Rv32Cpu& cpu) {
    *stage.platform.ram.at<cmac::ControlJob>(options.job_address()) = controller;
    image.load(stage.platform.ram);
    return std::make_unique<PlantHarness>(stage, cpu, loop, image);
  };
  firmware.on_event = [&](const Event& event) {
    if (event.kind == EventKind::kNote) ++record.latency[event.cycle];
    if (event.kind != EventKind::kData) return;
    if (static_cast<Channel>(event.tag) == Channel::kWeight)
      return record.weights.push_back(static_cast<int32_t>(event.value));
    words.push_back(event.value);
    if (words.size() < kWordsPerAxis * loop.plant.axes.size()) return;
    record.samples.push_back(sample_of(words));
    words.clear();
    if (progress && record.samples.size() % schedule.trial_samples == 0) {
      progress(static_cast<double>(record.samples.size()) / schedule.samples());
    }
  };
  // The usual limit is left for setting up, and far more than a weight takes is allowed for each.
  options.cpu.cycle_limit += image.weight_count() * (100 + 4 * simulation.bus_wait_states) +
                             schedule.samples() * loop.settings.sample_cycles;
  record.firmware = run_firmware(loop.design, simulation, options, firmware);
  return record;
}

}  // namespace cmacsim::testbench
