#include "testbench/cosim/learned_weights.hpp"

#include "firmware/driver.hpp"

namespace cmacsim::testbench {
namespace {

struct AfterExit {
  uint32_t read(uint32_t offset) { return cpu.access_afterwards(cmac::map::kAccelerator + offset); }
  void write(uint32_t offset, uint32_t value) {
    cpu.access_afterwards(cmac::map::kAccelerator + offset, value);
  }

  platform::Rv32Cpu& cpu;
};

bool is_set_up_as(AfterExit& bus, const cmac::Build& build, uint32_t number,
                  const cmac::NetworkRegisters& wanted) {
  bool is_same = bus.read(cmac::reg::enable(number)) != 0;
  cmac::for_each_register(wanted, number, wanted.input_count, [&](uint32_t at, uint32_t value) {
    if (cmac::decode(build, at).reshapes && !build.frozen) is_same &= bus.read(at) == value;
  });
  return is_same;
}

}  // namespace

void send_learned_weights(platform::Rv32Cpu& cpu, const core::Design& design, uint32_t networks,
                          EventWriter& events) {
  AfterExit bus{cpu};
  cmac::Driver driver(bus);
  if (driver.open() != cmac::Status::kOk) return;
  bus.write(cmac::reg::kErrors, bus.read(cmac::reg::kErrors));
  std::vector<int32_t> weights;
  for (uint32_t n = 0; n < networks; ++n) {
    const core::Descriptor& network = design.networks.at(n);
    const size_t first = weights.size();
    weights.resize(first + network.usable_words() * network.registers.output_count);
    if (!is_set_up_as(bus, design.build, n, network.registers) ||
        driver.read_weights(network.registers, &weights[first]) != cmac::Status::kOk) {
      return;
    }
  }
  for (size_t at = 0; at < weights.size(); ++at)
    events.put(EventKind::kData, at, weights[at], static_cast<uint16_t>(Channel::kWeight));
}

}  // namespace cmacsim::testbench
