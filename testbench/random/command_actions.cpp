// Actions that send commands through the registers.
#include <cstring>

#include "testbench/random/random_software.hpp"

namespace cmacsim::testbench {

namespace reg = cmac::reg;
namespace field = cmac::field;

uint32_t RandomSoftware::any_command(uint32_t network) {
  if (dice_.percent(2)) return dice_.below(64);
  return field::kCommandKind.put(dice_.pick({0, 0, 1, 1, 2})) | field::kCommandNetwork.put(network);
}

// Mostly a code within the input's range, or just past either end.
uint16_t RandomSoftware::any_code(const cmac::InputRegisters& input) {
  if (dice_.percent(5)) return dice_.word();
  const uint32_t level = dice_.percent(10) ? dice_.pick({~0U, 0U, input.top, input.top + 1})
                                           : dice_.below(input.top + 1);
  return input.origin + (level << input.shift) + (dice_.word() & cmac::largest(input.shift));
}

// Changes `sample_` wholly, a little, or not at all, so that commands often share weights.
void RandomSoftware::next_sample(uint32_t network) {
  const uint32_t change = dice_.pick({0, 30, 100, 100});
  uint16_t codes[cmac::kMaxInputs];
  std::memcpy(codes, sample_.data(), sizeof codes);
  for (uint32_t i = 0; i < 2 * build_.input_words(); ++i) {
    if (dice_.percent(change)) codes[i] = any_code(networks_[network].registers.input[i]);
  }
  std::memcpy(sample_.data(), codes, sizeof codes);
  for (uint32_t output = 0; output < build_.outputs; ++output) {
    const uint32_t bits = dice_.percent(90) ? build_.sum_bits() - 3 : dice_.edgy(1, 32);
    sample_[build_.input_words() + output] = static_cast<int32_t>(dice_.word()) >> (32 - bits);
  }
}

void RandomSoftware::write_command(uint32_t network) {
  next_sample(network);
  const bool short_way = dice_.percent(50);
  for (uint32_t word = short_way; word < build_.input_words(); ++word) {
    host_.write(reg::input(word), sample_[word]);
  }
  for (uint32_t output = 0; output < build_.outputs; ++output) {
    host_.write(reg::target(output), sample_[build_.input_words() + output]);
  }
  const uint32_t command = any_command(network);
  short_way ? host_.write(reg::start(command), sample_[0]) : host_.write(reg::kCommand, command);
}

void RandomSoftware::read_result() {
  const auto address = dice_.percent(50) ? reg::next_result : reg::result;
  for (uint32_t output = build_.outputs; output-- != 0;) host_.read(address(output));
}

void RandomSoftware::one_at_a_time() {
  const uint32_t interrupts = dice_.pick({0, 0, 1, 2, 3, 3});
  drain();
  host_.write(reg::kIrqEnable, interrupts);
  for (uint32_t left = repeats(12); left != 0; --left) {
    write_command(any_network());
    if (field::kIrqEnableResult.get(interrupts)) host_.wait_for_interrupt(1000);
    if (dice_.percent(30)) read_result();
    drain();
  }
}

// Commands as fast as the bus goes, with too few reads of results, or too many.
void RandomSoftware::flood_network(std::optional<uint32_t> network) {
  const uint32_t reads = dice_.pick({0, 50, 100});
  for (uint32_t left = repeats(build_.command_depth + build_.result_depth + 6); left != 0; --left) {
    const uint32_t number = network.value_or(any_network());
    if (dice_.percent(50)) {
      write_command(number);
    } else {
      host_.write(reg::kCommand, any_command(number));
    }
    if (dice_.percent(30)) host_.read(reg::kStatus);
    if (dice_.percent(reads)) read_result();
    gap();
  }
  if (dice_.percent(60)) drain();
}

void RandomSoftware::reset_in_flight() {
  for (uint32_t left = repeats(8); left != 0; --left) {
    host_.write(reg::kCommand, any_command(any_network()));
  }
  gap();
  host_.write(reg::kControl, 1);
}

}  // namespace cmacsim::testbench
