#include "testbench/stimulus.hpp"

#include <array>
#include <cstring>

#include "platform/host_cpu.hpp"
#include "testbench/dice.hpp"
#include "testbench/job_image.hpp"
#include "testbench/simulation.hpp"

namespace cmacsim::testbench {
namespace {

namespace reg = cmac::reg;
namespace field = cmac::field;
namespace dma = cmac::map::dma;

constexpr uint32_t kLongestBatch = 60;
constexpr uint32_t kSampleBuffer = cmac::map::kRam;
constexpr uint32_t kResultBuffer = cmac::map::kRam + 0x8000;

class RandomSoftware {
 public:
  RandomSoftware(platform::HostCpu& cpu, const core::Design& design)
      : cpu_(cpu), design_(design), build_(design.build), driver_(cpu) {}

  void begin() {
    require(driver_.open());
    for (uint32_t number = 0; number < design_.networks.size(); ++number) configure(number);
  }

  void act(uint64_t seed) {
    using Action = void (RandomSoftware::*)();
    static constexpr std::pair<uint32_t, Action> kActions[] = {
        {20, &RandomSoftware::one_at_a_time},   {25, &RandomSoftware::flood},
        {15, &RandomSoftware::stream},          {12, &RandomSoftware::stray_access},
        {8, &RandomSoftware::drain},            {5, &RandomSoftware::read_counters},
        {4, &RandomSoftware::touch_weights},    {3, &RandomSoftware::reset_in_flight},
        {3, &RandomSoftware::change_rate},      {2, &RandomSoftware::clear},
        {2, &RandomSoftware::damage_descriptor}, {1, &RandomSoftware::idle}};
    dice_ = Dice(seed);
    uint32_t roll = dice_.below(100);
    for (const auto& [weight, action] : kActions) {
      if (roll < weight) return (this->*action)();
      roll -= weight;
    }
  }

  void end() {
    read_counters();
    require(driver_.reset());
    for (const core::Descriptor& network : design_.networks) {
      std::vector<int32_t> weights(network.usable_words() * network.registers.output_count);
      require(driver_.read_weights(network.registers, weights.data()));
    }
  }

 private:
  static void require(cmac::Status status) {
    if (status != cmac::Status::kOk) {
      throw std::runtime_error(std::string("the driver stopped: ") +
                               cmac::kStatusNames[static_cast<int>(status)]);
    }
  }

  void configure(uint32_t number) {
    const core::Descriptor& network = design_.networks[number];
    require(driver_.configure(number, {&network.registers, flatten(network.offsets).data(),
                                       flatten(network.thresholds).data(), network.bump.data()}));
  }

  uint32_t any_network() { return dice_.below(design_.networks.size()); }
  bool status(cmac::Field flag) { return flag.get(cpu_.read(reg::kStatus)); }
  void gap() { cpu_.pause(dice_.percent(70) ? 0 : dice_.below(dice_.pick({3, 12, 60}))); }

  uint32_t any_command(uint32_t network) {
    if (dice_.percent(2)) return dice_.below(64);
    return field::kCommandKind.put(dice_.pick({0, 0, 1, 1, 2})) |
           field::kCommandNetwork.put(network);
  }

  // Changes `sample_` wholly, a little, or not at all, so that commands often share weights.
  void next_sample(uint32_t network) {
    const cmac::NetworkRegisters& registers = design_.networks[network].registers;
    const uint32_t change = dice_.pick({0, 30, 100, 100});
    uint16_t codes[cmac::kMaxInputs];
    std::memcpy(codes, sample_.data(), sizeof codes);
    for (uint32_t i = 0; i < 2 * build_.input_words(); ++i) {
      if (!dice_.percent(change)) continue;
      codes[i] = dice_.percent(5) ? dice_.word() : dice_.below(registers.input[i].top + 3);
    }
    std::memcpy(sample_.data(), codes, sizeof codes);
    for (uint32_t output = 0; output < build_.outputs; ++output) {
      const uint32_t bits = dice_.percent(90) ? build_.sum_bits() - 3 : dice_.between(1, 32);
      sample_[build_.input_words() + output] = static_cast<int32_t>(dice_.word()) >> (32 - bits);
    }
  }

  void write_command() {
    const uint32_t network = any_network();
    next_sample(network);
    for (uint32_t word = 0; word < build_.input_words(); ++word) {
      cpu_.write(reg::input(word), sample_[word]);
    }
    for (uint32_t output = 0; output < build_.outputs; ++output) {
      cpu_.write(reg::target(output), sample_[build_.input_words() + output]);
    }
    cpu_.write(reg::kCommand, any_command(network));
  }

  void read_result() {
    for (uint32_t output = build_.outputs; output-- != 0;) cpu_.read(reg::result(output));
  }

  // Takes results until the accelerator is idle and has none.
  void drain() {
    constexpr uint32_t kMostPolls = 1 << 24;
    for (uint32_t poll = 0; poll < kMostPolls; ++poll) {
      const uint32_t word = cpu_.read(reg::kStatus);
      if (field::kStatusResultReady.get(word)) {
        read_result();
      } else if (!field::kStatusBusy.get(word)) {
        return cpu_.write(reg::kErrors, cpu_.read(reg::kErrors));
      }
      gap();
    }
    throw std::runtime_error("the accelerator never became idle");
  }

  void one_at_a_time() {
    const bool by_interrupt = dice_.percent(50);
    drain();
    cpu_.write(reg::kIrqEnable, by_interrupt ? 3 : 0);
    for (uint32_t left = dice_.between(1, 12); left != 0; --left) {
      write_command();
      if (by_interrupt) cpu_.wait_for_interrupt(2000);
      drain();
    }
  }

  // Commands as fast as the bus goes, with too few reads of results, or too many.
  void flood() {
    const uint32_t reads = dice_.pick({0, 50, 100});
    for (uint32_t left = dice_.between(1, build_.command_depth + build_.result_depth + 6); left != 0;
         --left) {
      if (dice_.percent(50)) {
        write_command();
      } else {
        cpu_.write(reg::kCommand, any_command(any_network()));
      }
      if (dice_.percent(30)) cpu_.read(reg::kStatus);
      if (dice_.percent(reads)) read_result();
      gap();
    }
    if (dice_.percent(60)) drain();
  }

  void start_batch(uint32_t count) {
    const uint32_t network = any_network();
    const uint32_t words = driver_.sample_words();
    cpu_.write_dma(dma::kCount, 0);
    for (uint32_t index = 0; index < count; ++index) {
      next_sample(network);
      std::copy_n(sample_.begin(), words, cpu_.at<uint32_t>(kSampleBuffer) + index * words);
    }
    cpu_.write_dma(dma::kSource, kSampleBuffer);
    cpu_.write_dma(dma::kDestination, kResultBuffer);
    cpu_.write_dma(dma::kCommand, any_command(network));
    cpu_.write_dma(dma::kCount, count);
  }

  void stream() {
    if (build_.stream_words == 0) return one_at_a_time();
    start_batch(dice_.between(1, kLongestBatch));
    cpu_.write(reg::kStream, 1);
    cpu_.write_dma(dma::kIrqEnable, 1);
    const bool disturbed = dice_.percent(40);
    for (uint32_t rounds = 0; rounds < 400 && cpu_.read_dma(dma::kCount) != 0; ++rounds) {
      if (status(field::kStatusResultReady)) read_result();
      if (dice_.percent(50)) cpu_.wait_for_interrupt(dice_.below(200));
      if (!disturbed) continue;
      if (dice_.percent(20)) cpu_.write(reg::kStream, dice_.percent(70));
      if (dice_.percent(20)) cpu_.write(reg::kErrors, dice_.below(64));
      if (dice_.percent(10)) write_command();
      if (dice_.percent(5)) cpu_.write(reg::kControl, 1);
      if (dice_.percent(3)) start_batch(dice_.between(1, kLongestBatch));
      if (dice_.percent(5)) break;
    }
    // A long batch whose samples are never taken leaves the DMA ready for any results still due.
    cpu_.write(reg::kStream, 0);
    cpu_.write_dma(dma::kIrqEnable, 0);
    cpu_.write_dma(dma::kCount, 0);
    cpu_.write_dma(dma::kCount, 200);
    if (disturbed) flood();
    drain();
  }

  uint32_t any_value() {
    return dice_.pick({dice_.below(2), dice_.below(64), dice_.word() >> dice_.below(32), ~0U});
  }

  // Reads anywhere, and writes wherever that leaves the networks as they are.
  void stray_access() {
    for (uint32_t left = dice_.between(1, 10); left != 0; --left) {
      const uint32_t address = dice_.pick(
          {4 * dice_.below(64), 4 * dice_.below(64), dice_.below(1 << 16),
           reg::kDescriptors + 4 * dice_.below(0x100), reg::origin(any_network(), dice_.below(16))});
      const cmac::Decoded target = cmac::decode(build_, address);
      const bool is_harmless = !target.writable || (address < reg::kDescriptors &&
                                                    target.name != cmac::Register::kStream &&
                                                    target.name != cmac::Register::kTableData);
      uint32_t data = any_value();
      std::array<unsigned char, 4> enables{};
      for (auto& enable : enables) enable = dice_.percent(50) ? TLM_BYTE_ENABLED : 0;
      if (!is_harmless) enables[dice_.below(4)] = 0;

      tlm::tlm_generic_payload payload;
      payload.set_command(dice_.percent(50) ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
      payload.set_address(cmac::map::kAccelerator + address);
      payload.set_data_ptr(reinterpret_cast<unsigned char*>(&data));
      payload.set_data_length(sizeof data);
      payload.set_streaming_width(sizeof data);
      if (!is_harmless || dice_.percent(5)) {
        payload.set_byte_enable_ptr(enables.data());
        payload.set_byte_enable_length(enables.size());
      }
      cpu_.transport(payload);
    }
  }

  void read_counters() {
    drain();
    for (uint32_t counter = 0; counter < 8; ++counter) cpu_.read(reg::counter(counter));
  }

  void touch_weights() {
    if (dice_.percent(85)) drain();
    cpu_.write(reg::kWeightBank, dice_.below(build_.lanes));
    cpu_.write(reg::kWeightOutput, dice_.below(build_.outputs));
    cpu_.write(reg::kWeightAddress, build_.words() - 1 - dice_.below(dice_.pick({4U, build_.words()})));
    const int32_t top = (1 << (build_.weight_bits - 1)) - 1;
    for (uint32_t left = dice_.between(1, 20); left != 0; --left) {
      if (dice_.percent(50)) {
        cpu_.read(reg::kWeightData);
      } else {
        cpu_.write(reg::kWeightData, dice_.pick<int32_t>({top, top + 1, -top - 1, -top - 2, 1}));
      }
    }
  }

  void reset_in_flight() {
    for (uint32_t left = dice_.between(1, 8); left != 0; --left) {
      cpu_.write(reg::kCommand, any_command(any_network()));
    }
    gap();
    cpu_.write(reg::kControl, 1);
  }

  void change_rate() {
    if (dice_.percent(85)) drain();
    const uint32_t network = any_network();
    const uint32_t address =
        dice_.pick({reg::rate(network), reg::smoothing_gain(network), reg::smoothing_decay(network)});
    cpu_.write(address, dice_.word() & cmac::largest(build_.factor_bits()));
    one_at_a_time();
    const cmac::NetworkRegisters& registers = design_.networks[network].registers;
    cmac::for_each_register(registers, network, 0, [&](uint32_t each, uint32_t value) {
      if (each == address) cpu_.write(address, value);
    });
  }

  void clear() {
    drain();
    cpu_.write(reg::kClear, dice_.percent(15) ? dice_.pick({1, 3}) : 2);
    flood();
  }

  // Whatever passes the check is then used, to show that it is safe and the same on both sides.
  void damage_descriptor() {
    drain();
    const uint32_t network = any_network();
    const uint32_t chance = dice_.pick({3, 10});
    cmac::for_each_register(design_.networks[network].registers, network, build_.inputs,
                            [&](uint32_t address, uint32_t value) {
                              cpu_.read(address);
                              if (!dice_.percent(chance)) return;
                              const uint32_t most = cmac::decode(build_, address).max;
                              cpu_.write(address, dice_.pick({value + 1, value - 1, value / 2, 0U,
                                                              most, most + 1, dice_.between(0, most)}));
                            });
    if (dice_.percent(50)) {
      cpu_.write(reg::kTableSelect,
                 field::kTableSelectTable.put(dice_.below(4)) |
                     field::kTableSelectNetwork.put(dice_.percent(90) ? network : build_.networks % 16) |
                     field::kTableSelectInput.put(dice_.below(build_.inputs + 1) % 16) |
                     dice_.below(dice_.pick({build_.overlays, 1U << build_.threshold_bits})));
      for (uint32_t left = dice_.between(1, 8); left != 0; --left) {
        cpu_.write(reg::kTableData, dice_.pick({dice_.below(build_.cell_width + 1), 32768U, 32769U,
                                                dice_.below(1 << 16)}));
      }
    }
    cpu_.write(reg::enable(network), dice_.percent(90));
    cpu_.read(reg::enable(network));
    flood();
    drain();
    configure(network);
    if (!status(field::kStatusBusy)) cpu_.write(reg::enable(0), 1);
  }

  void idle() { cpu_.pause(dice_.below(2000)); }

  platform::HostCpu& cpu_;
  const core::Design& design_;
  const cmac::Build& build_;
  cmac::Driver<platform::HostCpu> driver_;
  Dice dice_{0};
  std::array<uint32_t, cmac::kMaxInputs / 2 + cmac::kMaxOutputs> sample_{};
};

void count(const Event& event, StimulusTally& tally) {
  constexpr auto kSaturations = static_cast<uint32_t>(cmac::Counter::kSaturations);
  const bool is_read = event.kind == EventKind::kAccess && event.flags == 0;
  tally.operations += event.kind == EventKind::kAccepted;
  tally.learning += event.kind == EventKind::kAccepted && field::kCommandKind.get(event.value) != 0;
  tally.streamed += event.kind == EventKind::kStreamResult && event.tag == 0;
  tally.interrupts += event.kind == EventKind::kInterrupt && event.value != 0;
  tally.refusals += event.kind == EventKind::kAccess && (event.flags & Event::kRefused) != 0;
  tally.full_queue_polls +=
      is_read && event.tag == reg::kStatus && !field::kStatusCommandReady.get(event.value);
  if (is_read && event.tag == reg::counter(kSaturations)) {
    tally.saturated_weights = std::max<uint64_t>(tally.saturated_weights, event.value);
  }
}

}  // namespace

StimulusResult run_stimulus(const core::Design& design, const Stimulus& stimulus,
                            const SimulationOptions& options) {
  StimulusResult result;
  Software software;
  software.run = [&](Stage& stage) {
    const auto firmware = [&](platform::HostCpu& cpu) {
      RandomSoftware random(cpu, design);
      Dice seeds(stimulus.seed);
      random.begin();
      for (uint64_t action = 0; action < stimulus.actions; ++action) random.act(seeds.next());
      random.end();
    };
    platform::HostCpu cpu("cpu", stage.platform, firmware);
    return cpu.run();
  };
  software.on_event = [&](const Event& event) { count(event, result.tally); };
  result.simulation = simulate(design, options, software);
  return result;
}

}  // namespace cmacsim::testbench
