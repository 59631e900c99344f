#include "testbench/random/random_software.hpp"

#include <map>
#include <stdexcept>

#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::testbench {
namespace {

std::vector<std::vector<uint32_t>> addresses_by_register(const cmac::Build& build) {
  std::map<cmac::Register, std::vector<uint32_t>> found;
  for (uint32_t address = 0; address < cmac::reg::input_count(build.networks); address += 4) {
    const cmac::Register name = cmac::decode(build, address).name;
    if (name != cmac::Register::kReserved) found[name].push_back(address);
  }
  std::vector<std::vector<uint32_t>> lists;
  lists.reserve(found.size());
  for (auto& entry : found) lists.push_back(std::move(entry.second));
  return lists;
}

}  // namespace

RandomSoftware::RandomSoftware(Host& host, const core::Design& design, const Stimulus& stimulus)
    : host_(host),
      stimulus_(stimulus),
      build_(design.build),
      networks_(design.networks),
      addresses_(addresses_by_register(design.build)),
      driver_(host) {}

const RandomSoftware::Action& RandomSoftware::draw_action(const Stimulus& stimulus, uint64_t number,
                                                          Dice& dice) {
  using Self = RandomSoftware;
  static constexpr Action kFirst = {"first steps after reset", 0, 0, &Self::first_steps};
  // Each column of weights adds up to 100.
  static constexpr Action kActions[] = {{"commands one at a time", 14, 0, &Self::one_at_a_time},
                                        {"flood of commands", 20, 0, &Self::flood},
                                        {"short batch", 13, 0, &Self::short_batch},
                                        {"broken packets", 2, 0, &Self::broken_packets},
                                        {"long batch", 0, 75, &Self::long_batch},
                                        {"stray accesses", 15, 0, &Self::stray_access},
                                        {"drain", 3, 0, &Self::drain},
                                        {"read counters", 5, 5, &Self::read_counters},
                                        {"touch weights", 4, 2, &Self::touch_weights},
                                        {"touch tables", 3, 0, &Self::touch_tables},
                                        {"soft reset in flight", 3, 0, &Self::reset_in_flight},
                                        {"change a rate", 3, 0, &Self::change_rate},
                                        {"clear", 2, 2, &Self::clear},
                                        {"warm reset", 1, 0, &Self::warm_reset},
                                        {"new network", 5, 16, &Self::reconfigure},
                                        {"damaged descriptor", 6, 0, &Self::damage_descriptor},
                                        {"idle", 1, 0, &Self::idle}};
  dice = Dice(Dice(stimulus.seed).next() + number);
  if (number == 0) return kFirst;
  uint32_t roll = dice.below(100);
  for (const Action* action = kActions;; ++action) {
    const uint32_t weight =
        stimulus.traffic == Traffic::kStreams ? action->streams_weight : action->mixed_weight;
    if (roll < weight) return *action;
    roll -= weight;
  }
}

const char* RandomSoftware::action_name(const Stimulus& stimulus, uint64_t number) {
  Dice dice(0);
  return draw_action(stimulus, number, dice).name;
}

void RandomSoftware::act(uint64_t number) {
  const Action& action = draw_action(stimulus_, number, dice_);
  host_.set_seed(dice_.next());
  (this->*action.run)();
}

void RandomSoftware::run() {
  const std::vector<uint64_t> numbers = stimulus_.action_numbers();
  auto number = numbers.begin();
  if (build_.keep_weights) forget_weights();
  if (number != numbers.end() && *number == 0) act(*number++);
  begin();
  for (; number != numbers.end(); ++number) act(*number);
  end();
}

// Weights that a reset keeps are the RTL's own, from its power-up or its earlier life.
void RandomSoftware::forget_weights() {
  drain();
  host_.write(cmac::reg::kClear, cmac::field::kClearWeights.mask());
}

void RandomSoftware::begin() {
  host_.set_seed(stimulus_.seed);
  require_ok(driver_.open());
  for (uint32_t number = 0; number < networks_.size(); ++number) configure(number);
  // With no DMA batch under way, STREAM would have nowhere to send its results.
  if (build_.stream_words != 0) stop_streaming();
}

// Reads the whole memory back, or as large a part of each bank as a short run can afford.
void RandomSoftware::end() {
  namespace reg = cmac::reg;
  const uint32_t most_words = stimulus_.traffic == Traffic::kReset ? 512 : 8192;
  dice_ = Dice(stimulus_.seed);
  host_.set_seed(stimulus_.seed);
  read_counters();
  const uint32_t banks = build_.shared ? 1 : build_.banks;
  const uint32_t words = std::min(build_.words(), most_words / (banks * build_.outputs));
  for (uint32_t output = 0; output < build_.outputs; ++output) {
    host_.write(reg::kWeightOutput, output);
    for (uint32_t bank = 0; bank < banks; ++bank) {
      host_.write(reg::kWeightBank, bank);
      host_.write(reg::kWeightAddress, dice_.edgy(0, build_.words() - words));
      for (uint32_t left = words; left != 0; --left) host_.read(reg::kWeightData);
    }
  }
}

void RandomSoftware::configure(uint32_t number) {
  const core::Descriptor& network = networks_[number];
  require_ok(driver_.configure(number, {&network.registers, flatten(network.offsets).data(),
                                        flatten(network.thresholds).data(), network.bump.data()}));
}

// Takes results until the accelerator is idle and has none.
void RandomSoftware::drain() {
  const uint32_t most_polls = (1 << 18) + build_.bank_depth;
  for (uint32_t poll = 0; poll < most_polls; ++poll) {
    const uint32_t word = host_.read(cmac::reg::kStatus);
    if (cmac::field::kStatusResultReady.get(word)) {
      read_result();
    } else if (!cmac::field::kStatusBusy.get(word)) {
      return take_errors();
    }
    gap();
  }
  throw std::runtime_error("the accelerator never became idle");
}

}  // namespace cmacsim::testbench
